elements:
  - {type: hexagon, repeat: 3, step: [90, 0], box: [20, 60, 80, 70], stroke: navy, fill: "#def", clip: {type: path, d: "M0 0 H300 V125 H0 Z"}}
  - {type: text, box: [20, 20, 100, 20], text: Open sea, size: 30}
