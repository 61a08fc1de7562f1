# One of the generated cards, which have only a suit and a rank.
background: "{{ theme.goods[card.suit] }}"
let:
  colour: "{{ theme.goods[card.suit] }}"
elements:
  - {type: outline, inset: 3, radius: 2.5, fill: "radial-gradient({{ theme.paper }} 55%, {{ theme.sand }})", stroke: "{{ theme.gold }}", stroke_width: 1pt}
  - {type: image, if: ink == 'color', box: [4.5, 12.5, 35, 35], src: art/symbols.svg#star, tint: "{{ theme.sand }}", opacity: 0.6}
  - {type: image, box: [8.5, 16, 27, 27], src: "art/{{ card.suit }}"}
  - {type: text, box: [4.5, 4.2, 8, 9], text: "{{ card.rank }}", font: rounded, size: 22, color: "{{ colour }}", align: center, valign: middle}
  - {type: image, box: [5.5, 13, 6, 6], src: "art/{{ card.suit }}"}
  - {type: part, template: ribbon, at: [22, 48], let: {words: "{{ card.suit | capitalize }}", span: 27, tall: 6.4}}
  - type: row
    box: [5, 53.8, 34, 4.4]
    gap: 0.7
    align: center
    elements:
      - {type: image, repeat: card.rank, height: 4.2, src: icons/coin}
