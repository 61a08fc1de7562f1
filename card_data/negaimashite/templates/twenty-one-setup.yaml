# Rule 2: the table before the first turn.
let:
  k: "{{ max(1, page.column / 89.5) }}"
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
          - {type: image, box: [12, -0.6, 14.5, 14.5], src: "art/{{ values.summaries['twenty-one'].mascots[loop.index0] }}"}
          - {type: part, template: row, at: [29.5, 0], let: {ids: [0, 0, 0], w: 9.5, pitch: 10.5, down: true}}
          - {type: part, template: label, at: [69, 6], let: {room: 20, text: "{{ values.words.hand }}"}}
      - {type: part, template: pile, at: [32.5, 17.3], let: {id: "{{ tagged.number[0].id }}", w: 9.5}}
      - {type: part, template: label, at: [24, 24], let: {room: 16, text: "{{ values.words.pile }}"}}
      - {type: rect, box: [47, 17.9, 9.5, 13.3], radius: 1, stroke: "{{ theme.line }}", stroke_width: 0.3, dash: [1, 0.8]}
      - {type: part, template: label, at: [68, 24], let: {room: 22, text: {ja: すて札《ふだ》, en: Discards}}}
