# The corner that shows in a fanned hand. 6 and 9 are underlined, and a sign has its word.
let:
  wide: "{{ 9 if not long else 11 if mark | length == 2 else 13.5 }}"
  foot: "{{ 14.6 if long else 17.6 }}"
elements:
  - {type: path, d: "M4.8 {{ foot }}V8.3A3.5 3.5 0 0 1 8.3 4.8H{{ 5.2 + wide }}V{{ foot - 3 }}a3 3 0 0 1 -3 3Z", fill: white, stroke: "{{ theme.line }}", stroke_width: 0.4, round: true}
  - {type: text, if: number, box: "{{ [5.6, 5.4, wide - 1, 7.8] if long else [5, 5.8, 9, 10] }}", text: "{{ mark }}", size: "{{ 20 if long else 26 }}", min_size: 9, font: "{{ theme.index_font }}", bold: true, color: "{{ theme.line }}", align: center, valign: middle}
  - {type: line, if: underlined, points: [["{{ 2.7 + wide / 2 }}", "{{ foot - (1.3 if long else 1.8) }}"], ["{{ 7.3 + wide / 2 }}", "{{ foot - (1.3 if long else 1.8) }}"]], stroke: "{{ theme.line }}", stroke_width: 0.8, round: true}
  - type: group
    if: not number
    at: [9.5, 9.8]
    scale: 0.23
    elements:
      - {type: path, d: "{{ values.strokes[mark] }}", stroke: "{{ theme.line }}", stroke_width: 5, round: true}
  - {type: text, if: not number, box: [5.4, 13.5, 8.2, 3.2], text: "{{ word }}", size: 7, min_size: 6, bold: true, color: "{{ theme.line }}", align: center, valign: middle}
