name: {en: Picture cards, ja: 絵カード}
about: {en: "A picture and its word, with English on four lines", ja: 絵とことば。英語は4線つき}
columns:
  - {field: word, name: {en: word, ja: ことば}, needed: true, headings: [word, question], likely: [verse, kanji]}
  - {field: meaning, name: {en: meaning on the back, ja: うらに出す意味}, usual: true, back: true, headings: [meaning, answer]}
  - {field: picture, name: {en: picture, ja: 画像}, picture: matched, stands_for: word}
  - {field: reading, name: {en: reading, ja: ふりがな}, reads: [word, meaning], headings: [reading], looks: '[ぁ-ゖァ-ヺー、。!?・「」\s]+'}
orders: [[word], [word, meaning]]
hole: true
fronts: [front]
sizes:
  - {id: medium, size: 63x88mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 44x63mm, name: {en: Small, ja: 小}}
  - {id: large, size: 130x190mm, name: {en: Large, ja: 大}}
  - {id: a4, size: 190x277mm, name: {en: "A4, for the board", ja: A4（黒板用）}}
values: {font: textbook, group_size: 1, ink: "#3a2a22", paper: "#fff8e7"}
