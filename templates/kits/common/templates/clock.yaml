# A clock face that shows `card.hour` and `card.minute`, as large as fits `area`. Its lengths are in hundredths of its radius.
# The hands stay inside the ring of minutes, so that they cross no figure.
let:
  r: "{{ min(area[2], area[3]) / 200 }}"
  cx: "{{ area[0] + area[2] / 2 }}"
  cy: "{{ area[1] + area[3] / 2 }}"
  # The sines of the hours' angles. A cosine is the sine of three hours later.
  sines: [0, 0.5, 0.866, 1, 0.866, 0.5, 0, -0.5, -0.866, -1, -0.866, -0.5]
elements:
  - {type: ellipse, box: ["{{ cx - 98 * r }}", "{{ cy - 98 * r }}", "{{ 196 * r }}", "{{ 196 * r }}"], fill: white,
     stroke: "#2a6496", stroke_width: "{{ 4 * r }}"}
  - type: line
    repeat: 60
    points: [["{{ cx }}", "{{ cy - 66 * r }}"], ["{{ cx }}", "{{ cy - (61 if loop.index0 % 5 else 57) * r }}"]]
    rotate: "{{ 6 * loop.index0 }}"
    pivot: ["{{ cx }}", "{{ cy }}"]
    stroke: "{{ values.ink }}"
    stroke_width: "{{ (1 if loop.index0 % 5 else 2.2) * r }}"
  - type: line
    points: [["{{ cx }}", "{{ cy }}"], ["{{ cx }}", "{{ cy - 35 * r }}"]]
    rotate: "{{ 30 * (card.hour | int) + (card.minute | int) / 2 }}"
    pivot: ["{{ cx }}", "{{ cy }}"]
    stroke: "#c0392b"
    stroke_width: "{{ 8 * r }}"
    round: true
  - type: line
    points: [["{{ cx }}", "{{ cy }}"], ["{{ cx }}", "{{ cy - 57 * r }}"]]
    rotate: "{{ 6 * (card.minute | int) }}"
    pivot: ["{{ cx }}", "{{ cy }}"]
    stroke: "#2a6496"
    stroke_width: "{{ 4 * r }}"
    round: true
  - {type: ellipse, box: ["{{ cx - 6 * r }}", "{{ cy - 6 * r }}", "{{ 12 * r }}", "{{ 12 * r }}"], fill: "{{ values.ink }}"}
  - type: text
    repeat: 12
    box: ["{{ cx + (81 * sines[loop.index % 12] - 18) * r }}", "{{ cy - (81 * sines[(loop.index + 3) % 12] + 14) * r }}",
          "{{ 36 * r }}", "{{ 28 * r }}"]
    text: "{{ loop.index }}"
    font: rounded
    size: "{{ 54 * r }}"
    color: "{{ values.ink }}"
    align: center
    valign: middle
