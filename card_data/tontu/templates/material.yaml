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
  - {type: part, template: badge, at: [13.5, 13], let: {of: "{{ card.id }}", across: 36, ground: "{{ theme.paper }}"}}
  - {type: part, template: name-ribbon}
  - type: text
    box: [18, 5.6, 27, 5.2]
    text: "{{ values.classes[card.tags | select('in', values.classes) | first] }}"
    markup: true
    font: "{{ theme.font }}"
    size: 9
    color: "{{ theme.line }}"
    align: center
    valign: bottom

  # The index, which shows in a fanned hand.
  - {type: part, template: badge, at: [5.4, 5.4], let: {of: "{{ card.id }}", across: 11.5, ground: "{{ theme.paper }}"}}

  # Rarity: the copies in the pack, on a little pile of cards.
  - {type: rect, box: [49.2, 5.7, 8, 8], radius: 1.4, fill: "{{ theme.paper }}", stroke: "{{ strong }}", stroke_width: 0.35}
  - {type: rect, box: [48, 6.9, 8, 8], radius: 1.4, fill: "{{ strong }}"}
  - {type: text, box: [48, 6.9, 8, 8], text: "{{ card.count }}", font: "{{ theme.font }}", size: 14, min_size: 8, color: "{{ theme.paper }}", align: center, valign: middle}
