background: "{{ theme.face }}"
let:
  strong: "{{ theme.colours[card.destination][0] }}"
elements:
  - {type: rect, box: [4.5, 4.5, 54, 54], radius: 4, fill: "{{ theme.colours[card.destination][1] }}"}
  - type: group
    if: ink == 'color'
    clip: [4.5, 4.5, 54, 54]
    radius: 4
    opacity: 0.5
    elements:
      - {type: polygon, repeat: 12, rotate: "{{ item * 30 }}", pivot: [34, 28], points: [[34, 28], [28, -18], [40, -18]], fill: "{{ theme.paper }}"}
  - {type: image, box: [17, 8.5, 37, 37], src: "art/{{ card.kind }}"}
  - {type: part, template: name-ribbon}
  - {type: part, template: badge, at: [5.8, 5.8], let: {of: "{{ card.destination }}", across: 13, ground: "{{ theme.paper }}"}}
  - type: text
    box: [5.3, 19.6, 14, 5.6]
    text: "{{ values.destinations[card.destination].name }}"
    markup: true
    font: "{{ theme.font }}"
    size: "{{ 10 if lang == 'ja' else 7.5 }}"
    color: "{{ strong }}"
    align: center
