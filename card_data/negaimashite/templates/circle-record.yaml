# Rule 3: a page of records, with a row for each number that can be played.
let:
  rule: "{{ rules['magic-circle'] }}"
  operators: "{{ rule.uses | map(attribute='cards') | sum(start=[]) | unique(attribute='id') | selectattr('sign', 'defined') }}"
  rows: "{{ min(operators | sum(attribute='count') * rule.packs + 1, 26) }}"
  down: "{{ 2 if rows <= 14 else 1 }}"
  colour: "{{ values.summaries['magic-circle'].colour }}"
  wide: "{{ (page.width - 0.8 - 8) / 3 }}"
  tall: "{{ (page.height - 26) / down - 3 }}"
  row: "{{ (tall - 14) / rows }}"
  edges: "{{ [0, 0.27 * wide, 0.54 * wide, wide] }}"
  heads: [{ja: 記号《きごう》, en: Symbol}, {ja: 数字《すうじ》, en: Number}, {ja: 答《こた》え, en: Result}]
size: ["{{ page.width }}", "{{ page.height }}"]
elements:
  - {type: part, template: sheet-head, let: {id: magic-circle, title: {ja: きろく用紙《ようし》, en: Record sheet}, how: "{{ values.summaries['magic-circle'].slip }}"}}
  - type: group
    repeat: "{{ 3 * down }}"
    as: game_index
    at: ["{{ 0.4 + (wide + 4) * (game_index % 3) }}", "{{ 22.5 + (tall + 3) * (game_index // 3) }}"]
    elements:
      - {type: rect, if: ink == 'color', box: [0, 0, "{{ wide }}", 14], fill: "{{ colour }}", opacity: 0.13}
      - {type: part, template: label, at: ["{{ wide * 0.2 }}", 3.4], let: {room: 18, text: {ja: "{{ game_index + 1 }}回目《かいめ》", en: "Game {{ game_index + 1 }}"}}}
      - {type: part, template: label, at: ["{{ wide * 0.7 }}", 3.4], let: {room: 28, text: {ja: 勝《か》ち　・　負《ま》け, en: Won / Lost}}}
      - {type: part, template: label, repeat: heads, at: ["{{ (edges[loop.index0] + edges[loop.index]) / 2 }}", 10.4], let: {room: "{{ wide * 0.26 }}", text: "{{ item }}"}}
      - {type: line, points: [[0, 7], ["{{ wide }}", 7]], stroke: "{{ colour }}", stroke_width: 0.2}
      - {type: line, repeat: rows, step: [0, "{{ row }}"], points: [[0, 14], ["{{ wide }}", 14]], stroke: "{{ colour }}", stroke_width: 0.2}
      - {type: line, repeat: [1, 2], points: [["{{ edges[item] }}", 7], ["{{ edges[item] }}", "{{ tall }}"]], stroke: "{{ colour }}", stroke_width: "{{ 0.25 * item }}"}
      # The first number follows no symbol.
      - {type: line, points: [[0, "{{ 14 + row }}"], ["{{ edges[1] }}", 14]], stroke: "{{ colour }}", stroke_width: 0.2}
      - {type: rect, box: [0, 0, "{{ wide }}", "{{ tall }}"], stroke: "{{ colour }}", stroke_width: 0.6, round: true}
