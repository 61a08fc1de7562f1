# One page of the referee's table: `hands`. A full page takes a fourth column.
size: ["{{ page.width }}", "{{ page.height - 1 }}"]
let:
  zoom: "{{ min(page.width / 186, (page.height - 1) / 255) }}"
  w: "{{ page.width / zoom }}"
  h: "{{ (page.height - 1) / zoom }}"
  count: "{{ hands | length }}"
  columns: "{{ 3 if count <= 90 else 4 }}"
  rows: "{{ max((count + columns - 1) // columns, 1) }}"
  pitch: "{{ min((h - 63) / rows, 9) }}"
  wide: "{{ (w + 4) / columns - 4 }}"
  split: "{{ 0.42 if count <= 90 else 0.36 }}"
  type_size: "{{ min(pitch * 1.9, wide / 4.8) }}"
elements:
  - type: group
    scale: "{{ zoom }}"
    elements:
      - {type: part, template: worksheet/head}
      - {type: part, template: worksheet/byline}
      - {type: text, box: [0, 23, "{{ w }}", 21], text: "{{ words.about if count else words.none }}", markup: true, size: 10.5, min_size: 9, line_height: 1.5, valign: middle}
      - type: group
        repeat: hands | batch(rows) | list
        as: column
        at: [0, 47]
        step: ["{{ wide + 4 }}", 0]
        elements:
          - {type: text, box: [1.5, 0, "{{ wide * split - 1.5 }}", 8], text: "{{ words.hand }}", markup: true, size: 10.5, min_size: 4, bold: true, color: "{{ accent }}", valign: bottom}
          - {type: text, box: ["{{ wide * split }}", 0, "{{ wide * (1 - split) }}", 8], text: "{{ words.answers }}", markup: true, size: 10.5, min_size: 4, bold: true, color: "{{ accent }}", valign: bottom}
          - type: group
            repeat: column
            at: [0, 9.5]
            step: [0, "{{ pitch }}"]
            elements:
              - {type: rect, if: "ink == 'color' and loop.index is odd", box: [0, 0, "{{ wide }}", "{{ pitch }}"], fill: "{{ tint }}"}
              - {type: line, if: "ink == 'mono' or loop.last", points: [[0, "{{ pitch }}"], ["{{ wide }}", "{{ pitch }}"]], stroke: "{{ accent }}", stroke_width: 0.1}
              - {type: text, box: [1.5, 0, "{{ wide * split - 1.5 }}", "{{ pitch }}"], text: "{{ item.digits | join(' ') }}", size: "{{ type_size * (1 if count <= 90 else 0.88) }}", min_size: 3, bold: true, valign: middle}
              - {type: text, box: ["{{ wide * split }}", 0, "{{ wide * (1 - split) }}", "{{ pitch }}"], text: "{{ item.answers | join(', ' if item.answers | length < 6 else ',') }}", size: "{{ type_size }}", min_size: 6, line_height: 1, valign: middle}
          - {type: line, if: count > 90, points: [["{{ wide * split - 0.9 }}", 9.5], ["{{ wide * split - 0.9 }}", "{{ 9.5 + pitch * (column | length) }}"]], stroke: "{{ accent }}", stroke_width: 0.2}
          - {type: line, points: [[0, 9.5], ["{{ wide }}", 9.5]], stroke: "{{ accent }}", stroke_width: 0.4}
