# Rule 4: what one team holds.
let:
  k: "{{ max(1, page.column / 89.5) }}"
size: ["{{ 89.5 * k }}", "{{ 45 * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 89.1, 44.6], radius: 3, fill: "{{ theme.table }}"}
      - {type: part, template: label, at: [44.75, 3.6], let: {room: 80, text: {ja: キャディーの手札《てふだ》, en: The caddie's hand}}}
      - {type: part, template: row, at: [3.2, 7.5], let: {ids: [plus, plus, plus, plus, minus, minus, minus, minus, times, times], w: 10.2, pitch: 8.1}}
      - {type: part, template: row, at: [10, 22.8], let: {ids: [0, 0, 0], w: 10.2, pitch: 11, down: true}}
      - {type: part, template: label, at: [26, 40.6], let: {room: 44, text: {ja: ゴルファーの手札《てふだ》, en: The golfer's hand}}}
      - {type: part, template: pile, at: [62, 22.4], let: {id: n0, w: 9.8}}
      - {type: part, template: label, at: [67.5, 40.6], let: {text: "{{ values.words.pile }}"}}
