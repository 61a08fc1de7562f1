name: {en: Karuta, ja: かるた}
about: {en: "Vertical reading cards, and picture cards to grab", ja: たて書きの読み札と、絵札}
columns:
  - {field: verse, prose: true, name: {en: verse, ja: 読み札の文}, needed: true, headings: [verse, example], joins: [verse],
     likely: [word, question]}
  - {field: ending, name: {en: "verse's end, also to grab", ja: 下の句（取り札にも出す）}, usual: true, continues: verse, headings: [ending],
     joins: [ending]}
  - {field: grab, name: {en: words to grab, ja: 取り札の文}, headings: [grab, answer]}
  - {field: kana, name: {en: first kana, ja: 頭文字}, initial_of: verse, headings: [initial], likely: [reading, kanji],
     looks: "[ぁ-ゖァ-ヺA-Za-z][ゃゅょャュョ]?", must_look: true}
  - {field: reading, name: {en: reading, ja: ふりがな}, reads: [verse], headings: [reading], looks: '[ぁ-ゖァ-ヺー、。!?・「」\s]+'}
  - {field: picture, name: {en: picture, ja: 画像}, picture: matched, initial_of: verse}
orders: [[verse], [verse, kana], [verse, reading], [kana, verse], [kana, verse, reading]]
grab: [ending, grab, kana, picture]
fronts: [reading, picture]
sizes:
  - {id: medium, size: 63x88mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 44x63mm, name: {en: Small, ja: 小}}
  - {id: large, size: 130x190mm, name: {en: Large, ja: 大}}
  - {id: a4, size: 190x277mm, name: {en: "A4, for the hall", ja: A4（ジャンボかるた）}}
values: {font: textbook, group_size: 4, ink: "#2c2622", paper: "#fffaf0"}
