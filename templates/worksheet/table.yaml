# The referee's table. It takes more columns and smaller type as it grows, so that it is always one page.
size: ["{{ page.width }}", "{{ page.height - 1 }}"]
let:
  zoom: "{{ min(page.width / 186, (page.height - 1) / 255) }}"
  w: "{{ page.width / zoom }}"
  h: "{{ (page.height - 1) / zoom }}"
  count: "{{ dead_ends | length }}"
  columns: "{{ 3 if count <= 90 else 4 if count <= 180 else 5 if count <= 300 else 8 }}"
  rows: "{{ max((count + columns - 1) // columns, 1) }}"
  pitch: "{{ min((h - 57) / rows, 9) }}"
  wide: "{{ (w + 4) / columns - 4 }}"
  type_size: "{{ min(pitch * 1.9, wide / 4.8) }}"
elements:
  - type: group
    scale: "{{ zoom }}"
    elements:
      - {type: part, template: worksheet/head}
      - {type: text, box: [0, 23, "{{ w }}", 21], text: "{{ words.about if count else words.none }}", markup: true, size: 10.5, min_size: 9, line_height: 1.5, valign: middle}
      - type: group
        repeat: dead_ends | batch(rows) | list
        as: column
        at: [0, 47]
        step: ["{{ wide + 4 }}", 0]
        elements:
          - {type: text, box: [1.5, 0, "{{ wide * 0.38 }}", 8], text: "{{ words.hand }}", markup: true, size: 10.5, min_size: 4, bold: true, color: "{{ accent }}", valign: bottom}
          - {type: text, box: ["{{ wide * 0.42 }}", 0, "{{ wide * 0.58 }}", 8], text: "{{ words.answers }}", markup: true, size: 10.5, min_size: 4, bold: true, color: "{{ accent }}", valign: bottom}
          - type: group
            repeat: column
            at: [0, 9.5]
            step: [0, "{{ pitch }}"]
            elements:
              - {type: rect, if: "ink == 'color' and loop.index is odd", box: [0, 0, "{{ wide }}", "{{ pitch }}"], fill: "{{ tint }}"}
              - {type: line, if: "ink == 'mono' or loop.last", points: [[0, "{{ pitch }}"], ["{{ wide }}", "{{ pitch }}"]], stroke: "{{ accent }}", stroke_width: 0.1}
              - {type: text, box: [1.5, 0, "{{ wide * 0.42 - 1.5 }}", "{{ pitch }}"], text: "{{ item.digits | join(' ') }}", size: "{{ type_size }}", min_size: 3, bold: true, valign: middle}
              - {type: text, box: ["{{ wide * 0.42 }}", 0, "{{ wide * 0.58 }}", "{{ pitch }}"], text: "{{ item.answers | join(', ') }}", size: "{{ type_size }}", min_size: 3, line_height: 1, valign: middle}
          - {type: line, points: [[0, 9.5], ["{{ wide }}", 9.5]], stroke: "{{ accent }}", stroke_width: 0.4}
