# A rod for each digit of the card's value. A bead counts when it is against the beam: the top one 5, the others 1 each.
let:
  typed: "{{ card.value | string }}"
  rods: "{{ typed | reject('eq', '.') | map('int') | list }}"
  inside: "{{ 0.6 + 8.4 * rods | length }}"
elements:
  - {type: rect, box: [0, 0, "{{ inside + 2.6 }}", 29.4], radius: 1.6, fill: "{{ theme.wood }}", stroke: "{{ theme.line }}", stroke_width: 0.45}
  - {type: rect, repeat: [[1.3, 6.4], [9.1, 19]], box: [1.3, "{{ item[0] }}", "{{ inside }}", "{{ item[1] }}"], fill: white, stroke: "{{ theme.line }}", stroke_width: 0.3}
  # The dot on the beam marks the ones.
  - {type: ellipse, if: rods | length > 1, box: ["{{ 8.4 * typed.split('.')[0] | length - 3.2 }}", 7.8, 1.2, 1.2], fill: "{{ theme.line }}"}
  - type: group
    repeat: rods
    as: digit
    at: [5.8, 0]
    step: [8.4, 0]
    elements:
      - {type: line, repeat: [[1.3, 7.7], [9.1, 28.1]], points: [[0, "{{ item[0] }}"], [0, "{{ item[1] }}"]], stroke: "{{ theme.line }}", stroke_width: 0.5}
      - type: group
        repeat: 5
        let:
          counts: "{{ digit >= 5 if item == 0 else item <= digit % 5 }}"
          y: "{{ (5.7 if counts else 3.3) if item == 0 else 7.1 + 4 * item + (0 if counts else 3) }}"
        at: [0, "{{ y }}"]
        elements:
          - {type: path, d: M-1.2 -1.85H1.2L3.9 0L1.2 1.85H-1.2L-3.9 0Z, fill: "{{ theme.bead if counts else 'white' }}", stroke: "{{ theme.line }}", stroke_width: 0.3, round: true}
          - {type: line, if: counts and ink == 'color', points: [[-2.2, -0.3], [-0.8, -1.15]], stroke: white, stroke_width: 0.35, round: true, opacity: 0.7}
