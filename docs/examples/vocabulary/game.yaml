format: 2
id: vocabulary
title: First Japanese words
card_size: business # 91×55 mm
front: word
back: meaning
cards: words.csv
require_furigana: true
values:
  topics:
    nature: {strong: "#2f7d5b", pale: "#e2f1df"}
    sky: {strong: "#33659e", pale: "#deecf8"}
    home: {strong: "#b8492f", pale: "#fce8d8"}
