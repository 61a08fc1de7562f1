# English goes on four handwriting lines, and anything else is set plainly. It takes `words`, `area` and `most`.
elements:
  - type: text
    box: "{{ area }}"
    text: "{{ words }}"
    markup: true
    font: "{{ values.font }}"
    features: [-liga]
    size: "{{ min(max(most * 2.83, 5), 1000) }}"
    wrap_size: "{{ min(max(most * 1.2, 5), 1000) }}"
    min_size: 5
    line_height: 1.25
    color: "{{ values.ink }}"
    guides: "#8fb8dc"
    base_guide: "#e8705f"
    align: center
    valign: middle
