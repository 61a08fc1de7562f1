# The board. Each space is 1 mm larger than a tile.
background: "{{ theme.navy }}"
let:
  colour: "{{ theme.red }}"
elements:
  - {type: outline, inset: 6, radius: 4, fill: "radial-gradient(circle at 65% 50%, {{ theme.foam }}, {{ theme.aqua }} 45%, {{ theme.teal }})"}
  - type: group
    if: ink == 'color'
    clip: {type: outline, inset: 6, radius: 4}
    opacity: 0.3
    elements:
      - {type: line, repeat: 16, points: [[35, 130], [435, 130]], rotate: "{{ item * 11.25 }}", pivot: [235, 130], stroke: "{{ theme.paper }}", stroke_width: 0.3}

  - type: group
    repeat: "{{ values.inner + values.outer }}"
    at: ["{{ 235 + item[0] * 39.84 }}", "{{ 130 + item[1] * 46 }}"]
    elements:
      - {type: hexagon, if: item in values.outer and ink == 'color', box: [-26.56, -23, 53.12, 46], fill: "{{ theme.paper }}", opacity: 0.4}
      - {type: hexagon, box: [-26.56, -23, 53.12, 46], stroke: "{{ theme.navy }}", stroke_width: 0.5}
      - {type: image, if: item in values.outer, box: [-6, -6, 12, 12], src: art/symbols.svg#star, tint: "{{ theme.teal }}"}
      - {type: image, if: item in values.inner, repeat: [[-15, -11], [2, -4], [-10, 7]], as: spot, box: ["{{ spot[0] }}", "{{ spot[1] }}", 13, 5], src: art/symbols.svg#ripple, tint: "{{ theme.teal }}"}
  - {type: hexagon, box: [208.44, 107, 53.12, 46], fill: "radial-gradient({{ theme.paper }}, {{ theme.gold }})", stroke: "{{ theme.navy }}", stroke_width: 0.9}
  - {type: image, box: [214, 110, 42, 30], src: art/home}
  - {type: part, template: ribbon, at: [235, 144], let: {words: Home, span: 22, tall: 7}}

  - {type: image, box: [306, 11, 43, 43], src: art/rose}
  - {type: image, box: [298, 212, 50, 36], src: art/serpent}
  - {type: image, box: [124, 214, 50, 32], src: art/whale}
  - {type: image, box: [126, 13, 48, 38], src: art/ship}

  - {type: rect, box: [12, 12, 104, 236], radius: 3, fill: "linear-gradient({{ theme.paper }}, {{ theme.sand }})", stroke: "{{ theme.ink }}", stroke_width: 0.5}
  - {type: part, template: ribbon, at: [64, 27], let: {words: "{{ game.title }}", span: 80, tall: 17}}
  - type: group
    repeat:
      - {words: Harbour deck, box: [31.25, 44, 65.5, 91], symbol: anchor}
      - {words: Cargo deck, box: [16, 140, 46, 65], symbol: boat}
      - {words: Cargo discards, box: [66, 140, 46, 65], symbol: ripple}
    elements:
      - {type: rect, box: "{{ item.box }}", radius: 3, stroke: "{{ theme.ink }}", stroke_width: 0.4, dash: [2, 1.5]}
      - type: column
        box: "{{ item.box }}"
        gap: 3
        align: center
        valign: middle
        elements:
          - {type: image, width: 20, height: 20, src: "art/symbols.svg#{{ item.symbol }}", tint: "#c9a25e"}
          - {type: text, text: "{{ item.words }}", font: sans, italic: true, size: 13, color: "{{ theme.ink }}", align: center}
  - type: text
    box: [18, 209, 92, 33]
    text: |-
      1. **Sail** up to 2 spaces. Stop at a face-down tile, and turn it over.
      2. **Land.** At a port, sell its good. At home, refill your [[cargo]] to {{ values.hand }} and buy a harbour card.
      The first captain with **{{ values.goal }}** [[coin]] wins.
    markup: true
    font: sans
    size: 11.5
    color: "{{ theme.ink }}"
    valign: middle
  - {type: text, box: [98, 242, 15, 4], text: "v{{ game.version }}", font: sans, size: 7, color: "{{ theme.ink }}", align: right}
  - {type: outline, inset: 6, radius: 4, stroke: "{{ theme.gold }}", stroke_width: 1}
