# The game's title and the page's heading, in a design `w` wide.
elements:
  - {type: text, box: [0, 0, "{{ w - 45 }}", 6], text: "{{ title }}", markup: true, size: 10.5, min_size: 5, font: "{{ heading_font }}", bold: true, valign: bottom}
  - {type: text, box: [0, 6, "{{ w - 45 }}", 12], text: "{{ words.heading }}", markup: true, size: 21, min_size: 14, font: "{{ heading_font }}", bold: true, color: "{{ accent }}", valign: bottom}
  - {type: line, points: [[0.4, 20], ["{{ w - 0.4 }}", 20]], stroke: "{{ accent }}", stroke_width: 0.8, round: true}
