# One rod, set to the card's value. A bead counts when it is against the beam: the top one 5, the others 1 each.
let:
  five: "{{ card.value >= 5 }}"
  ones: "{{ card.value % 5 }}"
elements:
  - {type: rect, box: [0, 0, 11.6, 29.4], radius: 1.6, fill: "{{ theme.wood }}", stroke: "{{ theme.line }}", stroke_width: 0.45}
  - {type: rect, repeat: [[1.3, 6.4], [9.1, 19]], box: [1.3, "{{ item[0] }}", 9, "{{ item[1] }}"], fill: white, stroke: "{{ theme.line }}", stroke_width: 0.3}
  - {type: line, repeat: [[1.3, 7.7], [9.1, 28.1]], points: [[5.8, "{{ item[0] }}"], [5.8, "{{ item[1] }}"]], stroke: "{{ theme.line }}", stroke_width: 0.5}
  - type: group
    repeat: 5
    let:
      counts: "{{ five if item == 0 else item <= ones }}"
      y: "{{ (5.7 if counts else 3.3) if item == 0 else 7.1 + 4 * item + (0 if counts else 3) }}"
    at: [5.8, "{{ y }}"]
    elements:
      - {type: path, d: M-1.2 -1.85H1.2L3.9 0L1.2 1.85H-1.2L-3.9 0Z, fill: "{{ theme.bead if counts else 'white' }}", stroke: "{{ theme.line }}", stroke_width: 0.3, round: true}
      - {type: line, if: counts and ink == 'color', points: [[-2.2, -0.3], [-0.8, -1.15]], stroke: white, stroke_width: 0.35, round: true, opacity: 0.7}
