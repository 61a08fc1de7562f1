# A face-down pile of the card `id`, `w` wide.
elements:
  - {type: card, repeat: 3, step: [-0.6, -0.6], box: [1.2, 1.2, "{{ w }}", "{{ w * 88 / 63 }}"], id: "{{ id }}", side: back}
