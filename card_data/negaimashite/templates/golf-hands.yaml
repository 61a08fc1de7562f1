# Rule 4: what one team holds. `clubs` are the cards that the caddies share.
let:
  k: "{{ max(1, page.column / 89.5) }}"
  hand: "{% for card in clubs %}{{ (card.id ~ ',') * (card.count * rules.golf.packs // 2) }}{% endfor %}"
size: ["{{ 89.5 * k }}", "{{ 45 * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 89.1, 44.6], radius: 3, fill: "{{ theme.table }}"}
      - {type: part, template: label, at: [44.75, 3.6], let: {room: 80, text: {ja: キャディーの手札《てふだ》, en: The caddie's hand}}}
      - {type: part, template: row, at: [3.2, 7.5], let: {ids: "{{ hand | names }}", w: 10.2, pitch: "{{ min(11, 72.9 / max(1, ids | length - 1)) }}"}}
      - {type: part, template: row, at: [10, 22.8], let: {ids: [0, 0, 0], w: 10.2, pitch: 11, down: true}}
      - {type: part, template: label, at: [26, 40.6], let: {room: 44, text: {ja: ゴルファーの手札《てふだ》, en: The golfer's hand}}}
      - {type: part, template: pile, at: [62, 22.4], let: {id: "{{ tagged.number[0].id }}", w: 9.8}}
      - {type: part, template: label, at: [67.5, 40.6], let: {text: "{{ values.words.pile }}"}}
