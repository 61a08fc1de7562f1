# An arrow on a ring about the card's centre, `reach` degrees either side of the foot.
# A `sense` of 1 is clockwise, and -1 anticlockwise.
let:
  sweep: "{{ 1 if sense > 0 else 0 }}"
  neck: "{{ 90 + sense * (reach - 310 / radius) }}"
  corners: >-
    {{ [[radius + half, 90 - sense * (reach - 130 / radius)], [radius + half, neck], [radius + half * 1.55, neck],
        [radius + 10 / radius, 90 + sense * reach],
        [radius - half * 1.55, neck], [radius - half, neck], [radius - half, 90 - sense * (reach - 130 / radius)]] }}
elements:
  - type: path
    d: >-
      {% for r, angle in corners %}
      {% if loop.first %}M{% elif loop.index == 2 %}A{{ r }} {{ r }} 0 0 {{ sweep }}
      {% elif loop.last %}A{{ r }} {{ r }} 0 0 {{ 1 - sweep }}{% else %}L{% endif %}
      {{ (31.5 + r * cos(angle)) | round(2) }} {{ (31.5 + r * sin(angle)) | round(2) }}
      {% endfor %}Z
    fill: "{{ colour }}"
    stroke: "{{ theme.line }}"
    stroke_width: 0.4
    round: true
