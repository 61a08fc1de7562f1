# Seen from above, clockwise is towards each player's left hand. So on the front the outer arrows (the rest) run
# clockwise and the inner ones (one card) anticlockwise, which is true from every seat. The back is the mirror image.
background: "{{ theme.face if side == 'front' else theme.back }}"
let:
  way: "{{ 1 if side == 'front' else -1 }}"
elements:
  - {type: rect, box: [4.7, 4.7, 53.6, 53.6], radius: 4, fill: "{{ theme.table if side == 'front' else theme.paper }}"}
  - {type: image, box: [5.6, 5.8, 9, 9], src: art/elf-blue}
  - {type: image, box: [48.4, 5.8, 9, 9], src: art/elf-green}
  - type: group
    repeat: [0, 180]
    as: turn
    rotate: "{{ turn }}"
    elements:
      - {type: part, template: ring-arrow, let: {radius: 20.7, half: 3.6, reach: 90, sense: "{{ way }}", colour: "{{ theme.red }}"}}
      - {type: part, template: ring-arrow, let: {radius: 11.6, half: 3, reach: 73, sense: "{{ -way }}", colour: "{{ theme.gold }}"}}
      - {type: text, box: [22, 48.5, 19, 6.8], text: "{{ values.rest }}", markup: true, font: "{{ theme.font }}", size: 12, color: "{{ theme.paper }}", align: center, valign: middle}
      - {type: text, box: [22, 40.2, 19, 5.6], text: "{{ values.one }}", markup: true, font: "{{ theme.font }}", size: 10, color: "{{ theme.line }}", align: center, valign: middle}
      # Three cards ride on the outer arrow, and one on the inner.
      - type: rect
        repeat: 3
        rotate: "{{ -way * (30 + item * 6) }}"
        pivot: [31.5, 31.5]
        box: [29.5, 50.1, 4, 4]
        radius: 0.6
        fill: "{{ theme.paper }}"
        stroke: "{{ theme.line }}"
        stroke_width: 0.3
      - {type: rect, rotate: "{{ way * 44 }}", pivot: [31.5, 31.5], box: [29.9, 41.5, 3.2, 3.2], radius: 0.6, fill: "{{ theme.paper }}", stroke: "{{ theme.line }}", stroke_width: 0.3}
  - type: text
    box: [19.5, 28, 24, 6.4]
    text:
      ja: "{{ '時計回《とけいまわ》り' if side == 'front' else '反時計回《はんとけいまわ》り' }}"
      en: "{{ 'Clockwise' if side == 'front' else 'Anticlockwise' }}"
    markup: true
    font: "{{ theme.font }}"
    size: "{{ 10.5 if lang == 'ja' else 9 }}"
    color: "{{ theme.line }}"
    align: center
    valign: middle
