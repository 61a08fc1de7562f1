background: "{{ card.colour }}"
elements:
  - {type: outline, inset: 2.4, fill: "radial-gradient({{ theme.paper }} 60%, {{ theme.sand }})", stroke: "{{ theme.gold }}", stroke_width: 1.2pt}
  - {type: image, if: ink == 'color', box: [7.2, 4.6, 11, 11], src: art/symbols.svg#boat, tint: "{{ card.colour }}"}
  # With no colour to tell the ships apart, an initial does.
  - {type: text, if: ink == 'mono', box: [7.2, 5, 11, 11], text: "{{ card.name[0] }}", font: rounded, size: 30, align: center, valign: middle}
  - {type: text, box: [6.7, 16.2, 12, 3], text: "{{ card.name }}", font: rounded, size: 7, color: "{{ card.colour }}", align: center}
