# Rule 1: one player's side of the table.
let:
  k: "{{ max(1, page.column / 89.5) }}"
  signed: "{{ rules.negaimashite.uses | map(attribute='cards') | sum(start=[]) | unique(attribute='id') | selectattr('sign', 'defined') | list }}"
  symbols: >-
    {% for card in signed | unique(attribute='sign') %}
    {{ (card.id ~ ',') * (signed | selectattr('sign', 'eq', card.sign) | sum(attribute='count') * rules.negaimashite.packs // 2) }}
    {% endfor %}
size: ["{{ 89.5 * k }}", "{{ 42 * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 89.1, 41.6], radius: 3, fill: "{{ theme.table }}"}
      - {type: part, template: pile, at: [4, 2.5], let: {id: "{{ tagged.number[0].id }}", w: 9}}
      - {type: part, template: arrow, at: [16, 9], let: {long: 6}}
      - {type: part, template: row, at: [24, 2.7], let: {ids: [0, 0, 0, 0], w: 9, pitch: 10, down: true}}
      - {type: part, template: label, at: [9, 19.4], let: {room: 16, text: "{{ values.words.pile }}"}}
      - {type: part, template: label, at: [43.5, 19.4], let: {room: 40, text: {ja: ふせた4枚《まい》, en: "Four, face down"}}}
      - {type: image, box: [70.5, 2.2, 14, 14], src: art/die}
      - {type: text, box: [74, 6, 7, 6], text: "{{ values.examples.race.answer }}", size: 12, font: rounded, color: "{{ theme.line }}", align: center, valign: middle}
      - {type: part, template: label, at: [77.5, 19.4], let: {room: 20, text: {ja: 答《こた》え, en: Answer}}}
      - {type: part, template: row, at: [4, 25.5], let: {ids: "{{ symbols | names }}", w: 9.6, pitch: "{{ min(10.3, 72.1 / max(1, ids | length - 1)) }}"}}
