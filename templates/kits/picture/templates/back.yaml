background: "{{ values.paper }}"
let:
  u: "{{ min(width / 63, height / 70) }}"
  left: "{{ max(2, 2.6 * u) + 3 * u }}"
  across: "{{ width - 2 * left }}"
elements:
  - {type: part, template: frame, let: {tint: "#8fd3c1", dots: "#c2e9de"}}
  - type: rect
    box: ["{{ left }}", "{{ height * 0.24 }}", "{{ across }}", "{{ height * 0.52 }}"]
    radius: "{{ 3 * u }}"
    fill: white
    stroke: "#4a2c20"
    stroke_width: "{{ 0.35 * u ** 0.8 }}"
  - {type: image, src: art/pencil, box: ["{{ width - left - 13 * u }}", "{{ height * 0.76 - 4 * u }}", "{{ 12 * u }}", "{{ 12 * u }}"]}
  - type: part
    template: word
    let:
      words: "{{ card.meaning | default('') }}"
      area: ["{{ left + 2 * u }}", "{{ height * 0.24 + 4 * u }}", "{{ across - 4 * u }}", "{{ height * 0.52 - 8 * u }}"]
      most: "{{ 18 * u }}"
  - {type: part, template: hole, let: {behind: true}}
