elements:
  - {type: line, points: [[0, 0], ["{{ reach }}", "{{ reach }}"]], stroke_width: 2}
  - {type: path, d: "M0 5 q-8 8 -14 9", stroke: navy, stroke_width: 2}
