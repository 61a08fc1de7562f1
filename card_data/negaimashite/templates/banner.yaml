# The head of a rule's first page: its name and aim, then the cards that its `uses` list asks for.
let:
  k: "{{ max(1, page.width / 186) }}"
  rule: "{{ rules[id] }}"
  number: "{{ (rules | list).index(id) + 1 }}"
  summary: "{{ values.summaries.get(id, {}) }}"
  colour: "{{ summary.get('colour', ['#1f7a86', '#a3560f', '#b03a78'][number % 3]) }}"
  plays: "{{ summary.get('plays') }}"
  listed: "{{ rule.uses | map(attribute='cards') | sum(start=[]) | map(attribute='id') | list }}"
  held: "{{ cards.values() | selectattr('id', 'in', listed) | selectattr('count') | list }}"
  signed: "{{ held | selectattr('sign', 'defined') | list }}"
  # Cards with one `sign`, as brackets have, are one kind.
  kinds: "{{ held | rejectattr('sign', 'defined') | list + signed | unique(attribute='sign') | list }}"
  # Of each kind. Where the list asks for `at_least` so many of several cards, all of them are played.
  counted: >-
    {% for kind in kinds %}
      {% set alike = signed | selectattr('sign', 'eq', kind.sign) if kind.sign is defined else [kind] %}
      {% if plays %}
        {% set all = alike | sum(attribute='count') * rule.packs %}
        {{ all - all % 2 if kind.tags | select('in', plays.halved) | list else all }},
      {% else %}
        {% set n = namespace(copies=0) %}
        {% for one in alike %}
          {% set asked = namespace(copies=0) %}
          {% for use in rule.uses if one.id in use.cards | map(attribute='id') %}
            {% set asked.copies = asked.copies + (use.amount if use.each or use.cards | length == 1 else one.count * rule.packs) %}
          {% endfor %}
          {% set n.copies = n.copies + min(asked.copies, one.count * rule.packs) %}
        {% endfor %}
        {{ n.copies }},
      {% endif %}
    {% endfor %}
  copies: "{{ counted | names | map('int') | list }}"
  numbers: "{{ held | selectattr('id', 'in', tagged.number | map(attribute='id')) | list }}"
  hint: "change the rule's cards or players back, or rewrite its text and its `plays` in values.yaml"
  checked: >-
    {% if plays and rule.players != [plays.players] %}
      {{ stop("the text of rule '" ~ id ~ "' is written for " ~ plays.players ~ ' players', hint) }}
    {% elif plays and copies[:numbers | length] | sum < plays.numbers %}
      {{ stop("the text of rule '" ~ id ~ "' needs " ~ plays.numbers ~ ' number cards', hint) }}
    {% elif plays and plays.digits and numbers | rejectattr('value', 'in', range(10)) | list %}
      {{ stop("the text of rule '" ~ id ~ "' is written for the numbers 0 to 9", hint) }}
    {% endif %}
  varies: "{% for use in rule.uses if not plays and use.each and use.amounts.values() | min < use.amount %}yes{% endfor %}"
  rows: "{{ (kinds | length + 19) // 20 }}"
  across: "{{ (kinds | length + rows - 1) // rows }}"
  pitch: "{{ min(13, 186 / across) }}"
  w: "{{ pitch - 1 }}"
  h: "{{ w * 88 / 63 }}"
  left: "{{ (187 - pitch * across) / 2 }}"
  span: "{{ [rule.players[0], rule.players[-1]] | unique | list }}"
size: ["{{ 186 * k }}", "{{ (31.8 + (h + 7) * rows) * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.3, 0.3, 185.4, 22], radius: 5, fill: "{{ colour }}", stroke: "{{ theme.line }}", stroke_width: 0.5}
      - {type: ellipse, box: [4, 3.8, 15, 15], fill: white, stroke: "{{ theme.line }}", stroke_width: 0.5}
      - {type: text, box: [4, 3.8, 15, 15], text: "{{ number }}", size: 28, min_size: 20, font: rounded, color: "{{ colour }}", align: center, valign: middle}
      - {type: text, box: [23, "{{ 1.6 if 'goal' in summary else 4 }}", 94, 12], text: "{{ rule.name }}", markup: true, size: 21, min_size: 11, font: rounded, color: white, valign: bottom}
      - {type: text, if: "'goal' in summary", box: [23, 14.2, 94, 6.2], text: "{{ summary.goal }}", markup: true, size: 11, min_size: 8, font: rounded, color: white, valign: bottom}
      - {type: rect, box: [118, 2, 66, 18.6], radius: 3.6, fill: white, if: ink == 'color'}
      - {type: image, box: [125.3, 3.6, 8.4, 8.4], src: art/players}
      - type: part
        template: label
        at: [129.5, 15.6]
        let: {room: 21, text: {ja: "{{ {1: '｜1人《ひとり》', 2: '｜2人《ふたり》'}.get(span[-1], span[-1] ~ '人《にん》') if span | length == 1 else span | join('〜') ~ '人《にん》' }}", en: "{{ span | join('–') }} player{{ 's' if span[-1] > 1 }}"}}
      - {type: image, repeat: "{{ summary.get('mascots', ['n4', 'n8']) }}", step: [21, 0], box: [141, 2.4, 20, 17.8], src: "art/{{ item }}"}
      - type: text
        box: [0.5, 23.6, 115, 6.2]
        text:
          ja: "使《つか》うカード：{{ copies | sum }}枚《まい》（{{ rule.packs }}セット{{ '・' ~ span[-1] ~ '人《にん》のとき' if varies }}）"
          en: "You need {{ copies | sum }} cards{{ ' for ' ~ span[-1] ~ ' players' if varies }}, from {{ rule.packs }} pack{{ 's' if rule.packs > 1 else '' }}"
        markup: true
        size: 11
        bold: true
        font: "{{ theme.document.heading_font }}"
        color: "{{ theme.document.accent }}"
        valign: bottom
      - {type: text, box: [116, 23.6, 69.5, 6], text: {ja: "[[ours]]は、この版《はん》で決《き》めたルールのしるし", en: "[[ours]] marks a ruling of this edition."}, markup: true, size: 9, color: "{{ theme.document.color }}", align: right, valign: bottom}
      - type: group
        repeat: kinds
        at: ["{{ left + pitch * (loop.index0 % across) }}", "{{ 31.3 + (h + 7) * (loop.index0 // across) }}"]
        let: {n: "{{ copies[loop.index0] }}"}
        elements:
          - {type: card, id: "{{ item.id }}", box: [0, 0, "{{ w }}", "{{ h }}"]}
          - {type: part, template: label, at: ["{{ w / 2 }}", "{{ h + 2.4 }}"], let: {room: "{{ w }}", text: {ja: "{{ n }}枚《まい》", en: "×{{ n }}"}}}
