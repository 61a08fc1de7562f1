# What is where on each kind of card.
size: [186, 64]
let:
  toy: "{{ tagged.present[8 % tagged.present | length].id }}"
  # Each note has its words, its place, and the line to what it names.
  notes:
    - [{ja: しるし, en: Index}, [0, 0, 18, 5.4], [[9, 6], [9, 11.6]]]
    - [{ja: 枚数《まいすう》, en: Copies}, [31, 0, 18, 5.4], [[40, 6], [40, 12]]]
    - [{ja: 配達先《はいたつさき》, en: Destination}, [55, 0, 26, 5.4], [[68, 6], [68, 12]]]
    - [{ja: レシピ, en: Recipe}, [112, 39, 15, 5.5], [[112, 43], [102.4, 43]]]
    - [{ja: 配達先《はいたつさき》, en: Destination}, [134.7, 0, 26, 5.4], [[147.7, 6], [147.7, 12]]]
  names:
    ja: [素材《そざい》, リクエスト（うら）, プレゼント（おもて）]
    en: [Material, Request (back), Present (front)]
elements:
  - {type: card, box: [0.3, 7.5, 48, 48], id: "{{ tagged.base[0].id }}"}
  - {type: card, box: [58, 7.5, 48, 48], id: "{{ toy }}", side: back}
  - {type: card, box: [137.7, 7.5, 48, 48], id: "{{ toy }}"}
  - {type: part, template: label, repeat: [0.3, 58, 137.7], let: {area: ["{{ item }}", 56.2, 48, 5.6], words: "{{ names[loop.index0] }}", pt: 9, foot: true}}
  - {type: part, template: arrow, at: [111, 30], let: {length: 22, colour: "{{ theme.gold }}"}}
  - {type: part, template: label, let: {area: [107, 20.5, 30, 6], words: {ja: 作《つく》ったらうら返《がえ》す, en: Turn when made}, pt: 9}}
  - type: group
    repeat: notes
    elements:
      - {type: part, template: label, let: {area: "{{ item[1] }}", words: "{{ item[0] }}", pt: 9, tone: "{{ theme.red }}", foot: true}}
      - {type: line, points: "{{ item[2] }}", stroke: "{{ theme.red }}", stroke_width: 0.5, round: true}
      - {type: ellipse, box: ["{{ item[2][-1][0] - 0.7 }}", "{{ item[2][-1][1] - 0.7 }}", 1.4, 1.4], fill: "{{ theme.red }}"}
