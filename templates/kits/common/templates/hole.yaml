# Where to punch for a ring: the top left of the front, and so the top right when `behind`.
elements:
  - type: group
    if: values.hole
    at: ["{{ width - 12 if behind else 3 }}", 3]
    elements:
      - {type: ellipse, box: [0, 0, 9, 9], fill: white, stroke: "#4a2c20", stroke_width: 0.3}
      - {type: ellipse, box: [1.5, 1.5, 6, 6], stroke: "#8a7a66", stroke_width: 0.15, dash: [0.6, 0.6]}
