background: "{{ theme.paper }}"
let: {middle: "{{ width / 2 }}"}
elements:
  - {type: rect, box: [3, 3, 49, 69], radius: 3, stroke: "#c80", stroke_width: 0.5, dash: [2, 1], round: true}
  - {type: text, box: [5, 5, 45, 14], text: "{{ card.name }}", size: 18, min_size: 9, line_height: 1.2, color: "{{ theme.text }}",
     align: center, valign: middle, font: textbook, bold: false, markup: true, wrap: phrase}
  - {type: image, repeat: card.cost, as: n, step: [9, 0], box: [6, 22, 8, 8], src: icons/dot, fit: cover, radius: 1, bleed: 0}
  - {type: text, box: [5, 32, 45, 5], text: "{{ side }} {{ card.cost }} {{ card.needs | names | join('+') }}", color: "{{ theme.text }}"}
  - type: group
    if: "'sky' in card.tags and ink == 'color'"
    at: ["{{ middle }}", 52]
    scale: 0.5
    mirror: true
    rotate: 15
    pivot: [27, 52]
    opacity: 0.8
    clip: [-20, -20, 40, 40]
    elements:
      - {type: ellipse, box: [-25, -10, 30, 20], fill: gold}
      - {type: polygon, points: [[0, 0], [15, 0], [8, -14]], fill: tomato}
      - {type: part, template: spark, let: {reach: 14}}
