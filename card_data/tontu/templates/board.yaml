# What the teacher writes on the board: `lines`, each of which is the writing and a remark beside it.
let:
  pitch: "{{ 9 if page.height < 240 else 12 }}"
  chalk: "{{ 'black' if ink == 'mono' else 'white' }}"
size: ["{{ page.width }}", "{{ 6 + pitch * lines | length }}"]
elements:
  - {type: rect, box: [0.6, 0.6, "{{ width - 1.2 }}", "{{ height - 1.2 }}"], radius: 2, fill: "{{ 'none' if ink == 'mono' else '#27523f' }}", stroke: "{{ 'black' if ink == 'mono' else '#b98a5e' }}", stroke_width: "{{ 0.5 if ink == 'mono' else 1.2 }}"}
  - type: group
    repeat: lines
    at: [6, 3]
    step: [0, "{{ pitch }}"]
    elements:
      - {type: text, box: [0, 0, "{{ width * 0.44 }}", "{{ pitch }}"], text: "{{ item[0] }}", size: "{{ pitch * 1.5 }}", min_size: 10, font: "{{ theme.font }}", color: "{{ chalk }}", valign: middle}
      - {type: text, box: ["{{ width * 0.46 }}", 0, "{{ width * 0.54 - 10 }}", "{{ pitch }}"], text: "{{ item[1] }}", size: 11, min_size: 8.5, color: "{{ 'black' if ink == 'mono' else '#ffe68a' }}", valign: middle}
