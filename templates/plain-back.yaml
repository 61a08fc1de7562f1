# A back for any card size. It is the same on every card, so it suits a hidden pile.
background: "#34495e"
elements:
  - {type: rect, box: [6, 6, "{{ width - 12 }}", "{{ height - 12 }}"], radius: 2.5, stroke: white, stroke_width: 0.5}
  - type: text
    box: [8, 8, "{{ width - 16 }}", "{{ height - 16 }}"]
    text: "{{ game.title }}"
    markup: "{{ '《' in game.title | string }}"
    font: rounded
    size: "{{ min(width, height) * 0.3 }}"
    min_size: 6
    color: white
    align: center
    valign: middle
