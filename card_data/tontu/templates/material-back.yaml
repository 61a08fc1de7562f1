# No frame: one would show up a back that is printed off centre.
background: "{{ theme.back }}"
elements:
  - type: group
    repeat: [[12, 12], [51, 12], [12, 51], [51, 51]]
    elements:
      - type: group
        at: ["{{ item[0] }}", "{{ item[1] }}"]
        elements:
          - type: path
            repeat: 6
            as: arm
            rotate: "{{ arm * 60 }}"
            pivot: [0, 0]
            d: M0 0V-4.6M-1.3 -3.8L0 -2.5L1.3 -3.8
            stroke: "{{ theme.face }}"
            stroke_width: "{{ 0.5 if ink == 'color' else 0.3 }}"
            round: true
  - type: ellipse
    repeat: "{{ range(24) | reject('in', [3, 9, 15, 21]) | list }}"
    box: ["{{ 30.7 + 22.6 * cos(item * 15) }}", "{{ 30.7 + 22.6 * sin(item * 15) }}", 1.6, 1.6]
    fill: "{{ theme.face if item % 2 else theme.gold }}"
  - {type: ellipse, box: [12, 12, 39, 39], fill: "{{ theme.face }}", stroke: "{{ theme.gold }}", stroke_width: "{{ 1.2 if ink == 'color' else 0.4 }}"}
  - {type: image, box: [15, 14.6, 33, 33], src: art/elf-face}
