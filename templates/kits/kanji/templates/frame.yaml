# A mount of waves, in `tint` and `crest`.
let:
  edge: "{{ max(2, 2.6 * u) }}"
  panel: ["{{ edge }}", "{{ edge }}", "{{ width - 2 * edge }}", "{{ height - 2 * edge }}"]
  r: "{{ 5 * u }}"
elements:
  - type: group
    if: ink == 'color'
    clip: {type: rect, box: "{{ panel }}", radius: "{{ 3 * u }}"}
    elements:
      - {type: rect, box: "{{ panel }}", fill: "{{ tint }}"}
      - type: path
        repeat: "{{ range(0, (2 * height / r) | int + 3) | list }}"
        as: row
        d: >-
          {% for share in [1, 0.68, 0.36] %}{% set a = r * share %}M{{ -a - (row % 2) * r }} {{ row * r / 2 }}
          {% for _ in range((width / r / 2) | int + 2) %}a{{ a }} {{ a }} 0 0 1 {{ 2 * a }} 0 m{{ 2 * (r - a) }} 0 {% endfor %}{% endfor %}
        fill: "{{ tint }}"
        stroke: "{{ crest }}"
        stroke_width: "{{ 0.4 * u }}"
  - {type: rect, box: "{{ panel }}", radius: "{{ 3 * u }}", stroke: "#4a2c20", stroke_width: "{{ 0.45 * u ** 0.8 }}"}
