# A running total, `value`, centred on `at`. A `winning` one is a star.
elements:
  - {type: ellipse, if: not winning, box: [-4.3, -4.3, 8.6, 8.6], fill: white, stroke: "{{ theme.document.accent }}", stroke_width: 0.45}
  - type: path
    if: winning
    d: "M{% for n in range(24) %}{{ ((5.5 if n % 2 else 7.2) * sin(15 * n)) | round(2) }} {{ ((5.5 if n % 2 else 7.2) * cos(15 * n)) | round(2) }} {% endfor %}Z"
    fill: "#ffd95a"
    stroke: "{{ theme.line }}"
    stroke_width: 0.4
    round: true
  - {type: text, box: [-4.5, -3.5, 9, 7], text: "{{ value }}", size: "{{ 15 if winning else 12 }}", font: rounded, color: "{{ theme.line }}", align: center, valign: middle}
