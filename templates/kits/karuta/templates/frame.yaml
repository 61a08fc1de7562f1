# The bound edge of a karuta card, round a panel of `sheet`.
let:
  inset: "{{ max(2.5, 3.4 * u) }}"
elements:
  - {type: rect, if: ink == 'color', box: ["{{ inset }}", "{{ inset }}", "{{ width - 2 * inset }}", "{{ height - 2 * inset }}"],
     radius: "{{ 1.6 * u }}", fill: "{{ sheet }}"}
  - {type: rect, box: ["{{ inset - 0.9 * u }}", "{{ inset - 0.9 * u }}", "{{ width - 2 * inset + 1.8 * u }}", "{{ height - 2 * inset + 1.8 * u }}"],
     radius: "{{ 2.4 * u }}", stroke: "#e6c465", stroke_width: "{{ (0.3 if ink == 'color' else 0.6) * u ** 0.8 }}"}
  - {type: rect, if: ink == 'mono', box: ["{{ inset }}", "{{ inset }}", "{{ width - 2 * inset }}", "{{ height - 2 * inset }}"],
     radius: "{{ 1.6 * u }}", stroke: black, stroke_width: "{{ 0.2 * u ** 0.8 }}"}
