# Folded along the dashes, it shows the name both ways.
background: "{{ values.paper }}"
let: {w: "{{ width }}", h: "{{ height / 2 }}"}
elements:
  - {type: part, template: plate, rotate: 180, pivot: ["{{ w / 2 }}", "{{ h / 2 }}"]}
  - {type: part, template: plate, at: [0, "{{ h }}"]}
  - {type: line, points: [[3, "{{ h }}"], ["{{ w - 3 }}", "{{ h }}"]], stroke: "#8a7a66", stroke_width: 0.2, dash: [3, 1.2, 0.6, 1.2]}
