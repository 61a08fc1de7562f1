# Drawn once for each panel of the tuck box, with that panel's width and height.
background: "{{ theme.skies.dawn if panel == 'front' else theme.navy }}"
let:
  colour: "{{ theme.red }}"
elements:
  - type: group
    if: panel == 'front'
    elements:
      - {type: ellipse, if: ink == 'color', box: ["{{ width / 2 - 24 }}", 29, 48, 48], fill: "{{ theme.paper }}"}
      - {type: image, box: [4, 32, 14, 7], src: art/cloud}
      - {type: image, box: [-3, "{{ height - 22 }}", "{{ width + 6 }}", 25], src: art/waves, fit: cover}
      - {type: image, box: ["{{ width / 2 - 29 }}", "{{ height - 58 }}", 58, 46.4], src: art/ship}
      - {type: text, box: [4, 7, "{{ width - 8 }}", 24], text: "{{ game.title }}", font: rounded, size: 31, line_height: 0.95, color: "{{ theme.navy }}", outline: "{{ theme.paper }}", align: center}
  - type: column
    if: panel == 'back'
    box: [6, 10, "{{ width - 12 }}", "{{ height - 16 }}"]
    gap: 4
    align: center
    valign: middle
    elements:
      - {type: image, height: 26, src: art/rose}
      - {type: text, text: "Chart the islands, fill your hold, and sell your spices before your rivals do.", font: sans, italic: true, size: 10, color: "{{ theme.paper }}", align: center}
      - type: row
        gap: 1.5
        padding: 1.5
        radius: 3
        fill: "{{ theme.paper }}"
        align: center
        elements:
          - {type: image, repeat: "{{ theme.goods | list }}", height: 10, src: "art/{{ item }}"}
      - {type: text, text: "2–4 players · 20 minutes · v{{ game.version }}", font: sans, bold: true, size: 8, color: "{{ theme.gold }}", align: center}
  - type: text
    if: panel not in ['front', 'back']
    box: [4, 3, "{{ width - 8 }}", "{{ height - 6 }}"]
    text: "{{ game.title }}"
    font: rounded
    size: 16
    min_size: 7
    color: "{{ theme.gold }}"
    align: center
    valign: middle
