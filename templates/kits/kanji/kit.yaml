name: {en: Kanji cards, ja: 漢字カード}
about: {en: "One character, with readings and an example behind", ja: おもてに漢字、うらに読みと使い方}
columns:
  - {field: kanji, name: {en: kanji, ja: 漢字}, needed: true, bare: reading, headings: [kanji, question], likely: [word]}
  - {field: reading, name: {en: reading, ja: 読み}, back: true, headings: [reading], looks: &kana '[ぁ-ゖァ-ヺー\W]+'}
  - {field: onyomi, name: {en: on reading, ja: 音読み}, back: true, headings: ["on"], looks: *kana}
  - {field: kunyomi, name: {en: kun reading, ja: 訓読み}, back: true, headings: [kun], looks: *kana}
  - {field: meaning, name: {en: meaning, ja: 意味}, back: true, headings: [meaning, english], looks: '[ -~]*[A-Za-z][ -~]*'}
  - {field: strokes, name: {en: strokes, ja: 画数}, back: true, headings: [strokes], looks: '\d\d?画?'}
  - {field: radical, name: {en: radical, ja: 部首}, back: true, headings: [radical]}
  - {field: example, name: {en: example, ja: 使い方}, back: true, headings: [example], likely: [word], looks: '(?=..).*[一-鿿].*'}
orders: [[kanji], [kanji, reading], [kanji, reading, example], [kanji, onyomi, kunyomi], [kanji, onyomi, kunyomi, example]]
hole: true
fronts: [front]
sizes:
  - {id: medium, size: 63x88mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 44x63mm, name: {en: Small, ja: 小}}
  - {id: large, size: 130x190mm, name: {en: Large, ja: 大}}
  - {id: a4, size: 190x277mm, name: {en: "A4, for the board", ja: A4（黒板用）}}
values: {font: textbook, group_size: 1, ink: "#2c2622", paper: "#fff8e7"}
