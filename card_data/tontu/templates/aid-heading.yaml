# A `heading` of the player aid, over a rule `length` mm long.
elements:
  - {type: part, template: label, let: {area: [0, 0, "{{ length }}", 7.4], words: "{{ heading }}", pt: 13, tone: "{{ theme.red }}", flush: left}}
  - {type: line, points: [[0.2, 8], ["{{ length - 0.2 }}", 8]], stroke: "{{ theme.red }}", stroke_width: 0.3, round: true}
