# A pack's number, in a ring, over each panel of box.yaml. On a duplicator's master `number` is empty.
allow: [safe-zone, illegible]
let:
  zoom: "{{ min(width, height) / 60 }}"
  large: "{{ min(36 * zoom, 0.36 * height) }}"
  small: "{{ min(0.75 * height, 0.3 * width) }}"
  # The left, the top and the diameter of the ring on each panel.
  rings:
    front: ["{{ (width - large) / 2 }}", "{{ 0.62 * height + 2 * zoom - large / 2 }}", "{{ large }}"]
    back: ["{{ width - 15 * zoom }}", "{{ 5.5 * zoom }}", "{{ 9 * zoom }}"]
    other: ["{{ width - small - min(4, width / 10) }}", "{{ (height - small) / 2 }}", "{{ small }}"]
  ring: "{{ rings[panel] | default(rings.other) }}"
  d: "{{ ring[2] }}"
elements:
  - type: text
    if: panel == 'front'
    box: [0, "{{ ring[1] - 4.2 * zoom }}", "{{ width }}", "{{ 3.4 * zoom }}"]
    text: "{{ box.words.pack }}"
    font: "{{ box.font }}"
    size: "{{ 8 * zoom }}"
    align: center
    valign: middle
  - type: group
    at: ["{{ ring[0] }}", "{{ ring[1] }}"]
    elements:
      - {type: ellipse, box: [0, 0, "{{ d }}", "{{ d }}"], stroke: "{{ box.accent }}", stroke_width: "{{ 0.2 + d / 60 }}"}
      - type: text
        box: ["{{ 0.14 * d }}", "{{ (0.11 if underlined else 0.14) * d }}", "{{ 0.72 * d }}", "{{ (0.64 if underlined else 0.72) * d }}"]
        text: "{{ number }}"
        bold: true
        size: "{{ 1.87 * d }}"
        min_size: 1
        align: center
        valign: middle
      - type: line
        if: underlined
        points: [["{{ 0.33 * d }}", "{{ 0.83 * d }}"], ["{{ 0.67 * d }}", "{{ 0.83 * d }}"]]
        stroke_width: "{{ 0.055 * d }}"
        round: true
