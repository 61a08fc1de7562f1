# No frame: one would show up a back that is printed off centre.
background: "{{ theme.back }}"
elements:
  - type: group
    repeat: [[11.5, 11.5, 1], [51.5, 11.5, 1], [11.5, 51.5, 1], [51.5, 51.5, 1]]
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
    repeat: 24
    box: ["{{ 30.7 + 22.6 * cos(item * 15) }}", "{{ 30.7 + 22.6 * sin(item * 15) }}", 1.6, 1.6]
    fill: "{{ theme.gold if item % 2 else theme.face }}"
  - {type: ellipse, box: [12, 12, 39, 39], fill: "{{ theme.face }}", stroke: "{{ theme.gold }}", stroke_width: "{{ 1.2 if ink == 'color' else 0.4 }}"}
  - {type: image, box: [15, 14, 33, 33], src: art/elf-face}
