# The hidden backs. Each half is the other turned round, so a back has no top. No theme value is used here.
let:
  mono: "{{ ink == 'mono' }}"
  # In one ink, black discs tell the signs' back from the numbers'.
  reversed: "{{ mono and not numbers }}"
  line: "#4a2c20"
  cream: "#fff8e7"
  gold: "#f6c445"
elements:
  - {type: rect, box: [6.5, 6.5, 50, 75], radius: 4, fill: "{{ ground }}", stroke: "{{ line if mono else ground }}", stroke_width: "{{ 0.4 if mono else 0.6 }}"}
  - type: group
    if: not mono
    clip: [8.3, 8.3, 46.4, 71.4]
    radius: 2.6
    elements:
      - type: group
        repeat: 9
        step: [0, 10]
        elements:
          - {type: ellipse, if: numbers, repeat: 5, step: [10, 0], box: [4.43, -3.07, 14.14, 14.14], stroke: "{{ pattern }}", stroke_width: 0.45}
          - {type: path, if: not numbers, repeat: 5, step: [10, 0], d: M6.5 4L11.5 -1L16.5 4L11.5 9ZM9.5 4L11.5 2L13.5 4L11.5 6Z, stroke: "{{ pattern }}", stroke_width: 0.45}
  - {type: rect, if: not mono, box: [8.3, 8.3, 46.4, 71.4], radius: 2.6, stroke: "{{ gold }}", stroke_width: 0.45}
  - type: polygon
    if: not numbers
    points: [[23, 23.5], [40, 23.5], [52, 35.5], [52, 52.5], [40, 64.5], [23, 64.5], [11, 52.5], [11, 35.5]]
    fill: "{{ cream }}"
    stroke: "{{ gold }}"
    stroke_width: "{{ 0.4 if mono else 1 }}"
    round: true
  - {type: ellipse, if: numbers, box: [11, 23.5, 41, 41], fill: "{{ cream }}", stroke: "{{ gold }}", stroke_width: "{{ 0.4 if mono else 1 }}"}
  - {type: image, box: [22, 34.5, 19, 19], src: art/crest}
  - type: group
    repeat: [0, 180]
    rotate: "{{ item }}"
    elements:
      - type: group
        repeat: "{{ marks }}"
        as: mark
        let: {angle: "{{ 45 * loop.index0 - 67.5 }}"}
        at: ["{{ 31.5 + 14.4 * sin(angle) }}", "{{ 44 - 14.4 * cos(angle) }}"]
        elements:
          - {type: ellipse, box: [-3.95, -3.95, 7.9, 7.9], fill: "{{ line if reversed else ['#f5a3a0', '#f9d566', '#9fd39a', '#9cc8ee'][loop.index0] }}", stroke: "{{ line }}", stroke_width: 0.4}
          - type: group
            at: [0, 0]
            scale: 0.16
            rotate: "{{ angle if numbers else 0 }}"
            elements:
              - {type: path, d: "{{ values.strokes[mark] }}", stroke: "{{ 'white' if reversed else line }}", stroke_width: 5.2, round: true}
      - {type: path, d: M10.5 11.5H52.5L50.5 15.2L52.5 18.9H10.5L12.5 15.2Z, fill: "{{ cream }}", stroke: "{{ line }}", stroke_width: 0.35, round: true}
      - {type: text, box: [13.5, 11.5, 36, 7.4], text: "{{ game.title }}", size: 12.5, min_size: 9, font: rounded, color: "{{ line }}", align: center, valign: middle}
      - {type: rect, box: [22.5, 18.4, 18, 4.8], radius: 2.4, fill: "{{ gold }}", stroke: "{{ line }}", stroke_width: 0.35}
      - {type: text, box: [23.5, 18.4, 16, 4.8], text: "{{ word }}", size: 8.5, min_size: 7, font: rounded, color: "{{ line }}", align: center, valign: middle}
