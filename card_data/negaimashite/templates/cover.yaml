# The title block. Figures are drawn 186 or 89.5 mm wide, as on A4, and `k` enlarges them for bigger paper.
let:
  k: "{{ max(1, page.width / 186) }}"
  counts: "{{ rules.values() | selectattr('id', 'in', played) | map(attribute='players') | sum(start=[]) }}"
  span: "{{ [counts | min, counts | max] | unique | list }}"
  facts:
    - [players, {ja: "{{ '｜2人《ふたり》' if span == [2] else span | join('〜') ~ '人《にん》' }}", en: "{{ span | join('–') }} players"}]
    - [clock, {ja: "{{ values.minutes | join('〜') }}分《ぷん》", en: "{{ values.minutes | join('–') }} minutes"}]
    - [age, "{{ values.age }}"]
size: ["{{ 186 * k }}", "{{ 76 * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - type: group
        if: ink == 'color'
        clip: [0.3, 0.3, 185.4, 69.7]
        radius: 5
        elements:
          - {type: rect, box: [0, 0, 186, 70], fill: "{{ theme.sky }}"}
          - {type: image, box: [0, 0, 186, 70], src: art/landscape}
      - {type: rect, box: [0.3, 0.3, 185.4, 69.7], radius: 5, stroke: "{{ theme.line }}", stroke_width: 0.6}
      - {type: rect, box: [33, 7.5, 120, 24], radius: 12, fill: white, stroke: "{{ theme.line }}", stroke_width: 0.6}
      - {type: text, box: [38, 13.5, 110, 16], text: "{{ game.title }}", size: 35, min_size: 28, font: rounded, color: "{{ theme.document.accent }}", align: center, valign: middle}
      - {type: rect, box: [58, 3.8, 70, 8.4], radius: 4.2, fill: "{{ theme.document.accent }}"}
      - {type: text, box: [60, 4, 66, 7.8], text: {ja: 算数《さんすう》カードバトル, en: An arithmetic card battle}, markup: true, size: 11.5, font: rounded, color: white, align: center, valign: middle}
      - type: card
        repeat: [[n7, 4.5, 8, -14], [plus, 14.5, 7.5, 6], [times, 156.5, 7.5, -6], [n3, 166.5, 8, 14]]
        id: "{{ item[0] if item[0] in cards else cards | first }}"
        box: ["{{ item[1] }}", "{{ item[2] }}", 15, 21]
        rotate: "{{ item[3] }}"
      - {type: image, repeat: [n4, n8, n1, n2, n5, n7, n6], step: [25.3, 0], box: [3.1, "{{ 35.5 - loop.index0 % 2 * 2 }}", 28, 28], src: "art/{{ item }}"}
      - type: group
        repeat: "{{ facts }}"
        at: ["{{ 17 + 52 * loop.index0 }}", 65]
        elements:
          - {type: rect, box: [0, 0, 48, 10.4], radius: 5.2, fill: white, stroke: "{{ theme.line }}", stroke_width: 0.5}
          - {type: image, box: [3, 1.6, 7.2, 7.2], src: "art/{{ item[0] }}"}
          - {type: text, box: [11, 0.6, 34.5, 9.2], text: "{{ item[1] }}", markup: true, size: 11.5, min_size: 9, font: rounded, color: "{{ theme.line }}", align: center, valign: middle}
