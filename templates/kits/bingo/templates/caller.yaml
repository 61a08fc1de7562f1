# What the caller reads, and under it what the pupils look for.
background: "{{ values.paper }}"
let:
  picture: "{{ card.picture | default('') }}"
  answer: "{{ card.answer | default('') }}"
  left: "{{ 22 if picture != '' else 5 }}"
elements:
  - {type: rect, box: [2.5, 2.5, "{{ width - 5 }}", "{{ height - 5 }}"], radius: 3, fill: white, stroke: "#4a2c20", stroke_width: 0.4}
  - {type: image, if: picture != '', src: "{{ picture }}", box: [5, 5, 16, "{{ height - 10 }}"]}
  - type: part
    template: words
    let:
      words: "{{ card.question | default('') }}"
      area: ["{{ left }}", 4.5, "{{ width - left - 5 }}", "{{ height - (21 if answer != '' else 9) }}"]
      most: 15
  - type: group
    if: answer != ''
    elements:
      - {type: line, points: [["{{ left + 1 }}", "{{ height - 15.5 }}"], ["{{ width - 6 }}", "{{ height - 15.5 }}"]], stroke: "#8a7a66", stroke_width: 0.2, dash: [1, 1]}
      - type: part
        template: words
        let: {words: "{{ answer }}", area: ["{{ left }}", "{{ height - 14.5 }}", "{{ width - left - 5 }}", 10.5], most: 7.5, colour: "#c0392b"}
