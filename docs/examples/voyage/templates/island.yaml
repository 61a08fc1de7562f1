background: "radial-gradient({{ theme.foam }}, {{ theme.aqua }} 55%, {{ theme.teal }})"
let:
  colour: "{{ theme.goods[card.buys] if card.buys else theme.navy }}"
elements:
  - {type: outline, inset: 2, stroke: "{{ theme.paper }}", stroke_width: 1pt}
  - {type: image, box: [8.5, 3.5, 35, 24.5], src: "art/{{ card.picture }}"}
  - {type: part, template: ribbon, at: [26, 29.5], let: {words: "{{ card.name }}", span: 27, tall: 5.6}}
  - type: row
    box: [14.5, 33.8, 23, 7.2]
    padding: 0.7
    gap: 0.6
    radius: 3
    fill: "{{ theme.paper }}"
    align: center
    valign: middle
    elements:
      - {type: image, if: card.buys, height: 5.6, src: "art/{{ card.buys }}"}
      - {type: text, text: "{{ card.short_rule or card.buys | capitalize }}", markup: true, font: sans, bold: true, size: 8, color: "{{ colour }}"}
