allow: [blank]
elements:
  - {type: text, if: panel == 'front', box: [8, 30, "{{ width - 16 }}", 20], text: "Box of {{ box.total }}", size: 14, allow: [swallowed]}
