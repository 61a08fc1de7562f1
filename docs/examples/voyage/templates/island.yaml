background: "radial-gradient({{ theme.foam }}, {{ theme.aqua }} 55%, {{ theme.teal }})"
let:
  colour: "{{ theme.goods[card.buys] if card.buys else theme.navy }}"
elements:
  - {type: outline, inset: 2, stroke: "{{ theme.paper }}", stroke_width: 1pt}
  - {type: image, box: [8.5, 3.5, 35, 24.5], src: "art/{{ card.picture }}"}
  - {type: part, template: ribbon, at: [26, 29.5], let: {words: "{{ card.name }}", span: 27, tall: 5.6}}
  - type: row
    box: [14.5, 33.6, 23, 7.6]
    padding: 1.1
    gap: 0.6
    radius: 1.5
    fill: "{{ theme.paper }}"
    align: center
    valign: middle
    elements:
      - {type: image, if: card.buys, height: 5.2, src: "art/{{ card.buys }}"}
      - {type: text, text: "{{ card.short_rule or card.buys | capitalize }}", markup: true, font: sans, bold: true, size: 8, color: "{{ colour }}"}
