# Three slips to a page, each for one game.
size: ["{{ page.width }}", "{{ page.height }}"]
let:
  zoom: "{{ min(width / 186, height / 268) }}"
  across: "{{ width / zoom }}"
  down: "{{ height / zoom / 3 }}"
  players: "{{ rules.values() | map(attribute='players') | map('last') | max }}"
  column: "{{ (across - 50.4) / players }}"
  places: "{{ values.destinations | select('in', tagged.present | selectattr('count') | map(attribute='destination') | list) | list }}"
  n: "{{ places | length }}"
  row: "{{ (down - 26) / (n + 4) }}"
  text:
    ja: {title: 得点表《とくてんひょう》, name: 名前《なまえ》, all: "{{ n }}つそろうと +{{ values.all_three }}", santa: "サンタとおなじなら\n+1ずつ（マスター）", total: 合計《ごうけい》, cards: 枚数《まいすう》, points: 点《てん》}
    en: {title: Score slip, name: Name, all: "All {{ n }} places +{{ values.all_three }}", santa: "Same place as Santa's\n+1 each (master)", total: Total, cards: Presents, points: Points}
elements:
  - type: group
    scale: "{{ zoom }}"
    elements:
      - type: line
        repeat: [1, 2]
        points: [[0, "{{ item * down }}"], ["{{ across }}", "{{ item * down }}"]]
        stroke: "{{ theme.muted }}"
        stroke_width: 0.2
        dash: [2, 1.5]
      - {type: part, template: score-slip, repeat: 3, at: [0, 3], step: [0, "{{ down }}"]}
