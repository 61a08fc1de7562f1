# A name in a flower bed, `w` by `h` mm.
let:
  u: "{{ min(w / 80, h / 55) }}"
  edge: "{{ max(2, 2.4 * u) }}"
  panel: ["{{ edge }}", "{{ edge }}", "{{ w - 2 * edge }}", "{{ h - 2 * edge }}"]
  ground: "{{ h - edge }}"
  number: "{{ card.number | default('') | string }}"
  group: "{{ card.group | default('') | string }}"
  top: "{{ edge + 9 * u }}"
  badge: ["{{ edge + 2 * u }}", "{{ edge + 2 * u }}", "{{ (7.5 if number | length < 2 else 9 if number | length < 3 else 13) * u }}", "{{ 7.5 * u }}"]
elements:
  - {type: rect, if: ink == 'color', box: "{{ panel }}", radius: "{{ 4 * u }}", fill: "linear-gradient(#d9f0fb, white 26%)"}
  - type: group
    if: ink == 'color'
    clip: {type: rect, box: "{{ panel }}", radius: "{{ 4 * u }}"}
    elements:
      - {type: ellipse, box: ["{{ w * 0.3 }}", "{{ ground - 6 * u }}", "{{ w }}", "{{ 18 * u }}"], fill: "#c5e6a1"}
      - {type: ellipse, box: ["{{ w * -0.3 }}", "{{ ground - 4.5 * u }}", "{{ w * 1.1 }}", "{{ 16 * u }}"], fill: "#9bd178"}
  - {type: rect, box: "{{ panel }}", radius: "{{ 4 * u }}", stroke: "#4a2c20", stroke_width: "{{ 0.45 * u ** 0.8 }}"}
  - {type: image, src: art/tulips, box: ["{{ edge + 2.5 * u }}", "{{ ground - 11.6 * u }}", "{{ 18 * u }}", "{{ 11.2 * u }}"]}
  - {type: image, src: art/snail, box: ["{{ w - edge - 16 * u }}", "{{ ground - 10.4 * u }}", "{{ 13 * u }}", "{{ 9.6 * u }}"]}
  - {type: image, src: art/butterfly, box: ["{{ w - edge - 10.5 * u }}", "{{ edge + 1.4 * u }}", "{{ 8 * u }}", "{{ 7 * u }}"]}
  - {type: rect, if: number != '', box: "{{ badge }}", radius: "{{ 3.75 * u }}", fill: "#ffd766", stroke: "#4a2c20", stroke_width: "{{ 0.3 * u ** 0.8 }}"}
  - {type: text, box: "{{ badge }}", text: "{{ number }}", markup: true, font: rounded, size: "{{ 11 * u }}", min_size: 4, color: "{{ values.ink }}",
     align: center, valign: middle}
  - type: text
    let: {x: "{{ badge[0] + (badge[2] + 2 * u if number != '' else u) }}"}
    box: ["{{ x }}", "{{ badge[1] }}", "{{ w - x - edge - 12 * u }}", "{{ 7 * u }}"]
    text: "{{ group }}"
    markup: true
    font: "{{ values.font }}"
    size: "{{ 12 * u }}"
    min_size: 4
    color: "#2f6552"
    valign: middle
  - type: part
    template: words
    let:
      words: "{{ card.name | default('') }}"
      area: ["{{ edge + 4 * u }}", "{{ top }}", "{{ w - 2 * edge - 8 * u }}", "{{ ground - 11 * u - top }}"]
      most: "{{ min(area[3] * 0.7, area[2] / 4.4) }}"
      wraps_at: 0.45
