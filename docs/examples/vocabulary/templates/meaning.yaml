background: "#fffdf7"
let:
  colours: "{{ values.topics[card.topic] }}"
elements:
  - {type: rect, box: [4.5, 4.5, 82, 46], radius: 4, stroke: "{{ colours.strong }}", stroke_width: 0.5}
  - {type: text, box: [9, 7.5, 30, 4], text: "{{ card.topic | upper }}", size: 7, bold: true, color: "{{ colours.strong }}"}
  - {type: text, box: [9, 11, 60, 13], text: "{{ card.meaning }}", font: rounded, size: 26, min_size: 12, color: "{{ colours.strong }}", valign: middle}
  - {type: image, box: [69, 8.5, 14, 14], src: "art/{{ card.id }}"}
  - {type: rect, box: [7, 26.5, 77, 21.5], radius: 2.5, fill: "{{ colours.pale }}"}
  - {type: text, box: [10, 28, 71, 11], text: "{{ card.sentence }}", markup: true, size: 15, min_size: 9, color: "#2b2622", valign: middle}
  - {type: text, box: [10, 40, 71, 6], text: "{{ card.translation }}", size: 9, min_size: 7, color: "#5c554e", valign: middle}
