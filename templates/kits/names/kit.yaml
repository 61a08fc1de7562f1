name: {en: Name cards, ja: 名前カード}
about: {en: "Name cards or desk tents, with furigana", ja: ふりがなつきの名札や、机に立てる名札}
columns:
  - {field: number, name: {en: number, ja: 番号}, looks: '\d{1,4}番?', headers: ["no", "#", 番号, 出席番号, 番, ばんごう],
     tally: &tally '(?i)([合総小]?計|男子|女子|total)[\W\d名人]*|.*\d ?[名人]\W*'}
  - {field: group, name: {en: class or group, ja: 組・班}, looks: '.*\d *[年組班].*|.+[組班]|\d+-\w{1,2}|\d[A-Z]|(?i:class|year|grade|room|group) .*',
     headers: [class, team, 組, クラス, 学級, 班, 学年, 年, 年組, 所属], units: {学年: 年, 年: 年, 組: 組, クラス: 組, 学級: 組, 班: 班}}
  - {field: name, name: {en: name, ja: 名前}, needed: true, tally: *tally,
     headers: [names, full name, first name, last name, given name, family name, surname, 名前, なまえ, 氏名, 児童名, 児童氏名, 生徒名, 姓, 名, 名字, 苗字]}
  - {field: reading, name: {en: reading, ja: ふりがな}, reads: name, looks: '[ぁ-ゖァ-ヺー・\s]+',
     headers: [furigana, kana, ふりがな, フリガナ, 読み, よみ, よみがな, かな, カナ, せい, めい, セイ, メイ]}
# A family name and a given name may have a column each.
orders: [[name, name]]
fronts: [card]
sizes:
  - {id: medium, size: 91x55mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 63x32mm, name: {en: Small, ja: 小}}
  - {id: large, size: 190x65mm, name: {en: Large, ja: 大}}
  - {id: a4, size: 277x190mm, name: {en: "A4, for the board", ja: A4（黒板用）}}
  - {id: tent, size: 190x130mm, fronts: [tent], name: {en: Desk tent, ja: 机に立てる名札（二つ折り）},
     notes: [{en: "Cut each one out, and fold it on its dashed line.", ja: 切りぬいてから、まん中の線で山折りにして立てます。}]}
values: {font: textbook, figures: textbook, ink: "#2c2622", paper: "#fff8e7"}
