background: "{{ values.paper }}"
let:
  u: "{{ min(width / 63, height / 70) }}"
  left: "{{ max(2, 2.6 * u) + 3 * u }}"
  across: "{{ width - 2 * left }}"
  strip: "{{ min(23 * u, height * 0.28) }}"
  window: ["{{ left }}", "{{ left }}", "{{ across }}", "{{ height - 2 * left - strip - 2.6 * u }}"]
  head: "{{ max(left + 2.5 * u, 12.5 if values.hole else 0) }}"
  picture: "{{ card.picture | default('') }}"
elements:
  - {type: part, template: frame, let: {tint: "#ffd766", dots: "#ffeaa8"}}
  - {type: rect, box: "{{ window }}", radius: "{{ 3 * u }}", fill: white, stroke: "#4a2c20", stroke_width: "{{ 0.35 * u ** 0.8 }}"}
  - type: image
    if: picture != ''
    src: "{{ picture }}"
    box: ["{{ left + 2.5 * u }}", "{{ head }}", "{{ across - 5 * u }}", "{{ left + window[3] - 2.5 * u - head }}"]
  - type: image
    if: picture == ''
    src: art/pencil
    box: ["{{ left + across - 11 * u }}", "{{ left + window[3] - 11 * u }}", "{{ 9 * u }}", "{{ 9 * u }}"]
  - type: rect
    box: ["{{ left }}", "{{ height - left - strip }}", "{{ across }}", "{{ strip }}"]
    radius: "{{ 3 * u }}"
    fill: white
    stroke: "#4a2c20"
    stroke_width: "{{ 0.35 * u ** 0.8 }}"
  # English goes on four handwriting lines, and anything else is set plainly.
  - type: text
    box: ["{{ left + 2 * u }}", "{{ height - left - strip + 1.5 * u }}", "{{ across - 4 * u }}", "{{ strip - 3 * u }}"]
    text: "{{ card.word | default('') }}"
    markup: true
    font: "{{ values.font }}"
    features: [-liga]
    size: "{{ min(max(strip * 0.62 * 2.83, 5), 1000) }}"
    wrap_size: "{{ min(max(strip * 0.62 * 1.2, 5), 1000) }}"
    min_size: 5
    line_height: 1.25
    color: "{{ values.ink }}"
    guides: "#8fb8dc"
    base_guide: "#e8705f"
    align: center
    valign: middle
  - {type: part, template: hole, let: {behind: false}}
