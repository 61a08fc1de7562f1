background: "{{ theme.face }}"
let:
  strong: "{{ theme.colours[card.id][0] }}"
  pale: "{{ theme.colours[card.id][1] }}"
elements:
  - {type: rect, box: [4.5, 4.5, 54, 54], radius: 4, fill: "{{ pale }}"}
  - type: group
    if: ink == 'color'
    opacity: 0.45
    elements:
      - type: ellipse
        repeat: 81
        box: ["{{ 6.7 + item % 9 * 6 }}", "{{ 6.7 + item // 9 * 6 }}", 1.6, 1.6]
        fill: "{{ theme.paper }}"
  - {type: part, template: badge, at: [14.5, 14], let: {of: "{{ card.id }}", across: 34, ground: "{{ theme.paper }}"}}
  - {type: part, template: name-ribbon}
  - type: text
    box: [19.5, 6.2, 27, 5.6]
    text: "{{ values.classes[card.tags | select('in', values.classes) | first] }}"
    markup: true
    font: "{{ theme.font }}"
    size: 9.5
    color: "{{ theme.line }}"
    align: center
    valign: bottom

  # The index, which shows in a fanned hand.
  - {type: path, if: ink == 'color', d: "M4.5 8.5A4 4 0 0 1 8.5 4.5H18.5V14.5A4 4 0 0 1 14.5 18.5H4.5Z", fill: "{{ strong }}"}
  - {type: part, template: badge, at: [5.7, 5.7], let: {of: "{{ card.id }}", across: 11.6, ground: "{{ theme.paper }}"}}

  # Rarity: the copies in the pack, on a little pile of cards.
  - {type: rect, box: [49.2, 5.9, 8, 8], radius: 1.4, fill: "{{ theme.paper }}", stroke: "{{ strong }}", stroke_width: 0.35}
  - {type: rect, box: [48.1, 7, 8, 8], radius: 1.4, fill: "{{ strong }}"}
  - {type: text, box: [48.1, 7, 8, 8], text: "{{ card.count }}", font: "{{ theme.font }}", size: 14, min_size: 8, color: "{{ theme.paper }}", align: center, valign: middle}
