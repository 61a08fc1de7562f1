name: {en: Pairs and lots, ja: ペアカード・くじ}
about: {en: "Cards to match, or lots to draw, all with one back", ja: 神経衰弱やくじに。うらは全部同じ}
columns:
  - {field: word, name: {en: word, ja: ことば}, needed: true, headings: [question], likely: [word, verse, kanji]}
  - {field: match, name: {en: match, ja: ペアの相手}, usual: true, headings: [answer], likely: [meaning, ending]}
  - {field: reading, name: {en: reading, ja: ふりがな}, reads: [word, match], likely: [reading], looks: '[ぁ-ゖァ-ヺー、。!?・「」\s]+'}
  - {field: picture, name: {en: picture, ja: 画像}, picture: named, stands_for: word}
  - {field: clock, name: {en: time on a clock face, ja: 時計の絵にする時刻}, time: true, stands_for: word, headings: [time],
     looks: '(0?\d|1[0-2]):[0-5]\d'}
orders: [[clock], [word], [word, match]]
sums: true
fronts: [word, match]
only_with: {match: [match, picture, clock]}
back: back
sizes:
  - {id: medium, size: 63x63mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 47x47mm, name: {en: Small, ja: 小}}
  - {id: large, size: 95x95mm, name: {en: Large, ja: 大}}
  - {id: a4, size: 190x190mm, name: {en: "A4, for the board", ja: A4（黒板用）}}
values: {font: textbook, group_size: 4, ink: "#3a2a22", paper: "#fff8e7"}
