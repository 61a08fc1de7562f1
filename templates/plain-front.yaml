# A front for any card size: the card's `name` (else its id), with its `image` and `text` if it has them.
background: white
let:
  name: "{{ card.name | default('') | string | trim or card.id }}"
  text: "{{ card.text | default('') | string | trim }}"
  image: "{{ card.image | default('') | string | trim }}"
  room: "{{ [width - 12, height - 12] }}"
  head: "{{ room[1] * (0.2 if text or image else 1) }}"
  foot: "{{ 0 if not text else room[1] * (0.3 if image else 0.8) - 2 }}"
elements:
  - {type: rect, box: [4, 4, "{{ width - 8 }}", "{{ height - 8 }}"], radius: 2.5, stroke: "#34495e", stroke_width: 0.5}
  - type: text
    box: [6, 6, "{{ room[0] }}", "{{ head }}"]
    text: "{{ name }}"
    markup: "{{ '《' in name }}"
    size: "{{ min(width, height) * (0.28 if text or image else 0.42) }}"
    min_size: 6
    bold: true
    align: center
    valign: middle
  - type: line
    if: text != '' or image != ''
    points: [[8, "{{ 6.5 + head }}"], ["{{ width - 8 }}", "{{ 6.5 + head }}"]]
    stroke: "#34495e"
  - type: image
    if: image != ''
    box: [6, "{{ 8 + head }}", "{{ room[0] }}", "{{ room[1] - head - foot - 3 }}"]
    src: "{{ image }}"
  - type: text
    if: text != ''  # A bare `if: text` would leave out 0 and false.
    box: [6, "{{ height - 6 - foot }}", "{{ room[0] }}", "{{ foot }}"]
    text: "{{ text }}"
    markup: "{{ '《' in text }}"
    size: 11
    min_size: 6
    align: center
    valign: middle
