# Every kind of card, with its copies in a pack, and the backs.
let:
  k: "{{ max(1, page.width / 186) }}"
  signs: "{{ tagged.operator + [tagged.open[0], tagged.close[0]] }}"
size: ["{{ 186 * k }}", "{{ 61 * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - type: group
        repeat: "{{ tagged.number + signs }}"
        let:
          copies: "{{ tagged[item.art] | sum(attribute='count') if 'bracket' in item.tags else item.count }}"
        at: ["{{ 0.3 + 18.7 * (loop.index0 % 10) }}", "{{ 0.3 + 31 * (loop.index0 // 10) }}"]
        elements:
          - {type: card, id: "{{ item.id }}", box: [0, 0, 17, 23.75]}
          - {type: part, template: label, at: [8.5, 26.3], let: {room: 17, text: {ja: "{{ copies }}枚《まい》", en: "{{ copies }} cards"}}}
      - {type: line, points: [[116, 32], [116, 60]], stroke: "{{ theme.document.accent }}", stroke_width: 0.3, dash: [1, 1]}
      - type: group
        repeat: [[n0, {ja: 数字《すうじ》のうら, en: Numbers}], [plus, {ja: 記号《きごう》のうら, en: Symbols}], [open-1, {ja: かっこのうら, en: Brackets}]]
        at: ["{{ 121.6 + 22.5 * loop.index0 }}", 31.3]
        elements:
          - {type: card, id: "{{ item[0] }}", side: back, box: [0, 0, 17, 23.75]}
          - {type: part, template: label, at: [8.5, 26.3], let: {room: 21, text: "{{ item[1] }}"}}
