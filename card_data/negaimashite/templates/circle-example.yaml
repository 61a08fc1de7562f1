# Rule 3: a finished circle, read clockwise from the top left.
let:
  k: "{{ max(1, page.column / 89.5) }}"
  example: "{{ values.examples.circle }}"
  turn: "{{ 360 / (2 * (example.turns | length) + 2) }}"
size: ["{{ 89.5 * k }}", "{{ 92 * k }}"]
elements:
  - type: part
    template: chain-check
    let:
      key: circle
      rule: "{{ rules['magic-circle'] }}"
      share: 1
      start: "{{ example.first }}"
      plays: "{{ example.turns }}"
      goals: "{{ plays | map(attribute='result') | select | select('divisibleby', 10) }}"
      shown: "{{ [start] + plays | map(attribute='sign') + plays | map(attribute='number') }}"
      claims: []
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 89.1, 91.6], radius: 3, fill: "{{ theme.table }}"}
      - type: group
        at: [44.75, 46]
        elements:
          - {type: ellipse, box: [-36, -36, 72, 72], stroke: "{{ theme.document.accent }}", stroke_width: 0.7}
          - {type: ellipse, box: [-20.5, -20.5, 41, 41], fill: white, stroke: "{{ theme.document.accent }}", stroke_width: 0.3, dash: [1, 1]}
          - {type: image, box: [-11.5, -12, 23, 23], src: "art/{{ values.summaries['magic-circle'].mascots[0] }}"}
          - type: group
            repeat: "{{ 2 * (example.turns | length) + 1 }}"
            let:
              angle: "{{ turn * (item - 1) }}"
              play: "{{ example.turns[(item - 1) // 2] }}"
              id: "{{ play.sign if item % 2 else 'n' ~ (play.number if item else example.first) }}"
            elements:
              - type: card
                if: id in cards
                id: "{{ id }}"
                box: ["{{ 36 * sin(angle) - 5.9 }}", "{{ -35.8 * cos(angle) - 8.25 }}", 11.8, 16.5]
              - type: part
                if: item and item % 2 == 0
                template: result
                at: ["{{ 20 * sin(angle) }}", "{{ -20 * cos(angle) }}"]
                let: {value: "{{ play.result }}", winning: "{{ loop.last }}"}
          - {type: part, template: label, at: [-32.5, -38], let: {room: 21, text: {ja: ここから →, en: Start →}}}
