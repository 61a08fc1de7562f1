# How to read a number card.
let:
  k: "{{ max(1, page.column / 89.5) }}"
  shown: "{{ (tagged.number | selectattr('value', 'eq', 7) + (tagged.number | selectattr('value', 'in', range(10)))[::-1])[0] }}"
size: ["{{ 89.5 * k }}", "{{ 44 * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 89.1, 43.6], radius: 3, fill: "{{ theme.table }}"}
      - {type: card, id: "{{ shown.id }}", box: [3, 2.5, 28, 39.1]}
      - {type: part, template: arrow, at: [32.5, 30], let: {long: 5}}
      - {type: part, template: soroban, at: [39.5, 3], scale: 1.3, let: {card: "{{ shown }}"}}
      - type: group
        repeat:
          - [10.4, {ja: 上《うえ》の玉《たま》は5, en: The top bead is 5}]
          - [20, {ja: 下《した》の玉《たま》は1つで1, en: The others are 1}]
        at: [56, "{{ item[0] }}"]
        elements:
          - {type: line, points: [[-3.5, 0], [0.5, 0]], stroke: "{{ theme.line }}", stroke_width: 0.4, round: true}
          - {type: text, box: [1.5, -4.2, 31, 6], text: "{{ item[1] }}", markup: true, size: 9, min_size: 7.5, bold: true, color: "{{ theme.document.color }}", valign: bottom}
      - {type: text, box: [56, 28, 32, 9], text: "{{ shown.value // 5 * 5 }} + {{ shown.value % 5 }} = {{ shown.value }}", size: 16, font: rounded, color: "{{ theme.document.accent }}", align: center, valign: middle}
