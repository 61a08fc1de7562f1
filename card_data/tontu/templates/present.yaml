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
      - {type: polygon, repeat: 12, rotate: "{{ item * 30 }}", pivot: [37, 27], points: [[37, 27], [31, -19], [43, -19]], fill: "{{ theme.paper }}"}
  - {type: image, box: [19, 8.8, 36.5, 36.5], src: "art/{{ card.kind }}"}
  - {type: part, template: name-ribbon}
  - {type: image, box: [50.9, 48.8, 6.2, 6.2], src: art/gift}
  - {type: part, template: badge, at: [6.3, 6.1], let: {of: "{{ card.destination }}", across: 13, ground: "{{ theme.paper }}"}}
  - type: text
    box: [5.8, 19.8, 14, 5.6]
    text: "{{ values.destinations[card.destination].name }}"
    markup: true
    font: "{{ theme.font }}"
    size: "{{ 10 if lang == 'ja' else 7.5 }}"
    color: "{{ strong }}"
    align: center
