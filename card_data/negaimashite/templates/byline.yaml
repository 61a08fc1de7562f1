# The designers' credit, `width` wide and 5 mm tall.
elements:
  - {type: text, box: [0, 0, "{{ width - 0.4 }}", 5], text: "{{ values.byline }}", markup: true, size: 7.5, color: "{{ theme.document.color }}", align: right, valign: bottom}
