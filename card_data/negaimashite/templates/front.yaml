# Every front. Nothing is drawn within 4.5 mm of the cut.
background: "{{ theme.paper }}"
let:
  number: "{{ 'number' in card.tags }}"
  mark: "{{ (card.value if number else card.sign) | string }}"
  digits: "{{ mark | reject('eq', '.') | list }}"
  checked: >-
    {{ stop('no card can show ' ~ mark, 'give a number up to four digits, with no sign, or draw it in `strokes` in values.yaml')
       if mark | reject('in', values.strokes) | list or digits | length > 4 }}
  long: "{{ mark | length > 1 }}"
  # Upside down, these would read as another number.
  underlined: "{{ number and ('6' in mark or '9' in mark) and not mark | reject('in', '01689') | list }}"
  art: "{{ card.art | default(card.id if card.id in theme.cards or not number else 'n' ~ mark[-1]) }}"
  colours: "{{ theme.cards[art if art in theme.cards or not number else 'n' ~ mark[-1]] }}"
  # The room that each character of the big figure takes.
  widths: "{% for one in mark %}{{ {'.': 10, '1': 17}.get(one, 26) }},{% endfor %}"
  steps: "{{ widths | names | map('int') | list }}"
  word: "{{ card.word | default('') }}"
  bubble: "{{ max(7.5, min(24, word | length * (2.9 if lang == 'ja' else 1.7) - 3)) if long else 7.5 }}"
  colour: "{{ 'white' if ink == 'mono' else colours[0] }}"
elements:
  - type: group
    if: ink == 'color'
    clip: [4.7, 4.7, 53.6, 78.6]
    radius: 3.5
    elements:
      - {type: rect, box: [4.5, 4.5, 54, 79], fill: "{{ colours[1] }}"}
      - {type: image, box: [4.5, 4.5, 54, 79], src: art/scenery}
  - {type: image, if: ink == 'mono', box: [4.7, 69.3, 53.6, 14], src: art/ground}

  - type: group
    at: [31.5, 27]
    elements:
      - {type: path, if: not number, d: "{{ values.plates[mark] }}", fill: white, stroke: "{{ theme.line }}", stroke_width: 0.6, round: true}
      - type: group
        scale: "{{ min(0.76, 48 / steps | sum) if long else 1 if number else 0.9 }}"
        rotate: "{{ theme.slant if number else 0 }}"
        at: [0, "{{ 1.8 if long else -1 if number else 0 }}"]
        elements:
          - type: part
            template: figure
            repeat: "{{ mark | list }}"
            at: ["{{ steps[:loop.index0] | sum + (steps[loop.index0] - steps | sum) / 2 }}", 0]
            let: {d: "{{ values.strokes[item] }}", weight: "{{ theme.weight }}"}
          - {type: part, if: underlined, template: figure, let: {d: M-7 20.8H7, weight: 1.6}}

  - {type: part, if: number and not long, template: soroban, at: [7.2, 51.5]}
  - type: group
    if: long
    let: {k: "{{ 19 / (3.2 + 8.4 * digits | length) }}"}
    at: [7.2, "{{ 80.9 - 29.4 * k }}"]
    scale: "{{ k }}"
    elements: [{type: part, template: soroban}]
  - {type: image, box: "{{ [26.4, 51.5, 23, 23] if long else [18.6, 49.5, 32, 32] if number else [6.5, 50, 44, 32] }}", src: "art/{{ art }}"}
  # The speech bubble goes over the animal, which is on the left of most signs.
  - type: group
    if: word
    at: "{{ [50.3 - bubble, 46.5 if long else 44.5] if number else [41, 45.8] if art == 'close' else [7.5, 46.5] }}"
    elements:
      - {type: path, d: "M3.2 0h{{ bubble }}a3.2 3.2 0 0 1 0 6.4h-3.5l-3.4 2.5l0.6 -2.5H3.2A3.2 3.2 0 0 1 3.2 0Z", fill: white, stroke: "{{ theme.line }}", stroke_width: 0.35, round: true}
      - {type: text, box: [1.1, 0, "{{ bubble + 4.2 }}", 6.4], text: "{{ word }}", size: 10.5, min_size: 8, font: "{{ theme.font }}", color: "{{ theme.line }}", align: center, valign: middle}

  - {type: part, template: index}
  # Upside down, a bracket's index would read as the other bracket.
  - {type: part, if: "'bracket' not in card.tags", template: index, rotate: 180}
  - {type: rect, box: [4.8, 4.8, 53.4, 78.4], radius: 3.5, stroke: "{{ theme.line }}", stroke_width: 0.5}
