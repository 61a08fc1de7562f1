# A step's `number` in a disc about the origin, as in the text's lists.
elements:
  - {type: ellipse, box: [-2.2, -2.2, 4.4, 4.4], fill: "{{ theme.red }}", stroke: "{{ theme.paper if ink == 'color' else theme.line }}", stroke_width: 0.3}
  - {type: text, box: [-2.2, -2.2, 4.4, 4.4], text: "{{ number }}", size: 8, bold: true, color: "{{ theme.paper }}", align: center, valign: middle}
