elements:
  - {type: text, box: [5, 5, 34, 45], text: "{{ card.verse }}", direction: vertical, font: textbook, size: 18, min_size: 10, markup: basic}
  - {type: text, box: [5, 51, 34, 7], text: Verse, size: 14, color: white, outline: navy, outline_width: 0.4, shadow: gray, shadow_offset: [0.3, 0.3]}
