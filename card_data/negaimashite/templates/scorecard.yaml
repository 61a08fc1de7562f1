# One course of `holes` holes, for stroke play or match play.
let:
  green: "{{ values.summaries.golf.colour }}"
  words: "{{ values.words }}"
  text: "{{ theme.document.color }}"
  right: "{{ width - 0.4 }}"
  cell: "{{ (width - 0.8) / 13 }}"
  top: 16
  floor: "{{ head + row * (holes + 1) }}"
  team: [{ja: 打数《だすう》, en: Strokes}, {ja: スコア, en: Score}, {ja: ここまで, en: So far}, ○×△]
  hole: [{ja: ホール, en: Hole}, "{{ words.honour }}", {ja: "コンディ\nション", en: "Condi-\ntion"}, "{{ words.length }}", {ja: パー, en: Par}]
elements:
  - {type: rect, box: [0.4, 0, "{{ width - 0.8 }}", 14], radius: 3.5, fill: "{{ green }}"}
  - {type: ellipse, if: ink == 'color', box: [2, 1, 12, 12], fill: white}
  - {type: image, box: [3.4, 2.2, 9.2, 9.2], src: art/flag}
  - {type: text, box: [16, 1, "{{ width - 95 }}", 12], text: "{{ rules.golf.name }}", markup: true, size: 17, min_size: 12, font: rounded, color: white, valign: middle}
  - {type: text, box: ["{{ width - 79 }}", 1, 33, 12], text: {ja: "{{ holes }}ホール", en: "{{ holes }} holes"}, size: 17, font: rounded, color: white, align: center, valign: middle}
  - type: group
    repeat: [{ja: ストロークプレー, en: Stroke play}, {ja: マッチプレー, en: Match play}]
    at: ["{{ width - 42 }}", "{{ 2.2 + 5.4 * loop.index0 }}"]
    elements:
      - {type: rect, box: [0, 0, 4.2, 4.2], radius: 0.6, fill: white, stroke: "{{ theme.line }}", stroke_width: 0.25}
      - {type: text, box: [5.6, 0, 34, 4.2], text: "{{ item }}", size: 10, min_size: 8, bold: true, color: white, valign: middle}

  - {type: rect, if: ink == 'color', box: [0.4, "{{ top }}", "{{ 5 * cell }}", "{{ head - top }}"], fill: "#e6f3d8"}
  - {type: rect, if: ink == 'color', box: [0.4, "{{ head }}", "{{ cell }}", "{{ floor - head }}"], fill: "#e6f3d8"}
  - {type: rect, if: ink == 'color', box: [0.4, "{{ floor - row }}", "{{ 5 * cell }}", "{{ row }}"], fill: "#e6f3d8"}
  - type: group
    repeat: [[A, "#fde3dc"], [B, "#dcebfa"]]
    at: ["{{ 0.4 + cell * (5 + 4 * loop.index0) }}", "{{ top }}"]
    elements:
      - {type: rect, if: ink == 'color', box: [0, 14, "{{ 4 * cell }}", 9], fill: "{{ item[1] }}"}
      - {type: text, box: [1.5, 1.2, 30, 4], text: {ja: "{{ item[0] }}チーム", en: "Team {{ item[0] }}"}, size: 10, font: rounded, color: "{{ text }}"}
      - {type: line, points: [[0, 14], ["{{ 4 * cell }}", 14]], stroke: "{{ green }}", stroke_width: 0.2}
      - {type: text, repeat: "{{ team }}", step: ["{{ cell }}", 0], box: [0.5, 14.5, "{{ cell - 1 }}", 8], text: "{{ item }}", markup: true, size: "{{ min(9.5, cell * 0.62) }}", min_size: 7, bold: true, color: "{{ text }}", align: center, valign: middle}
      - {type: line, repeat: [1, 2, 3], points: [["{{ item * cell }}", 14], ["{{ item * cell }}", "{{ floor - top }}"]], stroke: "{{ green }}", stroke_width: 0.2}
      - {type: line, points: [[0, 0], [0, "{{ floor - top }}"]], stroke: "{{ green }}", stroke_width: 0.6}
  - {type: text, repeat: "{{ hole }}", step: ["{{ cell }}", 0], box: [0.9, "{{ top }}", "{{ cell - 1 }}", "{{ head - top }}"], text: "{{ item }}", size: "{{ min(9.5, cell * 0.62) }}", min_size: 7, bold: true, color: "{{ text }}", align: center, valign: middle}
  - {type: line, repeat: 4, step: ["{{ cell }}", 0], points: [["{{ 0.4 + cell }}", "{{ top }}"], ["{{ 0.4 + cell }}", "{{ floor - row }}"]], stroke: "{{ green }}", stroke_width: 0.2}
  - type: group
    repeat: "{{ holes }}"
    at: [0.4, "{{ head + row * item }}"]
    elements:
      - {type: line, points: [[0, 0], ["{{ 13 * cell }}", 0]], stroke: "{{ green }}", stroke_width: "{{ 0.2 if item % 9 else 0.6 }}"}
      - {type: text, box: [0, 0, "{{ cell }}", "{{ row }}"], text: "{{ item + 1 }}", size: 15, font: rounded, color: "{{ green }}", align: center, valign: middle}
      - {type: text, box: ["{{ cell }}", 0, "{{ cell }}", "{{ row }}"], text: A / B, size: 10, color: "#666666", align: center, valign: middle}
  - {type: line, points: [[0.4, "{{ floor - row }}"], ["{{ right }}", "{{ floor - row }}"]], stroke: "{{ green }}", stroke_width: 0.6}
  - {type: text, box: [2, "{{ floor - row }}", "{{ 5 * cell - 5 }}", "{{ row }}"], text: "{{ words.total }}", markup: true, size: 12, font: rounded, color: "{{ text }}", align: right, valign: middle}
  - {type: rect, box: [0.4, "{{ top }}", "{{ 13 * cell }}", "{{ floor - top }}"], stroke: "{{ green }}", stroke_width: 0.6, round: true}

  - type: group
    repeat: "{{ values.pars }}"
    at: ["{{ 0.4 + (width + 1.2) / values.pars | length * loop.index0 }}", "{{ floor + 2 }}"]
    elements:
      - {type: rect, box: [0, 0, "{{ (width + 1.2) / values.pars | length - 2 }}", 6.4], radius: 3.2, fill: "#e6f3d8"}
      - type: text
        box: [1, 0, "{{ (width + 1.2) / values.pars | length - 4 }}", 6.4]
        text: {ja: "きょり {{ item.shortest }}〜{{ item.longest }}：パー{{ item.par }}", en: "Length {{ item.shortest }}–{{ item.longest }}: par {{ item.par }}"}
        size: 10
        min_size: 7.5
        bold: true
        color: "{{ text }}"
        align: center
        valign: middle
  - type: text
    box: [0, "{{ floor + 9 }}", "{{ width }}", 5.8]
    text:
      ja: "パーより1打《だ》少《すく》ないと−1、多《おお》いと+1（+{{ values.cap }}まで。ギブアップも+{{ values.cap }}）　○勝《か》ち　×負《ま》け　△引《ひ》き分《わ》け"
      en: "Score: over (+) or under (−) par, +{{ values.cap }} at worst or if you give up. Match play: ○ won, × lost, △ tied."
    markup: true
    size: 9.5
    min_size: 8
    color: "{{ text }}"
    align: center
    valign: bottom
  - type: part
    template: number-line
    at: [0, "{{ floor + 15 }}"]
    let: {lowest: "{{ -min(2 * holes, 8) }}", highest: "{{ min(values.cap * holes, 12) }}"}
  - {type: part, template: byline, at: [0, "{{ floor + 28.5 }}"]}
