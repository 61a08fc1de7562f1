# id, count and tags are cardgen's. The other fields are ours: templates/front.yaml reads them as card.name and so on.
# id、count、tags 以外の項目は自由に作れます。templates/front.yaml から card.name のように使います。
# A card's picture is the file in art/ that is named after its id.
# 絵は、art/ にある id と同じ名前のファイルです。
- id: strawberry
  count: 8
  tags: [food]
  name: {en: Strawberry, ja: いちご}
  points: 1
  colour: "#fbd5d0"

- id: rice-ball
  count: 6
  tags: [food]
  name: {en: Rice ball, ja: おにぎり}
  points: 2
  colour: "#cfe8c4"

- id: sandwich
  count: 5
  tags: [food]
  name: {en: Sandwich, ja: サンドイッチ}
  points: 3
  colour: "#c9e4f2"

- id: cake
  count: 2
  tags: [food]
  name: {en: Party cake, ja: お祝《いわ》いケーキ}
  points: 5
  colour: "#e3d3f0"

- id: crow
  count: 6
  tags: [thief]
  name: {en: Crow, ja: カラス}
  text: {en: Caw! No food this turn., ja: めくった食《た》べ物《もの》は、なし！}
  colour: "#f8d36b"
