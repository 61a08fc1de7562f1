# A signboard in a meadow. The egg asks, and the chick that hatches answers. `u` is 1 mm on a medium card.
let:
  u: "{{ min(width / 70, height / 55) }}"
  edge: "{{ max(2, 2.4 * u) }}"
  panel: ["{{ edge }}", "{{ edge }}", "{{ width - 2 * edge }}", "{{ height - 2 * edge }}"]
  left: "{{ edge + 3 * u }}"
  board: ["{{ left }}", "{{ left }}", "{{ width - 2 * left }}", "{{ height - 2 * left - 6 * u }}"]
  side: "{{ max(left + 4 * u, 12.5 if values.hole else 0) }}"
  inside: ["{{ side }}", "{{ left + 2 * u }}", "{{ width - 2 * side }}", "{{ board[3] - 7 * u }}"]
  shown: "{{ inside[2] * (0 if picture == '' and not clock else 0.42 if words != '' else 1) }}"
  ground: "{{ height - edge }}"
  line: "{{ 0.45 * u ** 0.8 }}"
elements:
  - {type: rect, if: ink == 'color', box: "{{ panel }}", radius: "{{ 3.5 * u }}", fill: "linear-gradient({{ sky }}, {{ haze }} 85%)"}
  - type: group
    if: ink == 'color'
    clip: {type: rect, box: "{{ panel }}", radius: "{{ 3.5 * u }}"}
    elements:
      - {type: ellipse, box: ["{{ width * 0.35 }}", "{{ ground - 12 * u }}", "{{ width }}", "{{ 30 * u }}"], fill: "#b5de8c"}
      - {type: ellipse, box: ["{{ width * -0.3 }}", "{{ ground - 6.5 * u }}", "{{ width * 1.25 }}", "{{ 22 * u }}"], fill: "#8fcb6b"}
  - type: rect
    repeat: [0.33, 0.64]
    box: ["{{ width * item }}", "{{ left + board[3] - u }}", "{{ 3 * u }}", "{{ 7.6 * u }}"]
    radius: "{{ 0.8 * u }}"
    fill: "#dcae76"
    stroke: "#4a2c20"
    stroke_width: "{{ 0.8 * line }}"
  - {type: rect, box: "{{ panel }}", radius: "{{ 3.5 * u }}", stroke: "#4a2c20", stroke_width: "{{ line }}"}
  - {type: rect, box: "{{ board }}", radius: "{{ 3 * u }}", fill: white, stroke: "#4a2c20", stroke_width: "{{ line }}"}
  - type: rect
    if: ink == 'color'
    box: ["{{ left + 1.2 * u }}", "{{ left + 1.2 * u }}", "{{ board[2] - 2.4 * u }}", "{{ board[3] - 2.4 * u }}"]
    radius: "{{ 2 * u }}"
    stroke: "{{ sky }}"
    stroke_width: "{{ line }}"
    dash: ["{{ 1.4 * u }}", "{{ 1.2 * u }}"]
    round: true
  - {type: image, src: art/daisies, box: ["{{ edge + 2 * u }}", "{{ ground - 10.6 * u }}", "{{ 16 * u }}", "{{ 10 * u }}"]}
  - {type: image, src: "art/{{ chick }}", box: ["{{ width - edge - 15.5 * u }}", "{{ ground - 14.4 * u }}", "{{ 14 * u }}", "{{ 14 * u }}"]}
  - type: image
    if: picture != '' and not clock
    src: "{{ picture }}"
    box: ["{{ inside[0] }}", "{{ inside[1] + u }}", "{{ shown }}", "{{ inside[3] }}"]
  - {type: part, if: clock, template: clock, let: {area: ["{{ inside[0] }}", "{{ inside[1] }}", "{{ shown }}", "{{ inside[3] + 3 * u }}"]}}
  - {type: part, template: hole}
  - type: part
    if: words != ''
    template: words
    let:
      taken: "{{ shown * 1.07 }}"
      area: ["{{ inside[0] + taken }}", "{{ inside[1] + 1.2 * u }}", "{{ inside[2] - taken }}", "{{ inside[3] - 0.4 * u }}"]
      most: "{{ min(inside[3] * 0.85, 32 * u) }}"
