# Words as large as suits them. It takes `words`, `area` (a box) and `most`, the largest size in mm.
# A short entry stays on one line, and a long one shrinks to `wraps_at` of that size before it wraps.
elements:
  - type: text
    box: "{{ area }}"
    text: "{{ words }}"
    markup: true
    font: "{{ values.font }}"
    size: "{{ min(max(most * 2.83, 5), 1000) }}"
    wrap_size: "{{ min(max(most * 2.83 * wraps_at | default(0.36), 5), 1000) }}"
    min_size: 5
    line_height: 1.25
    color: "{{ colour | default(values.ink) }}"
    align: center
    valign: middle
