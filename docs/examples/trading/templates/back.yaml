background: "#1b1626"
let:
  gold: "#d8b25a"
elements:
  - {type: rect, box: [5, 5, 53, 78], radius: 3, fill: "#282040", stroke: "{{ gold }}", stroke_width: 0.5}
  - {type: line, repeat: 36, rotate: "{{ item * 10 }}", pivot: [31.5, 38], points: [[31.5, "{{ 18 if item is odd else 15 }}"], [31.5, 20]], stroke: "{{ gold }}"}
  - {type: ellipse, box: [15.5, 22, 32, 32], fill: "#1b1626", stroke: "{{ gold }}", stroke_width: 0.5}
  - type: image
    repeat: [flame, drop, leaf]
    box: ["{{ 25.5 + 7.5 * sin(loop.index0 * 120) }}", "{{ 32 - 7.5 * cos(loop.index0 * 120) }}", 12, 12]
    src: "icons/{{ item }}"
  - {type: text, box: [7, 65, 49, 12], text: "{{ game.title }}", font: rounded, size: 20, color: "{{ gold }}", align: center, valign: middle}
