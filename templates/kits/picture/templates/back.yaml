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
  # English goes on four handwriting lines, and anything else is set plainly.
  - type: text
    box: ["{{ left + 2 * u }}", "{{ height * 0.24 + 4 * u }}", "{{ across - 4 * u }}", "{{ height * 0.52 - 8 * u }}"]
    text: "{{ card.meaning | default('') }}"
    markup: true
    font: "{{ values.font }}"
    features: [-liga]
    size: "{{ min(max(18 * u * 2.83, 5), 1000) }}"
    wrap_size: "{{ min(max(18 * u * 1.2, 5), 1000) }}"
    min_size: 5
    line_height: 1.25
    color: "{{ values.ink }}"
    guides: "#8fb8dc"
    base_guide: "#e8705f"
    align: center
    valign: middle
  - {type: part, template: hole, let: {behind: true}}
