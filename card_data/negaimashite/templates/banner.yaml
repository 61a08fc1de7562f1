# The head of a rule's first page: its name and aim, then the cards that its `uses` list asks for.
let:
  k: "{{ max(1, page.width / 186) }}"
  rule: "{{ rules[id] }}"
  summary: "{{ values.summaries[id] }}"
  named: "{{ rule.uses | rejectattr('tag') | map(attribute='cards') | sum(start=[]) | map(attribute='id') | list }}"
  ids: "{{ cards | select('in', named) | list }}"
  by_tag: "{{ rule.uses | selectattr('tag') | list }}"
  kinds: "{{ ids | length + by_tag | length }}"
  pitch: "{{ min(13, 186 / kinds) }}"
  w: "{{ pitch - 1 }}"
  h: "{{ w * 88 / 63 }}"
  left: "{{ (187 - pitch * kinds) / 2 }}"
  total: "{% set all = namespace(n=0) %}{% for use in rule.uses %}{% set all.n = all.n + use.amount * (use.cards | length if use.each else 1) %}{% endfor %}{{ all.n }}"
  players: "{{ rule.players[-1] }}"
size: ["{{ 186 * k }}", "{{ (38.8 + h) * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.3, 0.3, 185.4, 22], radius: 5, fill: "{{ summary.colour }}", stroke: "{{ theme.line }}", stroke_width: 0.5}
      - {type: ellipse, box: [4, 3.8, 15, 15], fill: white, stroke: "{{ theme.line }}", stroke_width: 0.5}
      - {type: text, box: [4, 3.8, 15, 15], text: "{{ (rules | list).index(id) + 1 }}", size: 28, font: rounded, color: "{{ summary.colour }}", align: center, valign: middle}
      - {type: text, box: [23, 1.6, 96, 12], text: "{{ rule.name }}", markup: true, size: 21, min_size: 16, font: rounded, color: white, valign: bottom}
      - {type: text, box: [23, 14.2, 96, 6.2], text: "{{ summary.goal }}", markup: true, size: 11, font: rounded, color: white, valign: bottom}
      - {type: rect, box: [118, 2, 66, 18.6], radius: 3.6, fill: white, if: ink == 'color'}
      - {type: image, box: [125.3, 3.6, 8.4, 8.4], src: art/players}
      - type: part
        template: label
        at: [129.5, 15.6]
        let: {room: 17, text: {ja: "{{ '｜2人《ふたり》' if players == 2 else players ~ '人《にん》' }}", en: "{{ players }} players"}}
      - {type: image, repeat: "{{ summary.mascots }}", step: [21, 0], box: [141, 2.4, 20, 17.8], src: "art/{{ item }}"}
      - type: text
        box: [0.5, 23.6, 100, 6.2]
        text:
          ja: "使《つか》うカード：{{ total }}枚《まい》（{{ rule.packs }}セット）"
          en: "You need {{ total }} cards, from {{ rule.packs }} pack{{ 's' if rule.packs > 1 else '' }}"
        markup: true
        size: 11
        bold: true
        font: "{{ theme.document.heading_font }}"
        color: "{{ theme.document.accent }}"
        valign: bottom
      - {type: text, box: [100, 23.6, 85.5, 6], text: {ja: "[[ours]]は、この版《はん》で決《き》めたルールのしるし", en: "[[ours]] marks a ruling of this edition."}, markup: true, size: 9, color: "{{ theme.document.color }}", align: right, valign: bottom}
      - type: group
        repeat: "{{ ids + by_tag }}"
        let:
          listed: "{{ item is string }}"
        at: ["{{ left + pitch * loop.index0 }}", 31.3]
        elements:
          - {type: card, id: "{{ item if listed else tagged[item.tag][0].id }}", box: [0, 0, "{{ w }}", "{{ h }}"]}
          - type: part
            template: label
            at: ["{{ w / 2 }}", "{{ h + 2.4 }}"]
            let:
              room: "{{ w }}"
              copies: "{% for use in rule.uses if listed and item in use.cards | map(attribute='id') %}{{ use.amount }}{% else %}{{ item.amount }}{% endfor %}"
              text: {ja: "{{ copies }}枚《まい》", en: "×{{ copies }}"}
