# The back of both decks of cards, which it fits by their width and height.
let:
  rose: "{{ width * 0.66 }}"
background: "radial-gradient({{ '#d9772f, #8f3022' if card.deck == 'cargo' else theme.teal ~ ', ' ~ theme.navy }})"
elements:
  - type: group
    if: ink == 'color'
    clip: {type: outline, inset: 5, radius: 1.5}
    opacity: 0.35
    elements:
      - type: group
        repeat: "{{ (height / 6) | int }}"
        as: line
        step: [0, 6]
        elements:
          - {type: image, repeat: "{{ ((width - 6) / 11) | int + 1 }}", step: [11, 0], box: ["{{ line % 2 * 5.5 - 0.5 }}", 4, 8, 4], src: art/symbols.svg#ripple, tint: "{{ theme.foam }}"}
  - {type: outline, inset: 4, radius: 2.5, stroke: "{{ theme.gold }}", stroke_width: 1.5pt}
  - {type: outline, inset: 5, radius: 1.5, stroke: "{{ theme.gold }}", stroke_width: 0.5pt}
  - {type: image, box: ["{{ (width - rose) / 2 }}", "{{ (height - rose) / 2 - 4 }}", "{{ rose }}", "{{ rose }}"], src: art/rose}
  - type: text
    box: [6, "{{ (height + rose) / 2 - 3 }}", "{{ width - 12 }}", 9]
    text: "{{ card.deck | capitalize }}"
    font: rounded
    size: "{{ width * 0.3 }}"
    color: "{{ theme.paper }}"
    outline: "{{ theme.ink }}"
    align: center
    valign: middle
