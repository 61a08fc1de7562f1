# The head and foot of a whole page of records for the rule `id`, with its `title` and its `how`.
let:
  summary: "{{ values.summaries[id] }}"
elements:
  - {type: rect, box: [0.4, 0.4, "{{ width - 0.8 }}", 13], radius: 3.5, fill: "{{ summary.colour }}"}
  - {type: text, box: [5, 0.9, "{{ width - 85 }}", 12], text: "{{ rules[id].name }}", markup: true, size: 17, min_size: 12, font: rounded, color: white, valign: middle}
  - {type: text, box: ["{{ width - 78 }}", 0.9, 50, 12], text: "{{ title }}", markup: true, size: 14, min_size: 11, font: rounded, color: white, align: right, valign: middle}
  - {type: rect, if: ink == 'color', box: ["{{ width - 26 }}", 1.6, 24.4, 10.6], radius: 2.5, fill: white}
  - {type: image, repeat: "{{ summary.mascots }}", step: [11, 0], box: ["{{ width - 24.5 }}", 1.9, 10, 10], src: "art/{{ item }}"}
  - {type: text, box: [0, 14.4, "{{ width }}", 6], text: "{{ how }}", markup: true, size: 9.5, min_size: 8, color: "{{ theme.document.color }}", align: center, valign: bottom}
  - {type: part, template: byline, at: [0, "{{ height - 5.4 }}"]}
