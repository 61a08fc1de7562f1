let:
  rarity: "{{ values.rarities[card.rarity] }}"
  night: "#1b1626"
elements:
  # The art is 69×94 mm: the card, and 3 mm of bleed on each side.
  - {type: image, box: [0, 0, 63, 88], src: "art/{{ card.id }}", fit: cover, bleed: 3}

  # The frame takes its metal from the rarity, and a mythic card gets a second line.
  - {type: rect, box: [3.5, 3.5, 56, 81], radius: 3, stroke: "{{ rarity.metal }}", stroke_width: 0.8}
  - {type: rect, if: card.rarity == 'mythic', box: [4.6, 4.6, 53.8, 78.8], radius: 2, stroke: "{{ rarity.metal }}"}

  - {type: rect, box: [5.5, 5.5, 52, 8], radius: 1.6, fill: "{{ night }}", stroke: "{{ rarity.metal }}"}
  - type: text
    box: [7.5, 5.5, "{{ 48 - card.cost * 5.4 }}", 8]
    text: "{{ card.name }}"
    font: rounded
    size: 12
    min_size: 8
    color: white
    valign: middle
  # One icon for each point of cost, from the right.
  - {type: image, repeat: card.cost, step: [-5.4, 0], box: [51, 6.8, 5.4, 5.4], src: "icons/{{ card.element }}"}

  - {type: rect, box: [5.5, 60, 52, 22.5], radius: 1.6, fill: "#fbf3e2", stroke: "{{ rarity.metal }}"}
  - {type: rect, box: [8, 57.5, 26, 5], radius: 2.5, fill: "{{ night }}", stroke: "{{ rarity.metal }}"}
  - {type: text, box: [10.5, 57.5, 13, 5], text: "{{ rarity.label }}", size: 7, bold: true, color: "{{ rarity.metal }}", valign: middle}
  - type: polygon
    repeat: rarity.gems
    step: [-2.8, 0]
    points: [[31, 58.6], [32.1, 60], [31, 61.4], [29.9, 60]]
    fill: "{{ rarity.metal }}"

  # With markup, [[flame]] in a card's text is the picture icons/flame.
  - {type: text, box: [8, 64, 47, 11], text: "{{ card.text }}", markup: true, size: 8.5, min_size: 7, line_height: 1.45, color: "{{ night }}", valign: middle}
  - {type: line, points: [[8, 75.8], [46, 75.8]], stroke: "#d8c7a4"}
  - {type: text, box: [8, 76.3, 39, 5], text: "{{ card.flavour }}", font: textbook, size: 7, min_size: 6, color: "#6b5740", valign: middle}

  - {type: ellipse, box: [48.5, 73.5, 10, 10], fill: "{{ night }}", stroke: "{{ rarity.metal }}", stroke_width: 0.7}
  - {type: text, box: [48.5, 73.5, 10, 10], text: "{{ card.power }}", font: rounded, size: 16, color: white, align: center, valign: middle}
