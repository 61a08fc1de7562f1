# Every front. Nothing is drawn within 4.5 mm of the cut.
background: "{{ theme.paper }}"
let:
  number: "{{ 'number' in card.tags }}"
  mark: "{{ (card.value if number else card.sign) | string }}"
  art: "{{ card.art | default(card.id) }}"
  colour: "{{ 'white' if ink == 'mono' else theme.cards[art][0] }}"
elements:
  - type: group
    if: ink == 'color'
    clip: [4.7, 4.7, 53.6, 78.6]
    radius: 3.5
    elements:
      - {type: rect, box: [4.5, 4.5, 54, 79], fill: "{{ theme.cards[art][1] }}"}
      - {type: image, box: [4.5, 4.5, 54, 79], src: art/scenery}
  - {type: image, if: ink == 'mono', box: [4.7, 69.3, 53.6, 14], src: art/ground}

  - type: group
    at: [31.5, 27]
    elements:
      - {type: path, if: not number, d: "{{ values.plates[mark] }}", fill: white, stroke: "{{ theme.line }}", stroke_width: 0.6, round: true}
      - type: group
        scale: "{{ 1 if number else 0.9 }}"
        rotate: "{{ theme.slant if number else 0 }}"
        at: [0, "{{ -1 if number else 0 }}"]
        elements:
          - {type: part, template: figure, let: {d: "{{ values.strokes[mark] }}", weight: "{{ theme.weight }}"}}
          - {type: part, if: "mark in '69'", template: figure, let: {d: M-7 20.8H7, weight: 1.6}}

  - {type: part, if: number, template: soroban, at: [7.2, 51.5]}
  - {type: image, box: "{{ [18.6, 49.5, 32, 32] if number else [6.5, 50, 44, 32] }}", src: "art/{{ art }}"}
  # The speech bubble goes over the animal, which is on the left of most signs.
  - type: group
    at: "{{ [42.8, 44.5] if number else [41, 45.8] if art == 'close' else [7.5, 46.5] }}"
    elements:
      - {type: path, d: M3.2 0H10.7A3.2 3.2 0 0 1 10.7 6.4H7.2L3.8 8.9L4.4 6.4H3.2A3.2 3.2 0 0 1 3.2 0Z, fill: white, stroke: "{{ theme.line }}", stroke_width: 0.35, round: true}
      - {type: text, box: [1.1, 0, 11.7, 6.4], text: "{{ card.word }}", size: 10.5, min_size: 8, font: "{{ theme.font }}", color: "{{ theme.line }}", align: center, valign: middle}

  - {type: part, template: index}
  # Upside down, a bracket's index would read as the other bracket.
  - {type: part, if: "'bracket' not in card.tags", template: index, rotate: 180}
  - {type: rect, box: [4.8, 4.8, 53.4, 78.4], radius: 3.5, stroke: "{{ theme.line }}", stroke_width: 0.5}
