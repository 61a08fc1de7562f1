name: {en: Flash cards, ja: フラッシュカード}
about: {en: "The question on the front, the answer behind", ja: おもてに問題、うらに答え}
columns:
  - {field: question, name: {en: question, ja: 問題}, needed: true, headings: [question], likely: [word, verse, kanji]}
  - {field: answer, name: {en: answer, ja: 答え}, needed: true, back: true, headings: [answer], likely: [meaning, ending]}
  - {field: reading, name: {en: reading, ja: ふりがな}, reads: [question, answer], likely: [reading], looks: '[ぁ-ゖァ-ヺー、。!?・「」\s]+'}
  - {field: picture, name: {en: picture, ja: 画像}, picture: named, stands_for: question}
  - {field: back_picture, name: {en: picture on the back, ja: うらの画像}, picture: named, back: true, stands_for: answer}
  - {field: clock, name: {en: time on a clock face, ja: 時計の絵にする時刻}, time: true, stands_for: question, headings: [time],
     looks: '(0?\d|1[0-2]):[0-5]\d'}
orders: [[clock], [question], [question, answer]]
sums: true
hole: true
fronts: [front]
sizes:
  - {id: medium, size: 91x55mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 63x39mm, name: {en: Small, ja: 小}}
  - {id: large, size: 190x130mm, name: {en: Large, ja: 大}}
  - {id: a4, size: 277x190mm, name: {en: "A4, for the board", ja: A4（黒板用）}}
values: {font: textbook, group_size: 1, ink: "#3a2a22", paper: "#fff8e7"}
