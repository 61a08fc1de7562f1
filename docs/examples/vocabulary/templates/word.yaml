# Each column of words.csv is a field of `card`.
background: "#fffdf7"
let:
  colours: "{{ values.topics[card.topic] }}"
elements:
  - {type: rect, box: [4.5, 4.5, 82, 46], radius: 4, fill: "{{ colours.pale }}"}
  - {type: ellipse, if: ink == 'color', box: [8, 8.5, 38, 38], fill: white}
  - {type: image, box: [12, 12.5, 30, 30], src: "art/{{ card.id }}"}
  - type: text
    box: [48, 6.5, 36, 32.5]
    text: "{{ card.word }}"
    markup: true
    font: textbook
    size: 54
    min_size: 18
    color: "#2b2622"
    align: center
    valign: middle
  - {type: rect, box: [54, 41, 24, 6.5], radius: 3.25, fill: "{{ colours.strong }}"}
  - {type: text, box: [55, 41, 22, 6], text: "{{ card.romaji }}", font: rounded, size: 11, min_size: 7, color: white, align: center, valign: middle}
  # One ink has no colour to show the topic.
  - {type: text, if: ink == 'mono', box: [8, 44.5, 30, 4], text: "{{ card.topic }}", size: 8}
