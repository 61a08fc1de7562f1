# A mount of waves, in `tint`.
let:
  edge: "{{ max(2, 2.6 * u) }}"
  panel: ["{{ edge }}", "{{ edge }}", "{{ width - 2 * edge }}", "{{ height - 2 * edge }}"]
elements:
  - {type: rect, if: ink == 'color', box: "{{ panel }}", radius: "{{ 3 * u }}", fill: "{{ tint }}"}
  - {type: image, if: ink == 'color', src: art/waves, box: "{{ panel }}", fit: cover, radius: "{{ 3 * u }}", allow: [covered]}
  - {type: rect, box: "{{ panel }}", radius: "{{ 3 * u }}", stroke: "#4a2c20", stroke_width: "{{ 0.45 * u ** 0.8 }}"}
