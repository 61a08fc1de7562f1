# Rule 3: the table after the first turn.
let:
  k: "{{ max(1, page.column / 89.5) }}"
  example: "{{ values.examples.circle }}"
size: ["{{ 89.5 * k }}", "{{ 49 * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 89.1, 48.6], radius: 3, fill: "{{ theme.table }}"}
      - type: group
        repeat: [2, 33.7]
        at: [0, "{{ item }}"]
        elements:
          - {type: image, box: [12, -0.6, 14.5, 14.5], src: "art/{{ values.summaries['magic-circle'].mascots[loop.index0] }}"}
          - {type: part, template: row, at: [29.5, 0], let: {ids: [0, 0, 0], w: 9.5, pitch: 10.5, down: true}}
          - {type: part, template: label, at: [69, 6], let: {room: 20, text: "{{ values.words.hand }}"}}
      - {type: part, template: pile, at: [19.5, 17.3], let: {id: "{{ tagged.number[0].id }}", w: 9.5}}
      - {type: part, template: label, at: [10.3, 24], let: {room: 16.5, text: {ja: 数字《すうじ》, en: Numbers}}}
      - {type: part, template: row, at: [35, 17.9], let: {ids: ["{{ example.first }}", "{{ example.turns[0].sign }}"], w: 9.5, pitch: 10.2}}
      - {type: part, template: pile, at: [59.5, 17.3], let: {id: plus, w: 9.5}}
      - {type: part, template: label, at: [79.6, 24], let: {room: 16.5, text: {ja: 記号《きごう》, en: Symbols}}}
