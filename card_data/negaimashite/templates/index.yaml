# The corner that shows in a fanned hand. 6 and 9 are underlined, and a sign has its word.
elements:
  - {type: path, d: M4.8 17.6V8.3A3.5 3.5 0 0 1 8.3 4.8H14.2V14.6A3 3 0 0 1 11.2 17.6Z, fill: white, stroke: "{{ theme.line }}", stroke_width: 0.4, round: true}
  - {type: text, if: number, box: [5, 5.8, 9, 10], text: "{{ mark }}", size: 26, font: "{{ theme.index_font }}", bold: true, color: "{{ theme.line }}", align: center, valign: middle}
  - {type: line, if: "mark in '69'", points: [[7.2, 15.8], [11.8, 15.8]], stroke: "{{ theme.line }}", stroke_width: 0.8, round: true}
  - type: group
    if: not number
    at: [9.5, 9.8]
    scale: 0.23
    elements:
      - {type: path, d: "{{ values.strokes[mark] }}", stroke: "{{ theme.line }}", stroke_width: 5, round: true}
  - {type: text, if: not number, box: [5.4, 13.5, 8.2, 3.2], text: "{{ card.word }}", size: 7, min_size: 6, bold: true, color: "{{ theme.line }}", align: center, valign: middle}
