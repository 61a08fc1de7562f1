# Real cards in a row, for the rulebook's examples.
size: [86, 30]
elements:
  - {type: card, box: [0, 3, 27.7, 24], id: "{{ port }}"}
  - {type: card, repeat: "{{ ids }}", box: [30, 2, 18, 25.8], step: [19, 0], id: "{{ item }}"}
