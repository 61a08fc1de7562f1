# The chart with its decks on it, made of the real pieces.
size: [86, 62.2]
elements:
  - type: group
    scale: "{{ 86 / 360 }}"
    elements:
      - {type: card, box: [0, 0, 360, 260], id: chart}
      - {type: card, box: [32.25, 45, 63.5, 88.9], id: cook, side: back}
      - {type: card, box: [17, 141, 44, 63], id: tea-1, side: back}
      - {type: card, repeat: "{{ values.outer }}", box: ["{{ 209 + item[0] * 39.84 }}", "{{ 107.5 + item[1] * 46 }}", 52, 45], id: reef, side: back}
      - {type: card, repeat: [poppy, iris], box: [210, 114, 25.4, 25.4], step: [25, 0], id: "{{ item }}"}
