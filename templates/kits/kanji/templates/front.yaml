background: "{{ values.paper }}"
let:
  u: "{{ min(width, height) / 63 }}"
  inset: "{{ max(2, 2.6 * u) + 3 * u }}"
  side: "{{ min(width, height) - 2 * inset }}"
  x: "{{ (width - side) / 2 }}"
  y: "{{ (height - side) / 2 - min((height - side) / 2 - inset, 3 * u) }}"
  tall: "{{ height - y - side - inset > 10 * u }}"
  words: "{{ card.kanji | default('') }}"
elements:
  - {type: part, template: frame, let: {tint: "#bcdcec"}}
  - {type: rect, box: ["{{ x }}", "{{ y }}", "{{ side }}", "{{ side }}"], radius: "{{ 1.5 * u }}", fill: white, stroke: "#4a2c20",
     stroke_width: "{{ 0.45 * u ** 0.8 }}"}
  # The cross of an exercise book's square.
  - type: path
    if: words | plain | length < 3
    d: "M{{ x + side / 2 }} {{ y + u }} v{{ side - 2 * u }} M{{ x + u }} {{ y + side / 2 }} h{{ side - 2 * u }}"
    stroke: "#8fb8dc"
    stroke_width: "{{ (0.3 if ink == 'color' else 0.1) * u ** 0.8 }}"
    dash: ["{{ 1.2 * u }}", "{{ 1.2 * u }}"]
  - {type: image, if: tall, src: art/brush, box: ["{{ x + side - 36 * u }}", "{{ y + side + 2 * u }}", "{{ 36 * u }}", "{{ 13 * u }}"]}
  - {type: image, if: tall, src: art/blossom, box: ["{{ x - 1.5 * u }}", "{{ y - 10.5 * u }}", "{{ 21 * u }}", "{{ 14 * u }}"]}
  - type: part
    template: words
    let: {area: ["{{ x + 2 * u }}", "{{ y + 2 * u }}", "{{ side - 4 * u }}", "{{ side - 4 * u }}"], most: "{{ side * 0.84 }}"}
  - {type: part, template: hole, let: {behind: false}}
