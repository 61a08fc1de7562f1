size: [182, 54]
elements:
  - {type: card, repeat: [navigator, cook, merchant, sea-serpent, lighthouse], box: [0, 1, 34.4, 48.2], step: [36.9, 0], id: "{{ item }}"}
