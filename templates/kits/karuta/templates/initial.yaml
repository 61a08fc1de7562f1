# The first kana in a circle `d` mm across, at the top right.
let:
  ring: ["{{ width - inset - 1.6 * u - d }}", "{{ inset + 1.6 * u }}", "{{ d }}", "{{ d }}"]
elements:
  - {type: ellipse, box: "{{ ring }}", fill: white, stroke: "#c0392b", stroke_width: "{{ d * 0.05 }}"}
  - {type: text, box: ["{{ ring[0] + 0.1 * d }}", "{{ ring[1] + 0.1 * d }}", "{{ 0.8 * d }}", "{{ 0.8 * d }}"],
     text: "{{ card.kana | default('') }}", markup: true, font: "{{ values.font }}", size: "{{ d * 2.05 }}", min_size: 4,
     color: "{{ values.ink }}", align: center, valign: middle}
