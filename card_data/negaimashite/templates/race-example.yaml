# Rule 1: a correct expression.
let:
  k: "{{ max(1, page.width / 186) }}"
  example: "{{ values.examples.race }}"
size: ["{{ 186 * k }}", "{{ 31 * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 185.6, 30.6], radius: 3, fill: "{{ theme.table }}"}
      - {type: part, template: row, at: [4, 2.9], let: {ids: "{{ example.cards }}", w: 18, pitch: 19}}
      - {type: text, box: [156, 9, 10, 13], text: "=", size: 26, font: rounded, color: "{{ theme.line }}", align: center, valign: middle}
      - {type: part, template: result, at: [174.5, 15.5], scale: 1.25, let: {value: "{{ example.answer }}", winning: true}}
