background: "radial-gradient({{ theme.paper }}, {{ theme.sand }})"
elements:
  - {type: outline, inset: 3.5, stroke: "{{ theme.ink }}", stroke_width: 0.7pt, dash: [1.2, 1]}
  - {type: image, box: [10.5, 7, 31, 22], src: art/serpent}
  - {type: text, box: [14, 31, 24, 5], text: Uncharted, font: sans, italic: true, size: 11, color: "{{ theme.ink }}", align: center}
