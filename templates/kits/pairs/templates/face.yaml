# `words`, a `picture` or a clock on a white panel. Every face has the same frame, since lots must not tell.
let:
  u: "{{ min(width, height) / 63 }}"
  edge: "{{ max(2.5, 3 * u) }}"
  inside: ["{{ edge + 3.5 * u }}", "{{ edge + 3.5 * u }}", "{{ width - 2 * edge - 7 * u }}", "{{ height - 2 * edge - 7 * u }}"]
  taken: "{{ 0 if picture == '' and not clock else inside[3] * (0.72 if words != '' else 1) }}"
elements:
  - {type: rect, box: ["{{ edge }}", "{{ edge }}", "{{ width - 2 * edge }}", "{{ height - 2 * edge }}"], radius: "{{ 5 * u }}", fill: white,
     stroke: "#4a2c20", stroke_width: "{{ 0.45 * u ** 0.8 }}"}
  - {type: rect, if: ink == 'color', box: ["{{ edge + 1.5 * u }}", "{{ edge + 1.5 * u }}", "{{ width - 2 * edge - 3 * u }}", "{{ height - 2 * edge - 3 * u }}"],
     radius: "{{ 3.7 * u }}", stroke: "{{ tint }}", stroke_width: "{{ 1.1 * u }}"}
  - {type: image, if: picture != '' and not clock, src: "{{ picture }}", box: ["{{ inside[0] }}", "{{ inside[1] }}", "{{ inside[2] }}", "{{ taken }}"]}
  - {type: part, if: clock, template: clock, let: {area: ["{{ inside[0] }}", "{{ inside[1] }}", "{{ inside[2] }}", "{{ taken }}"]}}
  - type: part
    if: words != ''
    template: words
    let:
      area: ["{{ inside[0] }}", "{{ inside[1] + taken }}", "{{ inside[2] }}", "{{ inside[3] - taken }}"]
      most: "{{ min(24 * u, area[3] * 0.8) }}"
