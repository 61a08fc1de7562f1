# Rule 4: a page on which both teams keep their running result, with a box for each of a caddie's symbols.
let:
  clubs: "{{ rules.golf.uses | map(attribute='cards') | sum(start=[]) | unique(attribute='id') | selectattr('sign', 'defined') }}"
  counted: "{% for card in clubs %}{{ card.count * rules.golf.packs // 2 }},{% endfor %}"
  strokes: "{{ min(counted | names | map('int') | sum, 14) }}"
  green: "{{ values.summaries.golf.colour }}"
  right: "{{ page.width - 0.8 }}"
  edges: "{{ [0, 11, 27, 42, 49] }}"
  cell: "{{ (right - edges[-1]) / max(strokes, 1) }}"
  head: 10
  hole: "{{ (page.height - 29 - head) / 9 }}"
  floor: "{{ head + 9 * hole }}"
  heads: [{ja: ホール, en: Hole}, "{{ values.words.length }}", {ja: "コンディ\nション", en: "Condi-\ntion"}]
size: ["{{ page.width }}", "{{ page.height }}"]
elements:
  - type: part
    template: sheet-head
    let:
      id: golf
      title: {ja: 計算《けいさん》メモ, en: Stroke sheet}
      how: {ja: 1打《だ》ごとに、そこまでの答《こた》えを書《か》こう。OBのときは「OB」と書《か》こう。, en: "After each stroke, write the result so far. For an OB, write OB."}
  - type: group
    at: [0.4, 22.5]
    elements:
      - {type: rect, if: ink == 'color', box: [0, 0, "{{ right }}", "{{ head }}"], fill: "#e6f3d8"}
      - {type: text, repeat: heads, box: ["{{ edges[loop.index0] + 0.4 }}", 0, "{{ edges[loop.index] - edges[loop.index0] - 0.8 }}", "{{ head }}"], text: "{{ item }}", size: 9, min_size: 7.5, bold: true, color: "{{ theme.document.color }}", align: center, valign: middle}
      - {type: part, template: label, repeat: strokes, at: ["{{ edges[-1] + cell * (item + 0.5) }}", 5], let: {room: "{{ cell - 0.6 }}", text: {ja: "{{ item + 1 }}打《だ》", en: "{{ item + 1 }}"}}}
      - {type: line, repeat: "{{ edges[1:] }}", points: [["{{ item }}", 0], ["{{ item }}", "{{ floor }}"]], stroke: "{{ green }}", stroke_width: 0.2}
      - {type: line, repeat: strokes, step: ["{{ cell }}", 0], points: [["{{ edges[-1] }}", 0], ["{{ edges[-1] }}", "{{ floor }}"]], stroke: "{{ green }}", stroke_width: 0.2}
      - type: group
        repeat: 9
        at: [0, "{{ head + hole * item }}"]
        elements:
          - {type: line, points: [[0, 0], ["{{ right }}", 0]], stroke: "{{ green }}", stroke_width: 0.6}
          - {type: line, points: [["{{ edges[3] }}", "{{ hole / 2 }}"], ["{{ right }}", "{{ hole / 2 }}"]], stroke: "{{ green }}", stroke_width: 0.2}
          - {type: text, box: [0, 0, 11, "{{ hole }}"], text: "{{ item + 1 }}", size: 15, font: rounded, color: "{{ green }}", align: center, valign: middle}
          - {type: text, repeat: [A, B], step: [0, "{{ hole / 2 }}"], box: ["{{ edges[3] }}", 0, 7, "{{ hole / 2 }}"], text: "{{ item }}", size: 10, font: rounded, color: "{{ theme.document.color }}", align: center, valign: middle}
      - {type: rect, box: [0, 0, "{{ right }}", "{{ floor }}"], stroke: "{{ green }}", stroke_width: 0.6, round: true}
