# A crew or event card. card.sheet names the sheet of the workbook that it came from.
background: "{{ theme.navy }}"
let:
  crew: "{{ card.sheet == 'Crew' }}"
  colour: "{{ theme.teal if crew else theme.red }}"
  window: M3.5 6.5 a3 3 0 0 1 3 -3 H57 a3 3 0 0 1 3 3 V47 H3.5 Z
elements:
  - {type: outline, inset: 3.5, radius: 3, fill: "linear-gradient({{ theme.paper }} 70%, {{ theme.sand }})"}
  - type: group
    clip: {type: path, d: "{{ window }}"}
    elements:
      - {type: rect, if: ink == 'color', box: [3, 3, 58, 45], fill: "{{ theme.skies[card.time_of_day] }}"}
      - {type: image, box: [3, 3.5, 57.5, 43.5], src: "art/{{ card.id }}", fit: cover}
  - {type: outline, inset: 3.5, radius: 3, stroke: "{{ theme.gold }}", stroke_width: 1.5pt}

  - {type: part, template: ribbon, at: [31.75, 49.5], let: {words: "{{ card.name }}", span: 45, tall: 8.5}}
  - {type: image, box: [4.6, 4.6, 11, 11], src: art/price}
  - {type: text, box: [6.1, 6.1, 8, 8], text: "{{ card.coin_cost }}", font: rounded, size: 16, color: "{{ theme.ink }}", align: center, valign: middle}

  # The flavour text follows the rules, however long they are.
  - type: column
    box: [7, 56, 49.5, 23]
    gap: 2
    valign: middle
    elements:
      - {type: text, text: "{{ card.rules_text }}", markup: true, font: sans, size: 10, min_size: 7.5, line_height: 1.2, color: "{{ theme.ink }}", align: center}
      - {type: rect, height: 0.5pt, fill: "linear-gradient(to right, transparent, {{ theme.gold }}, transparent)"}
      - {type: text, text: "<flavour>{{ card.flavour_text }}</flavour>", markup: true, size: 7.5, min_size: 6.5, line_height: 1.2, align: center}

  - type: row
    box: [6.5, 80, 40, 3.4]
    gap: 1.2
    valign: middle
    elements:
      - {type: image, height: 3.2, src: "art/symbols.svg#{{ 'anchor' if crew else 'wind' }}", tint: "{{ colour }}"}
      - {type: text, text: "{{ 'CREW · KEEP' if crew else 'EVENT · PLAY ONCE' }}", font: sans, bold: true, size: 6.5, letter_spacing: 0.08, color: "{{ theme.ink }}"}
  - {type: text, box: [47, 80, 10, 3.4], text: "v{{ game.version }}", font: sans, size: 6.5, color: "{{ theme.ink }}", align: right, valign: middle}
