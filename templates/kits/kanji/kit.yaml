name: {en: Kanji cards, ja: 漢字カード}
about: {en: "One character, with readings and an example behind", ja: おもてに漢字、うらに読みと使い方}
columns:
  - {field: kanji, name: {en: kanji, ja: 漢字}, needed: true, bare: reading, headers: [character, front, 漢字, かんじ, 字, 文字, 新出漢字]}
  - {field: reading, name: {en: reading, ja: 読み}, back: true, headers: [readings, 読み, よみ, 読み方, よみかた, よみがな, ふりがな]}
  - {field: onyomi, name: {en: on reading, ja: 音読み}, back: true, headers: ["on", 音, 音読み, おんよみ]}
  - {field: kunyomi, name: {en: kun reading, ja: 訓読み}, back: true, headers: [kun, 訓, 訓読み, くんよみ]}
  - {field: example, name: {en: example, ja: 使い方}, back: true,
     headers: [examples, sentence, 例, れい, 例文, 用例, 使い方, つかいかた, 熟語, 言葉, ことば]}
orders: [[kanji, reading], [kanji, reading, example], [kanji, onyomi, kunyomi, example]]
fronts: [front]
sizes:
  - {id: medium, size: 63x88mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 44x63mm, name: {en: Small, ja: 小}}
  - {id: large, size: 130x190mm, name: {en: Large, ja: 大}}
  - {id: a4, size: 190x277mm, name: {en: "A4, for the board", ja: A4（黒板用）}}
values: {font: textbook, figures: textbook, ink: "#2c2622", paper: "#fff8e7"}
