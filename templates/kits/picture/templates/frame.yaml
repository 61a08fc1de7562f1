# A spotted mount, in `tint` and `dots`.
let:
  edge: "{{ max(2, 2.6 * u) }}"
  panel: ["{{ edge }}", "{{ edge }}", "{{ width - 2 * edge }}", "{{ height - 2 * edge }}"]
elements:
  - {type: rect, if: ink == 'color', box: "{{ panel }}", radius: "{{ 4.5 * u }}", fill: "{{ tint }}"}
  - type: path
    if: ink == 'color'
    clip: {type: rect, box: "{{ panel }}", radius: "{{ 4.5 * u }}"}
    d: >-
      {% for row in range((height / u / 4) | int + 1) %}
      M{{ (row % 2) * 3 * u }} {{ row * 4 * u }} H{{ width - edge }}
      {% endfor %}
    stroke: "{{ dots }}"
    stroke_width: "{{ 1.9 * u }}"
    dash: [0.05, "{{ 6 * u }}"]
    round: true
  - {type: rect, box: "{{ panel }}", radius: "{{ 4.5 * u }}", stroke: "#4a2c20", stroke_width: "{{ 0.45 * u ** 0.8 }}"}
