background: "linear-gradient(to bottom right, white, #def 80%)"
elements:
  - {type: outline, inset: 0.125in, radius: 2, stroke: navy}
  - type: column
    box: [6, 6, 51.5, 76]
    gap: 2
    elements:
      - type: row
        valign: middle
        elements:
          - {type: text, text: "{{ card.name }}", font: body, weight: 700, size: 5mm, letter_spacing: 0.02, grow: true}
          - {type: image, src: "icons/set.svg#star", tint: "#b03a2e", width: 4, repeat: card.attack_power}
      - {type: rect, fill: "radial-gradient(circle at 30% 30%, white, #036)", height: 1cm, grow: true, clip: ellipse}
      - {type: text, text: "{{ card.rules }}", font: body, size: 9, min_size: 7, markup: true, reminders: true, direction: ltr}
      - {type: text, text: "Sailing since 1850", font: sans, italic: true, size: 8, features: [lnum, -liga], language: en, hyphenate: true}
      - {type: row, align: right, padding: 1, radius: 2, fill: gold, elements: [{type: text, text: "{{ card.sheet }} v{{ game.version }}", size: 7}]}
