background: "{{ theme.metals[card.metal] }}"
elements:
  - {type: outline, inset: 1.8, stroke: "{{ theme.ink }}", stroke_width: 1.6pt, dash: [0.05, 1.45], round: true}
  - {type: outline, inset: 3.1, stroke: "{{ theme.ink }}", stroke_width: 0.6pt}
  - {type: image, if: ink == 'color', box: [3.7, 3.7, 18, 18], src: art/symbols.svg#star, tint: "{{ theme.paper }}", opacity: 0.6}
  - {type: text, box: [7.7, 7.2, 10, 11], text: "{{ card.face_value }}", font: rounded, size: 26, color: "{{ theme.ink }}", align: center, valign: middle}
