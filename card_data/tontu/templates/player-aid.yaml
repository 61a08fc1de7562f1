# One page, drawn for A4 and scaled to other papers.
size: ["{{ min(page.width, page.height * 186 / 272) }}", "{{ min(page.height, page.width * 272 / 186) }}"]
let:
  materials: "{{ tagged.material | map(attribute='id') | list }}"
  of_kind: "{{ dict(tagged.present | selectattr('count') | groupby('kind', case_sensitive=true)) }}"
  # Each kind once for each recipe that it has.
  kinds: >-
    {% set seen = namespace(keys=[]) %}
    {% for toy in tagged.present if toy.count and [toy.kind, toy.recipe | default([])] not in seen.keys %}
    {% set seen.keys = seen.keys + [[toy.kind, toy.recipe | default([])]] %}{{ toy.id }},
    {% endfor %}
  rows: "{{ max(7, (kinds | names | length + 2) // 3) }}"
  text:
    ja:
      title: 早見表《はやみひょう》
      turn: 5枚《まい》ずつ配《くば》って、くり返《かえ》す
      steps:
        - [出《だ》す, 手札《てふだ》を1枚《まい》、作業机《さぎょうづくえ》に出《だ》す]
        - [指《ゆび》さす, リクエストか素材《そざい》の1枚《まい》を指《ゆび》さす]
        - [ならべる, 空《あ》いた置《お》き場《ば》にカードを足《た》す]
        - [わたす, 1枚《まい》と残《のこ》りを、となりへわたす]
      last: 手札《てふだ》が1枚《まい》になったらすてて、ラウンドは終《お》わり。[[ours]]回転方向《かいてんほうこう》カードをうら返《がえ》す。
      stand_ins: 素材《そざい》のかわり
      ritual: 同《おな》じリクエストを指《ゆび》さしたら
      modes:
        - [ルーキー, "[[ours]]じゃんけんで勝《か》った人《ひと》が作《つく》る"]
        - [じっくり, レシピの素材《そざい》が多《おお》い人《ひと》が作《つく》る。2番目《ばんめ》の人《ひと》の数《かず》より1枚《まい》多《おお》くすてる]
        - [てきぱき, "[[ours]]先《さき》に指《ゆび》を置《お》いた人《ひと》が作《つく》る"]
      recipes: レシピと配達先《はいたつさき》
      note: "[[ours]]とレシピは、この非公式《ひこうしき》の版《はん》で決《き》めたことです。"
    en:
      title: Player aid
      turn: Deal five each, then repeat
      steps:
        - [Show, Put one card on your workbench]
        - [Point, Pick one request or one material]
        - [Refill, Fill the spaces from their piles]
        - [Pass, "One card one way, the rest the other"]
      last: Down to one card? Discard it to end the round, and turn the direction card over*.
      stand_ins: Stand-ins
      ritual: On the same request?
      modes:
        - [Rookie, "Play rock, paper, scissors*"]
        - [Jikkuri, "The highest bid wins, and discards one more than the next bid"]
        - [Tekipaki, The first finger wins*]
      recipes: Recipes and destinations
      note: '\* A choice made for this unofficial edition, as the recipes are.'
  pictures: [elf, elf-point, letter]
elements:
  - type: group
    scale: "{{ width / 186 }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 185.6, 16], radius: 3, fill: "{{ theme.back }}"}
      - {type: part, template: label, let: {area: [6, 1, 120, 14], words: "{{ game.title }}", pt: 19, tone: "{{ theme.face }}", flush: left}}
      - {type: part, template: label, let: {area: [126, 1, 54, 14], words: "{{ text.title }}", pt: 19, tone: "{{ theme.gold }}", flush: right}}

      - {type: part, template: aid-heading, at: [0, 19], let: {heading: "{{ text.turn }}", length: 186}}
      - type: group
        repeat: text.steps
        at: ["{{ loop.index0 * 47.2 }}", 30]
        elements:
          - {type: rect, box: [0.2, 0, 44, 37], radius: 3, fill: "{{ theme.table }}"}
          - {type: part, template: step, at: [6, 7], scale: 1.5, let: {number: "{{ loop.index }}"}}
          - {type: part, template: label, let: {area: [2, 12, 22, 9], words: "{{ item[0] }}", pt: 14, flush: left}}
          - {type: image, if: not loop.last, box: [22.5, 2, 20.5, 20.5], src: "art/{{ pictures[loop.index0] }}"}
          - {type: card, if: loop.last, box: [23, 2.5, 19, 19], id: direction}
          - {type: text, box: [2.4, 23, 40, 12.6], text: "{{ item[1] }}", markup: true, size: 10, color: "{{ theme.line }}", valign: middle}
      - {type: text, box: [0, 68.5, 186, 7], text: "{{ text.last }}", markup: true, size: 10, color: "{{ theme.line }}", align: center, valign: middle}

      - {type: part, template: aid-heading, at: [0, 78], let: {heading: "{{ text.stand_ins }}", length: 89}}
      - {type: part, template: stand-ins, at: [0, 89.5]}
      - {type: part, template: aid-heading, at: [97, 78], let: {heading: "{{ text.ritual }}", length: 89}}
      - type: group
        repeat: text.modes
        at: [97, "{{ [87, 95.5, 107.5][loop.index0] }}"]
        let: {tall: "{{ 12 if loop.index == 2 else 9 }}"}
        elements:
          - {type: part, template: label, let: {area: [0, 0, 20, "{{ tall }}"], words: "{{ item[0] }}", pt: 10, flush: left}}
          - {type: text, box: [20, 0, 69, "{{ tall }}"], text: "{{ item[1] }}", markup: true, size: 10, color: "{{ theme.line }}", valign: middle}

      - {type: part, template: aid-heading, at: [0, 120], let: {heading: "{{ text.recipes }}", length: 186}}
      - type: part
        template: aid-recipe
        repeat: kinds | names
        at: ["{{ loop.index0 // rows * 62.3 }}", "{{ 131 + loop.index0 % rows * 130.2 / rows }}"]
        scale: "{{ 6.85 / rows }}"
        let: {toy: "{{ cards[item] }}"}
      - {type: text, repeat: ["{{ text.note }}", "{{ values.byline }}"], step: [0, 5.2], box: [0, 261.4, 186, 5.2], text: "{{ item }}", markup: true, size: 8, color: "{{ theme.line }}", align: right, valign: middle}
