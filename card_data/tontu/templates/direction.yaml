# Seen from above, clockwise is towards each player's left hand. So on the front the outer arrows (the rest) run
# clockwise and the inner ones (one card) anticlockwise, which is true from every seat. The back is the mirror image.
background: "{{ theme.face if side == 'front' else theme.back }}"
let:
  way: "{{ 1 if side == 'front' else -1 }}"
elements:
  - {type: ellipse, box: [4.6, 4.6, 53.8, 53.8], fill: "{{ theme.paper }}"}
  - type: group
    repeat: [0, 180]
    as: turn
    rotate: "{{ turn }}"
    elements:
      - {type: part, template: ring-arrow, let: {radius: 21.2, half: 3.6, sense: "{{ way }}", colour: "{{ theme.red }}"}}
      - {type: part, template: ring-arrow, let: {radius: 12.6, half: 3.1, sense: "{{ -way }}", colour: "{{ theme.gold }}"}}
      - {type: text, box: [22, 49.1, 19, 6.8], text: "{{ values.rest }}", markup: true, font: "{{ theme.font }}", size: 12, color: "{{ theme.paper }}", align: center, valign: middle}
      - {type: text, box: [22, 41, 19, 5.6], text: "{{ values.one }}", markup: true, font: "{{ theme.font }}", size: 10, color: "{{ theme.line }}", align: center, valign: middle}
      # Three cards ride on the outer arrow, and one on the inner.
      - type: rect
        repeat: 3
        rotate: "{{ -way * (30 + item * 6) }}"
        pivot: [31.5, 31.5]
        box: [29.5, 50.7, 4, 4]
        radius: 0.6
        fill: "{{ theme.paper }}"
        stroke: "{{ theme.line }}"
        stroke_width: 0.3
      - {type: rect, rotate: "{{ way * 46 }}", pivot: [31.5, 31.5], box: [29.8, 42.4, 3.4, 3.4], radius: 0.6, fill: "{{ theme.paper }}", stroke: "{{ theme.line }}", stroke_width: 0.3}
  - type: text
    box: [23.2, 25.4, 16.6, 11.4]
    text:
      ja: "{{ '時計《とけい》\n回《まわ》り' if side == 'front' else '反時計《はんとけい》\n回《まわ》り' }}"
      en: "{{ 'Clockwise' if side == 'front' else 'Anti-\nclockwise' }}"
    markup: true
    font: "{{ theme.font }}"
    size: "{{ 10 if lang == 'ja' else 8 }}"
    color: "{{ theme.line }}"
    align: center
    valign: middle
