# A page of golf scorecards, one for each course length in `courses`. The rows share whatever height is left.
let:
  gap: 6
  # Of each card, above and below its rows.
  head: 39
  foot: 33.5
  row: "{{ (page.height - (head + foot + gap) * (courses | length) + gap - 1) / (courses | sum + courses | length) }}"
size: ["{{ page.width }}", "{{ page.height }}"]
elements:
  - type: group
    repeat: "{{ courses }}"
    as: holes
    at: [0, "{{ 0.4 + (head + foot + gap + row) * loop.index0 + row * (courses[:loop.index0] | sum) }}"]
    elements:
      - {type: line, if: not loop.first, points: [[0, "{{ -gap / 2 }}"], ["{{ width }}", "{{ -gap / 2 }}"]], stroke: gray, stroke_width: 0.2, dash: [2, 1.5]}
      - {type: part, template: scorecard}
