# A template with a size is a figure. The rulebook draws this one with figure('title').
# size のあるテンプレートは図になります。説明書から figure('title') で呼び出します。
size: [180, 49]
let:
  players: "{{ rules.picnic.players }}"
elements:
  - {type: rect, box: [0.5, 0.5, 179, 45], radius: 5, fill: "{{ theme.paper }}", stroke: "{{ theme.cloth }}", stroke_width: 0.8}
  - {type: image, box: [7, 5, 36, 36], src: art/basket}
  - {type: image, box: [138, 5, 36, 36], src: art/crow}
  - type: text
    box: [46, 6, 88, 22]
    text: "{{ game.title }}"
    markup: true
    font: rounded
    size: 42
    min_size: 14
    color: "{{ theme.cloth }}"
    align: center
    valign: middle
  - type: text
    box: [46, 29, 88, 10]
    text:
      en: "{{ players[0] }}–{{ players[-1] }} players · 10 minutes · age 6+"
      ja: "{{ players[0] }}〜{{ players[-1] }}人《にん》 ／ 10分《ぷん》 ／ 6歳《さい》から"
    markup: true
    bold: true
    size: 11
    min_size: 8
    color: "{{ theme.ink }}"
    align: center
    valign: middle
