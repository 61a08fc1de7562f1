# One slip of score-slips, which works out its measures.
elements:
  - {type: image, box: [0, 0, 14, 14.5], src: art/elf-gift}
  - {type: part, template: label, let: {area: [15, 0, 70, 5.4], words: "{{ game.title }}", pt: 9, flush: left}}
  - {type: part, template: label, let: {area: [15, 6.2, 70, 8.4], words: "{{ text.title }}", pt: 14, tone: "{{ theme.red }}", flush: left}}

  # What a group of presents is worth.
  - type: group
    at: ["{{ across - 96.2 }}", 1.6]
    elements:
      - {type: rect, box: [0, 0, 96, 12], radius: 2, fill: "{{ theme.table }}"}
      - {type: line, points: [[2, 6], [94, 6]], stroke: "{{ theme.muted }}", stroke_width: 0.2}
      - {type: part, template: label, repeat: [cards, points], step: [0, 6], let: {area: [1, 0.3, 18, 5.4], words: "{{ text[item] }}", pt: 9}}
      - type: group
        repeat: "{{ range(1, 9) | list }}"
        step: [9.4, 0]
        elements:
          - {type: part, template: label, let: {area: [19, 0, 9.4, 6], words: "{{ item }}", pt: 10}}
          - {type: part, template: label, let: {area: [19, 6, 9.4, 6], words: "{{ item * (item + 1) // 2 }}", pt: 10, tone: "{{ theme.red }}"}}

  - type: group
    at: [0.2, 16]
    elements:
      - type: group
        repeat: places
        at: [0, "{{ loop.index * row }}"]
        elements:
          - {type: rect, if: ink == 'color', box: [0, 0, 50, "{{ row }}"], fill: "{{ theme.colours[item][1] }}"}
          - {type: part, template: badge, at: [2.5, "{{ row / 2 - 3.7 }}"], let: {of: "{{ item }}", across: 7.4, ground: "{{ theme.paper }}"}}
          - {type: part, template: label, let: {area: [12, 0, 36, "{{ row }}"], words: "{{ values.destinations[item].name }}", pt: 11, flush: left}}
      - {type: rect, if: ink == 'color', box: [0, "{{ (n + 3) * row }}", "{{ across - 0.4 }}", "{{ row }}"], fill: "{{ theme.face }}"}
      - {type: image, repeat: "{{ [[0, 'elf-face'], [n + 1, 'gift'], [n + 2, 'santa'], [n + 3, 'star']] }}", box: [2.5, "{{ (item[0] + 0.5) * row - 3.7 }}", 7.4, 7.4], src: "art/{{ item[1] }}"}
      - type: part
        template: label
        repeat: "{{ [[0, 'name', 11], [n + 1, 'all', 10], [n + 2, 'santa', 8.4], [n + 3, 'total', 11]] }}"
        let: {area: [12, "{{ item[0] * row }}", 37.5, "{{ row }}"], words: "{{ text[item[1]] }}", pt: "{{ item[2] }}", flush: left}
      - {type: line, repeat: n + 3, step: [0, "{{ row }}"], points: [[0, "{{ row }}"], ["{{ across - 0.4 }}", "{{ row }}"]], stroke: "{{ theme.line }}", stroke_width: "{{ 0.5 if loop.first or loop.last else 0.2 }}"}
      - {type: line, repeat: players, step: ["{{ column }}", 0], points: [[50, 0], [50, "{{ (n + 4) * row }}"]], stroke: "{{ theme.line }}", stroke_width: 0.2}
      - {type: rect, box: [0, 0, "{{ across - 0.4 }}", "{{ (n + 4) * row }}"], radius: 1, stroke: "{{ theme.line }}", stroke_width: 0.5}
  - {type: text, box: [0, "{{ 16.3 + (n + 4) * row }}", "{{ across - 0.2 }}", 5], text: "{{ values.byline }}", markup: true, size: 8.4, color: "{{ theme.line }}", align: right, valign: bottom}
