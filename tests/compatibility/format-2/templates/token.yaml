background: "#fff8e7"
elements:
  - {type: outline, inset: 3, stroke: black}
  - {type: text, box: [5, 8, "{{ width - 10 }}", "{{ height - 16 }}"], text: "{{ card.metal }} {{ card.worth }}", size: 8, align: center, valign: middle}
