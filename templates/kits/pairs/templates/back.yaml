# A lattice, so that the words do not show through the paper. It looks the same either way up.
background: "#2f6f8f"
let:
  u: "{{ min(width, height) / 63 }}"
  edge: "{{ max(3, 4 * u) }}"
  panel: ["{{ edge }}", "{{ edge }}", "{{ width - 2 * edge }}", "{{ height - 2 * edge }}"]
  cx: "{{ width / 2 }}"
  cy: "{{ height / 2 }}"
  far: "{{ (width + height) / 2 }}"
  line: "{{ '#7fb8d4' if ink == 'color' else 'black' }}"
elements:
  - type: path
    clip: {type: rect, box: "{{ panel }}", radius: "{{ 4 * u }}"}
    d: >-
      {% for step in range(-(far / u / 5) | int, (far / u / 5) | int + 1) %}
      M{{ cx + 5 * u * step - cy + edge }} {{ edge }} l{{ panel[3] }} {{ panel[3] }}
      M{{ cx + 5 * u * step + cy - edge }} {{ edge }} l{{ -panel[3] }} {{ panel[3] }}
      {% endfor %}
    stroke: "{{ line }}"
    stroke_width: "{{ (0.5 if ink == 'color' else 0.08) * u }}"
  - {type: rect, box: "{{ panel }}", radius: "{{ 4 * u }}", stroke: "{{ '#fff8e7' if ink == 'color' else 'black' }}", stroke_width: "{{ 0.45 * u }}"}
  - {type: ellipse, box: ["{{ cx - 12.5 * u }}", "{{ cy - 12.5 * u }}", "{{ 25 * u }}", "{{ 25 * u }}"], fill: "#fff8e7", stroke: "{{ line }}",
     stroke_width: "{{ 0.45 * u }}"}
  - {type: ellipse, repeat: 8, box: ["{{ cx - 2.3 * u }}", "{{ cy - 10 * u }}", "{{ 4.6 * u }}", "{{ 7.5 * u }}"], rotate: "{{ 45 * loop.index0 }}",
     pivot: ["{{ cx }}", "{{ cy }}"], fill: "#f6b73c", stroke: "#4a2c20", stroke_width: "{{ 0.25 * u }}", allow: [repeat]}
  - {type: ellipse, box: ["{{ cx - 3 * u }}", "{{ cy - 3 * u }}", "{{ 6 * u }}", "{{ 6 * u }}"], fill: "#e8705f", stroke: "#4a2c20", stroke_width: "{{ 0.25 * u }}"}
