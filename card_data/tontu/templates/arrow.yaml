# An arrow from the origin to the right, `length` mm long.
elements:
  - type: polygon
    points: "{{ [[0, -1.1], [length - 3.2, -1.1], [length - 3.2, -2.6], [length, 0], [length - 3.2, 2.6], [length - 3.2, 1.1], [0, 1.1]] }}"
    fill: "{{ colour }}"
    stroke: "{{ theme.line }}"
    stroke_width: 0.3
    round: true
