# One page of puzzles. It is designed at least 186 by 255, and scaled to the paper.
size: ["{{ page.width }}", "{{ page.height - 1 }}"]
let:
  zoom: "{{ min(page.width / 186, (page.height - 1) / 255) }}"
  w: "{{ page.width / zoom }}"
  h: "{{ (page.height - 1) / zoom }}"
  pitch: "{{ (h - 76.5) / (puzzles | length) }}"
  row: "{{ pitch - 2.6 }}"
  tall: "{{ min(row - 4, 26) }}"
  wide: "{{ min(tall * game.card_width / game.card_height, 20) }}"
  start: "{{ 17 + 4 * (wide + 1.2) }}"
  small: "{{ min(9, 76 / max(symbols | length, 1)) }}"
elements:
  - type: group
    scale: "{{ zoom }}"
    elements:
      - {type: part, template: worksheet/head}
      - {type: rect, box: ["{{ w - 40 }}", 0.3, 39.7, 12], radius: 6, stroke: "{{ accent }}", stroke_width: 0.6}
      - {type: text, box: ["{{ w - 37 }}", 0.3, 34, 12], text: "{{ words.sheet }} {{ number }}", size: 14, min_size: 11, font: "{{ heading_font }}", bold: true, color: "{{ accent }}", align: center, valign: middle}

      - {type: rect, box: [0.2, 23, "{{ w - 36 }}", 14], radius: 2, stroke: black, stroke_width: 0.3}
      - type: group
        repeat: words.boxes
        at: [0.2, 23]
        step: [21, 0]
        elements:
          - {type: text, box: [1.5, 1, 18, 12], text: "{{ item }}", markup: true, size: "{{ 11 if lang == 'ja' else 8.5 }}", align: "{{ 'right' if lang == 'ja' else 'left' }}", valign: "{{ 'bottom' if lang == 'ja' else 'top' }}"}
          - {type: line, points: [[21, 0], [21, 14]], stroke: black, stroke_width: 0.2}
      - {type: text, box: [64.7, 24, 20, 7], text: "{{ words.name }}", markup: true, size: 8.5}
      - {type: rect, box: ["{{ w - 33 }}", 23, 32.7, 14], radius: 2, stroke: "{{ accent }}", stroke_width: 0.6}
      - {type: text, box: ["{{ w - 31.5 }}", 24, 14, 7], text: "{{ words.score }}", markup: true, size: 8.5}
      - {type: text, box: ["{{ w - 14 }}", 29, 12, 7], text: "/ {{ puzzles | length }}", size: 13, align: right, valign: bottom}

      - {type: text, box: [0, 39.5, "{{ w }}", 8], text: "{{ words.task }}", markup: true, size: 12.5, min_size: 11, bold: true, valign: middle}
      - {type: text, box: [0, 48, "{{ w - 78 }}", 22], text: "{{ words.rules }}", markup: true, size: 10.5, min_size: 9, line_height: 1.4, valign: middle}
      - {type: text, box: ["{{ w - 76 }}", 49.6, 76, 6], text: "{{ words.symbols }}", markup: true, size: 10.5, align: right, valign: bottom}
      # A real card's sign would be too small to read here.
      - type: group
        repeat: symbols
        at: ["{{ w - small * (symbols | length) + 0.8 }}", 57]
        step: ["{{ small }}", 0]
        elements:
          - {type: rect, box: [0, 0, "{{ small - 1 }}", 10], radius: 1.2, fill: "{{ tint }}", stroke: "{{ accent }}", stroke_width: 0.3}
          - {type: text, box: [0, 0, "{{ small - 1 }}", 10], text: "{{ item }}", size: "{{ small * 1.7 }}", bold: true, align: center, valign: middle}

      - type: group
        repeat: puzzles
        as: puzzle
        at: [0, 72]
        step: [0, "{{ pitch }}"]
        elements:
          - {type: rect, box: [0.2, 0, "{{ w - 0.4 }}", "{{ row }}"], radius: 3.5, stroke: "{{ accent }}", stroke_width: 0.35}
          - {type: ellipse, box: [2.6, "{{ row / 2 - 4 }}", 8, 8], fill: "{{ accent }}"}
          - {type: text, box: [2.6, "{{ row / 2 - 4 }}", 8, 8], text: "{{ loop.index }}", size: 13, bold: true, color: white, align: center, valign: middle}
          - {type: card, repeat: puzzle.cards, id: "{{ item }}", box: [13.5, "{{ (row - tall) / 2 }}", "{{ wide }}", "{{ tall }}"], step: ["{{ wide + 1.2 }}", 0]}
          - {type: line, points: [["{{ start }}", "{{ row / 2 + 8 }}"], ["{{ w - 29 }}", "{{ row / 2 + 8 }}"]], stroke: "#666666", stroke_width: 0.25, dash: [0.8, 0.8]}
          - {type: text, box: ["{{ w - 29 }}", "{{ row / 2 - 8 }}", 9, 16], text: "=", size: 22, font: rounded, align: center, valign: middle}
          - {type: rect, box: ["{{ w - 19.5 }}", "{{ row / 2 - 8 }}", 16, 16], radius: 3, fill: "{{ tint }}", stroke: "{{ accent }}", stroke_width: 0.6}
          - {type: text, box: ["{{ w - 19.5 }}", "{{ row / 2 - 8 }}", 16, 16], text: "{{ puzzle.answer }}", size: 26, font: rounded, align: center, valign: middle}

      - {type: part, template: worksheet/byline}
      - {type: text, box: ["{{ w - 58 }}", "{{ h - 4 }}", 58, 3.8], min_size: 7, text: "{{ words.set }}", size: 8.5, align: right, valign: bottom}
