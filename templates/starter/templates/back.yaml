# The plain edge hides a cut that is slightly off.
# ふちを無地にしておくと、切る位置が少しずれても目立ちません。
background: "{{ theme.cloth }}"
elements:
  - {type: rect, box: [5, 5, 53, 78], radius: 3, fill: "{{ theme.paper }}"}
  - type: group
    if: ink == 'color'
    clip: [5, 5, 53, 78]
    radius: 3
    elements:
      - {type: rect, repeat: 5, step: [10, 0], box: [9, 5, 5, 78], fill: "{{ theme.cloth }}", opacity: 0.35}
      - {type: rect, repeat: 8, step: [0, 10], box: [5, 6.5, 53, 5], fill: "{{ theme.cloth }}", opacity: 0.35}
  - {type: ellipse, box: [9.5, 22, 44, 44], fill: "{{ theme.paper }}", stroke: "{{ theme.ink }}", stroke_width: 0.6}
  - {type: image, box: [19, 25.5, 25, 25], src: art/basket}
  - type: text
    box: [16, 50.5, 31, 8]
    text: "{{ game.title }}"
    markup: true
    font: rounded
    size: 15
    min_size: 6
    color: "{{ theme.ink }}"
    align: center
    valign: middle
