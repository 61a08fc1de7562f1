name: {en: Name cards, ja: 名前カード}
about: {en: "Name cards or desk tents, with furigana", ja: ふりがなつきの名札や、机に立てる名札}
private: true
columns:
  - {field: name, name: {en: name, ja: 名前}, needed: true, headings: [name, family name, given name, boys or girls],
     joins: [family name, given name],
     # No sign that sets words off, no date and no phone number.
     looks: '(?!.*([@:;,、\t※【]|\s[-–—]\s|\d/\d+/\d|(\d\W?){5})).+'}
  - {field: reading, name: {en: reading, ja: ふりがな}, reads: [name], headings: [reading],
     looks: '[ぁ-ゖァ-ヺー・=\s]+', must_look: true}
  - {field: number, name: {en: number, ja: 番号}, headings: [number], looks: '\d{1,4}(番|\.0)?|\D{1,3}', must_look: true}
  - {field: group, name: {en: class or group, ja: 組・班}, headings: [class], joins: [class],
     units: {学年: 年, 年: 年, 組: 組, クラス: 組, 学級: 組, 班: 班}}
orders: [[name], [number, name]]
fronts: [card]
sizes:
  - {id: medium, size: 91x55mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 63x32mm, name: {en: Small, ja: 小}}
  - {id: large, size: 190x65mm, name: {en: Large, ja: 大}}
  - {id: a4, size: 277x190mm, name: {en: "A4, for the board", ja: A4（黒板用）}}
  - {id: tent, size: 190x130mm, fronts: [tent], name: {en: Desk tent, ja: 机に立てる名札（二つ折り）},
     notes: [{en: "Cut each one out, and fold it on its dashed line.", ja: 切りぬいてから、まん中の線で山折りにして立てます。}]}
values: {font: textbook, group_size: 0, ink: "#2c2622", paper: "#fff8e7"}
