# A name on a ribbon, centred on the part's `at`. Give it words, span, tall and colour.
let:
  x: "{{ span / 2 }}"
  y: "{{ tall / 2 }}"
  fill: "{{ colour if ink == 'color' else 'white' }}"
elements:
  - type: polygon
    repeat: [-1, 1]
    points:
      - ["{{ item * (x - y) }}", "{{ -y * 0.6 }}"]
      - ["{{ item * (x + y) }}", "{{ -y * 0.6 }}"]
      - ["{{ item * (x + y * 0.5) }}", "{{ y * 0.35 }}"]
      - ["{{ item * (x + y) }}", "{{ y * 1.3 }}"]
      - ["{{ item * (x - y) }}", "{{ y * 1.3 }}"]
    fill: "{{ theme.gold if ink == 'color' else 'white' }}"
    stroke: "{{ theme.ink }}"
    stroke_width: 0.3
    round: true
  - {type: rect, box: ["{{ -x }}", "{{ -y }}", "{{ span }}", "{{ tall }}"], radius: 0.8, fill: "{{ fill }}", stroke: "{{ theme.ink }}", stroke_width: 0.3}
  - type: text
    box: ["{{ 1 - x }}", "{{ -y }}", "{{ span - 2 }}", "{{ tall }}"]
    text: "{{ words }}"
    font: rounded
    size: "{{ tall * 1.65 }}"
    min_size: 7
    color: "{{ theme.paper }}"
    align: center
    valign: middle
