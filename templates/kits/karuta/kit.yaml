name: {en: Karuta, ja: かるた}
about: {en: "Vertical reading cards, and picture cards to grab", ja: たて書きの読み札と、絵札}
columns:
  - {field: verse, prose: true, name: {en: verse, ja: 読み札の文}, needed: true,
     headers: [text, sentence, 読み札, よみふだ, 文, 句, 文章, 本文, ことわざ, 上の句, 中の句, 下の句]}
  - {field: kana, name: {en: first kana, ja: 頭文字}, initial_of: verse, looks: "[ぁ-ゖァ-ヺA-Za-z][ゃゅょャュョ]?",
     headers: [initial, letter, 頭文字, かしらもじ, 文字, かな, 字]}
  - {field: reading, name: {en: reading, ja: ふりがな}, reads: verse, looks: '[ぁ-ゖァ-ヺー、。!?・「」\s]+',
     headers: [furigana, ふりがな, フリガナ, 読み, よみ, 読み方, よみがな]}
  - {field: picture, name: {en: picture, ja: 画像}, picture: matched, initial_of: verse, headers: [image, 画像, 絵, 絵札, 写真, イラスト]}
# A verse may have a column for each of its lines.
orders: [[verse, verse, verse]]
fronts: [reading, picture]
sizes:
  - {id: medium, size: 63x88mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 44x63mm, name: {en: Small, ja: 小}}
  - {id: large, size: 130x190mm, name: {en: Large, ja: 大}}
  - {id: a4, size: 190x277mm, name: {en: "A4, for the hall", ja: A4（ジャンボかるた）}}
values: {font: textbook, figures: textbook, ink: "#2c2622", paper: "#fffaf0"}
