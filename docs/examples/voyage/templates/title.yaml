# The head of the rulebook.
size: [182, 62]
elements:
  - type: group
    clip: {type: rect, box: [0, 0, 182, 58], radius: 4}
    elements:
      - {type: rect, if: ink == 'color', box: [0, 0, 182, 58], fill: "{{ theme.skies.dawn }}"}
      - {type: ellipse, if: ink == 'color', box: [146, 16, 34, 34], fill: "{{ theme.paper }}"}
      - {type: image, box: [158, 6, 20, 9], src: art/cloud}
      - {type: image, box: [0, 41, 182, 30.4], src: art/waves}
      - {type: image, box: [106, 4, 62, 50], src: art/ship}
  - {type: text, box: [8, 7, 100, 18], text: "{{ game.title }}", font: rounded, size: 42, color: "{{ theme.navy }}", outline: "{{ theme.paper }}"}
  - {type: text, box: [9, 26, 96, 6], text: "2–4 players · 20 minutes · age 8 and up", font: sans, italic: true, size: 12, color: "{{ theme.ink }}"}
