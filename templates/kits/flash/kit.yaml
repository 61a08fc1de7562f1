name: {en: Flash cards, ja: フラッシュカード}
about: {en: "The question on the front, the answer behind", ja: おもてに問題、うらに答え}
columns:
  - {field: question, name: {en: question, ja: 問題}, needed: true, links: '[-+−×÷*/x]',
     headers: [front, q, questions, 問題, もんだい, 問い, 問, 質問, おもて, 表, 表面]}
  - {field: answer, name: {en: answer, ja: 答え}, needed: true, back: true, headers: [back, a, answers, 答え, こたえ, 答, 解答, 正解, うら, 裏, 裏面]}
  - {field: picture, name: {en: picture, ja: 画像}, picture: named, headers: [image, 画像, 絵, 写真]}
orders: [[question, answer]]
fronts: [front]
sizes:
  - {id: medium, size: 91x55mm, name: {en: Medium, ja: 中}}
  - {id: small, size: 63x39mm, name: {en: Small, ja: 小}}
  - {id: large, size: 190x130mm, name: {en: Large, ja: 大}}
  - {id: a4, size: 277x190mm, name: {en: "A4, for the board", ja: A4（黒板用）}}
values: {font: textbook, figures: rounded, ink: "#3a2a22", paper: "#fff8e7"}
