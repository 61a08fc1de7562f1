# The card's name, at the foot of a face. It leaves the left corner for the pack's number.
elements:
  - {type: rect, box: [13, 47.3, 37, 9.4], radius: 4.7, fill: "{{ strong }}", stroke: "{{ theme.paper if ink == 'color' else theme.line }}", stroke_width: 0.5}
  - type: text
    box: [15, 47.8, 33, 8.2]
    text: "{{ card.name }}"
    markup: true
    font: "{{ theme.font }}"
    size: 15
    min_size: 9
    line_height: 2
    color: "{{ theme.paper }}"
    align: center
    valign: middle
