name: {en: Bingo, ja: ビンゴ}
about: {en: "A different sheet for each pupil, and the caller's cards", ja: 一人ずつちがうシートと、読み上げカード}
columns:
  - {field: question, name: {en: words to call, ja: 読み上げる問題}, needed: true, headings: [question], likely: [word, verse, kanji]}
  - {field: answer, name: {en: answer on the sheets, ja: シートに出す答え}, usual: true, headings: [answer], likely: [meaning, ending]}
  - {field: reading, name: {en: reading, ja: ふりがな}, reads: [question, answer], likely: [reading], looks: '[ぁ-ゖァ-ヺー、。!?・「」\s]+'}
  - {field: picture, name: {en: picture, ja: 画像}, picture: named}
orders: [[question], [question, answer]]
sums: true
sheets: true
fronts: [caller]
sizes:
  - {id: medium, size: 138x190mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 95x135mm, name: {en: Small, ja: 小}}
  - {id: large, size: 190x277mm, name: {en: Large, ja: 大}}
values:
  font: textbook
  group_size: 0
  ink: "#3a2a22"
  paper: "#fff8e7"
  labels: {cards: {en: pupils' sheets, ja: 子どものシート}, caller: {en: caller's cards, ja: 読み上げカード}}
