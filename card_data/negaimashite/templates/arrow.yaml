# An arrow from `at`, `long` mm to the right.
elements:
  - {type: path, d: "M0 0H{{ long }}m-2 -1.8l2 1.8l-2 1.8", stroke: "{{ theme.document.accent }}", stroke_width: 0.7, round: true}
