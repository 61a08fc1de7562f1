# For adding golf scores with a finger, from `lowest` to `highest`. It is `width` wide and 14 mm tall.
let:
  pitch: "{{ (width - 12) / (highest - lowest) }}"
  green: "{{ values.summaries.golf.colour }}"
elements:
  - type: text
    box: [0, 0, "{{ width }}", 5.8]
    text:
      ja: 「ここまで」は、0からスタート。−なら左《ひだり》へ、+なら右《みぎ》へ進《すす》もう。左《ひだり》にいるチームが勝《か》ち。
      en: "So far: start at 0. Step left for −, and right for +. The team further left is winning."
    markup: true
    size: 9.5
    min_size: 8
    bold: true
    color: "{{ theme.document.color }}"
    align: center
    valign: bottom
  - {type: path, d: "M3 6.8l-2 1.2l2 1.2M1 8H{{ width - 1 }}m-2 -1.2l2 1.2l-2 1.2", stroke: "{{ green }}", stroke_width: 0.4, round: true}
  - type: group
    repeat: "{{ range(lowest, highest + 1) | list }}"
    at: [6, 8]
    step: ["{{ pitch }}", 0]
    elements:
      - {type: line, points: [[0, -1.2], [0, 1.2]], stroke: "{{ green }}", stroke_width: "{{ 0.3 if item else 0.9 }}"}
      - {type: text, box: ["{{ -min(pitch / 2, 6) }}", 1.6, "{{ min(pitch, 12) }}", 3.8], text: "{{ '+' if item > 0 }}{{ item | replace('-', '−') }}", size: 8.5, min_size: 7, bold: "{{ not item }}", color: "{{ theme.document.color }}", align: center, valign: middle}
