# Each of `card.squares` is its words and its picture. `u` is 1 mm on a medium sheet.
background: "{{ values.paper }}"
let:
  u: "{{ min(width / 138, height / 190) }}"
  across: "{{ 124 * u }}"
  left: "{{ (width - across) / 2 }}"
  top: "{{ (height - 190 * u) / 2 + 57 * u }}"
  cell: "{{ across / card.side }}"
  line: "{{ 0.5 * u ** 0.8 }}"
  tints: ["#f4978e", "#ffd766", "#9bd178", "#8fcdf0", "#c9a7e8"]
elements:
  - type: group
    repeat: [B, I, N, G, O]
    let: {ball: ["{{ left + (2 + 24.5 * loop.index0) * u }}", "{{ top - (48 - loop.index0 % 2 * 3) * u }}", "{{ 22 * u }}", "{{ 22 * u }}"]}
    elements:
      - {type: ellipse, box: "{{ ball }}", fill: "{{ tints[loop.index0] if ink == 'color' else 'white' }}", stroke: "#4a2c20", stroke_width: "{{ line }}"}
      - {type: text, box: "{{ ball }}", text: "{{ item }}", font: rounded, size: "{{ 42 * u }}", color: "{{ values.ink }}", align: center, valign: middle}
  - {type: text, box: ["{{ left }}", "{{ top - 13 * u }}", "{{ 24 * u }}", "{{ 8 * u }}"], text: {en: Name, ja: なまえ}, font: rounded, size: "{{ 13 * u }}",
     color: "{{ values.ink }}", valign: middle}
  - {type: line, points: [["{{ left }}", "{{ top - 4.5 * u }}"], ["{{ left + 98 * u }}", "{{ top - 4.5 * u }}"]], stroke: "#4a2c20", stroke_width: "{{ 0.6 * line }}"}
  - {type: text, box: ["{{ left + 100 * u }}", "{{ top - 13 * u }}", "{{ 24 * u }}", "{{ 8 * u }}"], text: "No. {{ card.number }}", font: rounded,
     size: "{{ 13 * u }}", color: "{{ values.ink }}", align: right, valign: middle}
  - {type: rect, box: ["{{ left }}", "{{ top }}", "{{ across }}", "{{ across }}"], radius: "{{ 3 * u }}", fill: white, stroke: "#4a2c20", stroke_width: "{{ 1.6 * line }}"}
  - type: path
    d: >-
      {% for step in range(1, card.side) %}M{{ left + step * cell }} {{ top }} v{{ across }} M{{ left }} {{ top + step * cell }} h{{ across }} {% endfor %}
    stroke: "#4a2c20"
    stroke_width: "{{ 0.7 * line }}"
  - type: group
    repeat: card.squares
    as: square
    let:
      area: ["{{ left + loop.index0 % card.side * cell + 1.5 * u }}", "{{ top + loop.index0 // card.side * cell + 1.5 * u }}",
             "{{ cell - 3 * u }}", "{{ cell - 3 * u }}"]
    elements:
      - {type: image, if: "square[1] != ''", src: "{{ square[1] }}", box: "{{ area }}"}
      - {type: part, if: "square[0] != ''", template: words, let: {words: "{{ square[0] }}", most: "{{ cell * 0.5 }}", wraps_at: 0.28}}
