# A page of score slips for the rule `id`, to cut apart. Each has a row for each player, and a column for each round.
let:
  race: "{{ id == 'negaimashite' }}"
  # An odd child joins a pair.
  players: 3
  rounds: "{{ 3 if race else 5 }}"
  count: "{{ max(1, page.height // (88 if race else 66)) | int }}"
  gap: 8
  pitch: "{{ (page.height + gap - 1) / count }}"
  colour: "{{ values.summaries[id].colour }}"
  text: "{{ theme.document.color }}"
  top: 15
  head: "{{ top + (12 if race else 8) }}"
  floor: "{{ pitch - gap - 12 }}"
  row: "{{ (floor - head) / players }}"
  name: "{{ page.width * (0.15 if race else 0.28) }}"
  end: "{{ page.width - 0.4 - (17 if race else 24) }}"
  cell: "{{ (end - name) / rounds }}"
  columns: "{{ [[0.4, name, values.words.name], [end, page.width - 0.4, values.words.total]] }}"
size: ["{{ page.width }}", "{{ page.height }}"]
elements:
  - type: group
    repeat: "{{ count }}"
    at: [0, "{{ 0.4 + pitch * item }}"]
    elements:
      - {type: line, if: item, points: [[0, "{{ -gap / 2 }}"], ["{{ width }}", "{{ -gap / 2 }}"]], stroke: gray, stroke_width: 0.2, dash: [2, 1.5]}
      - {type: rect, box: [0.4, 0, "{{ width - 0.8 }}", 13], radius: 3.5, fill: "{{ colour }}"}
      - {type: text, box: [5, 0.5, 80, 12], text: "{{ rules[id].name }}", markup: true, size: 17, font: rounded, color: white, valign: middle}
      - {type: rect, if: ink == 'color', box: ["{{ width - 74 }}", 1.2, 72.4, 10.6], radius: 2.5, fill: white}
      - {type: text, box: ["{{ width - 71 }}", 2, 43, 8.6], text: {ja: 日《ひ》づけ, en: Date}, markup: true, size: 9, color: "{{ text }}", valign: bottom}
      - {type: line, points: [["{{ width - 60 }}", 10.4], ["{{ width - 28 }}", 10.4]], stroke: "{{ colour }}", stroke_width: 0.2}
      - {type: image, repeat: "{{ values.summaries[id].mascots }}", step: [11, 0], box: ["{{ width - 25 }}", 1.5, 10, 10], src: "art/{{ item }}"}

      - {type: rect, if: ink == 'color', box: [0.4, "{{ top }}", "{{ width - 0.8 }}", "{{ head - top }}"], fill: "{{ colour }}", opacity: 0.13}
      - {type: text, repeat: "{{ columns }}", box: ["{{ item[0] }}", "{{ top }}", "{{ item[1] - item[0] }}", "{{ head - top }}"], text: "{{ item[2] }}", markup: true, size: 10, bold: true, color: "{{ text }}", align: center, valign: middle}
      - type: group
        repeat: "{{ rounds }}"
        at: ["{{ name + cell * item }}", 0]
        elements:
          - {type: line, points: [[0, "{{ top }}"], [0, "{{ floor }}"]], stroke: "{{ colour }}", stroke_width: 0.3}
          - type: text
            box: [1, "{{ top }}", "{{ cell - (22 if race else 2) }}", "{{ head - top }}"]
            text: {ja: "{{ item + 1 }}回目《かいめ》", en: "{{ 'Round' if race else 'Game' }} {{ item + 1 }}"}
            markup: true
            size: 10
            min_size: 8
            bold: true
            color: "{{ text }}"
            align: center
            valign: middle
          - type: group
            if: race
            at: ["{{ cell - 11 }}", 0]
            elements:
              - {type: text, box: [-11, "{{ top }}", 10.4, 12], text: {ja: 答《こた》え, en: "="}, markup: true, size: "{{ 8.5 if lang == 'ja' else 13 }}", color: "{{ text }}", align: right, valign: middle}
              - {type: rect, box: [0, "{{ top + 1.2 }}", 9.8, 9.6], radius: 1.5, fill: white, stroke: "{{ colour }}", stroke_width: 0.3}
              - {type: text, repeat: players, step: [0, "{{ row }}"], box: [-14, "{{ head + row - 5.5 }}", 23, 4.5], text: 2 / 1 / 0, size: 10, color: "#666666", align: right, valign: middle}
      - {type: line, repeat: players, step: [0, "{{ row }}"], points: [[0.4, "{{ head }}"], ["{{ width - 0.4 }}", "{{ head }}"]], stroke: "{{ colour }}", stroke_width: 0.3}
      - {type: line, points: [["{{ end }}", "{{ top }}"], ["{{ end }}", "{{ floor }}"]], stroke: "{{ colour }}", stroke_width: 0.6}
      - {type: rect, box: [0.4, "{{ top }}", "{{ width - 0.8 }}", "{{ floor - top }}"], stroke: "{{ colour }}", stroke_width: 0.6, round: true}
      - {type: text, box: [0, "{{ floor + 0.8 }}", "{{ width }}", 6], text: "{{ values.summaries[id].slip }}", markup: true, size: 9.5, min_size: 8, color: "{{ text }}", align: center, valign: bottom}
      - {type: part, template: byline, at: [0, "{{ floor + 7 }}"]}
