# Every kind of card, with its copies in a pack, and the backs. Cards with one `sign`, as brackets have, are one kind.
let:
  k: "{{ max(1, page.width / 186) }}"
  held: "{{ cards.values() | selectattr('count') | list }}"
  signed: "{{ held | selectattr('sign', 'defined') | list }}"
  kinds: "{{ held | rejectattr('sign', 'defined') | list + signed | unique(attribute='sign') | list }}"
  backs:
    - [number, {ja: 数字《すうじ》のうら, en: Numbers}]
    - [operator, {ja: 記号《きごう》のうら, en: Symbols}]
    - [bracket, {ja: かっこのうら, en: Brackets}]
  # The backs take the last four places.
  rows: "{{ (kinds | length + 13) // 10 }}"
size: ["{{ 186 * k }}", "{{ (31 * rows - 1) * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - type: group
        repeat: kinds
        let:
          copies: "{{ signed | selectattr('sign', 'eq', item.sign) | sum(attribute='count') if item.sign is defined else item.count }}"
        at: ["{{ 0.3 + 18.7 * (loop.index0 % 10) }}", "{{ 0.3 + 31 * (loop.index0 // 10) }}"]
        elements:
          - {type: card, id: "{{ item.id }}", box: [0, 0, 17, 23.75]}
          - {type: part, template: label, at: [8.5, 26.3], let: {room: 17, text: {ja: "{{ copies }}枚《まい》", en: "{{ copies }} card{{ 's' if copies > 1 }}"}}}
      - type: group
        at: [0, "{{ 31 * (rows - 1) }}"]
        elements:
          - {type: line, points: [[116, 1], [116, 29]], stroke: "{{ theme.document.accent }}", stroke_width: 0.3, dash: [1, 1]}
          - type: group
            repeat: "{{ backs | selectattr('0', 'in', held | map(attribute='tags') | sum(start=[])) | list }}"
            at: ["{{ 121.6 + 22.5 * loop.index0 }}", 0.3]
            elements:
              - {type: card, id: "{{ tagged[item[0]][0].id }}", side: back, box: [0, 0, 17, 23.75]}
              - {type: part, template: label, at: [8.5, 26.3], let: {room: 21, text: "{{ item[1] }}"}}
