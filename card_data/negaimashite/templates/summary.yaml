# A bracket's back: one rule in short. No theme value is used here.
background: "{{ 'white' if ink == 'mono' else '#fbeecf' }}"
let:
  summary: "{{ values.summaries[card.summary_of] }}"
  colour: "{{ summary.colour }}"
  strong: "{{ rules[card.summary_of].uses | map(attribute='cards') | sum(start=[]) | map(attribute='sign', default='') | select('in', ['×', '÷']) | list }}"
  leaving: "{{ summary.step_if_leaving is defined and values.leave_numbers_if_only_plus_minus and not strong }}"
  steps: "{{ summary.steps[:2] + [summary.step_if_leaving] + summary.steps[3:] if leaving else summary.steps }}"
  line: "#2e1c14"
  pars:
    ja: "きょり{% for row in values.pars %}{{ row.longest }}までパー{{ row.par }}{{ '。' if loop.last else '、' }}{% endfor %}悪《わる》くても+{{ values.cap }}。"
    en: "Length {% for row in values.pars %}{{ 'to' if loop.first else 'To' }}\u00a0{{ row.longest }}:\u00a0par\u00a0{{ row.par }}.{{ '\n' if loop.first or loop.last else ' ' }}{% endfor %}Worst score: +{{ values.cap }}."
  foot: "{{ 69.6 if lang == 'ja' else 67.6 }}"
  leading: "{{ 4.7 if lang == 'ja' else 3.7 }}"
  padding: "{{ (foot - 24.4 - leading * (steps | join('\n')).split('\n') | length) / steps | length }}"
elements:
  - {type: rect, box: [5.5, 5.5, 52, 77], radius: 3.5, fill: white}
  - {type: path, d: M5.5 16.5V9A3.5 3.5 0 0 1 9 5.5H54A3.5 3.5 0 0 1 57.5 9V16.5Z, fill: "{{ colour }}"}
  - {type: rect, box: [5.5, 5.5, 52, 77], radius: 3.5, stroke: "{{ colour }}", stroke_width: 0.5}
  - {type: ellipse, box: [7.3, 7.7, 6.6, 6.6], fill: white, stroke: "{{ colour }}", stroke_width: 0.3}
  - {type: text, box: [7.3, 7.7, 6.6, 6.6], text: "{{ (rules | list).index(card.summary_of) + 1 }}", size: 13, font: rounded, color: "{{ colour }}", align: center, valign: middle}
  - {type: text, box: [15.4, 6.2, 40, 9.6], text: "{{ rules[card.summary_of].name | replace(' of ', ' of\u00a0') }}", markup: true, size: 11.5, min_size: 9, line_height: 1.1, font: rounded, color: white, align: center, valign: middle}
  - {type: text, box: [6.5, 17.2, 50, 6.8], text: "{{ summary.goal }}", markup: true, size: 9.5, min_size: 8, font: rounded, color: "{{ colour }}", align: center, valign: middle}
  - type: group
    repeat: steps
    let:
      tall: "{{ padding + leading * item.split('\n') | length }}"
      middle: "{{ tall / 2 + (0.5 if lang == 'ja' else 0) }}"
    at: [7.3, "{{ 24.4 + (padding + leading) * loop.index0 + leading * (steps[:loop.index0] | join).count('\n') }}"]
    elements:
      - {type: line, points: [[0, 0], [48.4, 0]], stroke: "{{ colour }}", stroke_width: 0.15, dash: [0.6, 0.6]}
      - {type: ellipse, box: [0, "{{ middle - 2.3 }}", 4.6, 4.6], fill: "{{ line if ink == 'mono' else colour }}"}
      - {type: text, box: [0, "{{ middle - 2.3 }}", 4.6, 4.6], text: "{{ loop.index }}", size: 8.5, font: rounded, color: white, align: center, valign: middle}
      - {type: text, box: [6.2, 0.3, 42.6, "{{ tall - 0.6 }}"], text: "{{ item }}", markup: true, size: "{{ 8.5 if lang == 'ja' else 8 }}", min_size: 7.5, color: "{{ line }}", valign: middle}
  - {type: rect, box: [7, "{{ foot }}", 49, "{{ 81 - foot }}"], radius: 2.2, fill: "#fdf2dc"}
  - {type: text, box: [8.2, "{{ foot + 0.3 }}", 46.6, "{{ 80.4 - foot }}"], text: "{{ summary.note | default(pars) }}", markup: true, size: 8, min_size: 7.5, color: "{{ line }}", align: center, valign: middle}
