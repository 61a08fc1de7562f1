# A bracket's back: one rule in short. No theme value is used here.
background: "{{ 'white' if ink == 'mono' else '#fbeecf' }}"
let:
  summary: "{{ values.summaries[card.summary_of] }}"
  colour: "{{ summary.colour }}"
  line: "#2e1c14"
elements:
  - {type: rect, box: [5.5, 5.5, 52, 77], radius: 3.5, fill: white}
  - {type: path, d: M5.5 16.5V9A3.5 3.5 0 0 1 9 5.5H54A3.5 3.5 0 0 1 57.5 9V16.5Z, fill: "{{ colour }}"}
  - {type: rect, box: [5.5, 5.5, 52, 77], radius: 3.5, stroke: "{{ colour }}", stroke_width: 0.5}
  - {type: ellipse, box: [7.3, 7.7, 6.6, 6.6], fill: white, stroke: "{{ colour }}", stroke_width: 0.3}
  - {type: text, box: [7.3, 7.7, 6.6, 6.6], text: "{{ (rules | list).index(card.summary_of) + 1 }}", size: 13, font: rounded, color: "{{ colour }}", align: center, valign: middle}
  - {type: text, box: [14.8, 6.2, 41.4, 9.6], text: "{{ rules[card.summary_of].name }}", markup: true, size: "{{ 12 if rules[card.summary_of].name | plain | length < 20 else 9.5 }}", min_size: 9, font: rounded, color: white, align: center, valign: middle}
  - {type: text, box: [6.5, 17.2, 50, 6.8], text: "{{ summary.goal }}", markup: true, size: 9.5, min_size: 8, font: rounded, color: "{{ colour }}", align: center, valign: middle}
  - type: group
    repeat: "{{ summary.steps }}"
    at: [7.3, "{{ 24.4 + 11.3 * loop.index0 }}"]
    elements:
      - {type: line, points: [[0, 0], [48.4, 0]], stroke: "{{ colour }}", stroke_width: 0.15, dash: [0.6, 0.6]}
      - {type: ellipse, box: [0, 3.4, 4.6, 4.6], fill: "{{ line if ink == 'mono' else colour }}"}
      - {type: text, box: [0, 3.4, 4.6, 4.6], text: "{{ loop.index }}", size: 8.5, font: rounded, color: white, align: center, valign: middle}
      - {type: text, box: [5.8, 0.4, 43.4, 10.5], text: "{{ item }}", markup: true, size: "{{ 8.5 if lang == 'ja' else 8 }}", min_size: 7.5, color: "{{ line }}", valign: middle}
  - {type: rect, box: [7, 69.8, 49, 11.2], radius: 2.2, fill: "#fdf2dc"}
  - {type: text, box: [8.2, 70.1, 46.6, 10.6], text: "{{ summary.note }}", markup: true, size: 8, min_size: 7.5, color: "{{ line }}", align: center, valign: middle}
