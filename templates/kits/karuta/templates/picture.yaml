background: "#a93f2b"
let:
  u: "{{ min(width, height) / 63 }}"
  inset: "{{ max(2.5, 3.4 * u) }}"
  picture: "{{ card.picture | default('') }}"
  top: "{{ inset + (15 if height > 1.2 * width else 3) * u }}"
elements:
  - {type: part, template: frame, let: {sheet: white}}
  - type: image
    if: picture != ''
    src: "{{ picture }}"
    box: ["{{ inset + 2.5 * u }}", "{{ top }}", "{{ width - 2 * inset - 5 * u }}", "{{ height - top - inset - 2.5 * u }}"]
  - {type: part, template: initial, let: {d: "{{ 20 * u }}"}}
