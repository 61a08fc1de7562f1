size: ["{{ page.column }}", 30]
elements:
  - {type: card, repeat: ids, id: "{{ item }}", side: front, box: [0, 0, 22, 30], step: [24, 0]}
