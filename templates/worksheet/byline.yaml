# The designers' credit, at the foot of a design `w` by `h`.
elements:
  - {type: text, if: values.byline is defined, box: [0, "{{ h - 5.7 }}", "{{ w - 60 }}", 5.5], text: "{{ values.byline }}", markup: true, size: 8.5, min_size: 7, valign: bottom}
