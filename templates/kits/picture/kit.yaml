name: {en: Picture cards, ja: 絵カード}
about: {en: "A picture and its word, with English on four lines", ja: 絵とことば。英語は4線つき}
columns:
  - {field: word, name: {en: word, ja: ことば}, needed: true, headers: [words, front, 言葉, ことば, おもて]}
  - {field: meaning, name: {en: meaning on the back, ja: うらに出す意味}, back: true, headers: [back, 意味, いみ, うら]}
  - {field: picture, name: {en: picture, ja: 画像}, picture: matched, headers: [image, photo, file, 画像, 絵, 写真, イラスト]}
  - {field: reading, name: {en: reading, ja: ふりがな}, reads: word, headers: [furigana, ふりがな, フリガナ, 読み, よみ, よみがな]}
orders: [[word, meaning]]
fronts: [front]
sizes:
  - {id: medium, size: 63x88mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 44x63mm, name: {en: Small, ja: 小}}
  - {id: large, size: 130x190mm, name: {en: Large, ja: 大}}
  - {id: a4, size: 190x277mm, name: {en: "A4, for the board", ja: A4（黒板用）}}
values: {font: textbook, figures: textbook, ink: "#3a2a22", paper: "#fff8e7"}
