format: 2
id: tontu
title: {ja: プレゼント工房《こうぼう》のトントゥさん, en: Workshop Tonttu}
card_size: square # Ours.
total: 121
front: material
back: material-back
cards: cards.yaml
rules: rules.yaml
references:
  - {field: recipe, tag: material}
require_furigana: true
simulator: tontu
pack_mark: [8.5, 56]
themes: themes.yaml
values: values.yaml
documents:
  - {id: rulebook-rookie, source: {ja: documents/rookie.ja.md, en: documents/rookie.en.md}, margin: 12, min_paper: b5}
  - {id: rulebook-master, source: {ja: documents/master.ja.md, en: documents/master.en.md}, margin: 12, min_paper: b5}
  - {id: score-slips, source: documents/score-slips.md, margin: 12, min_paper: b5, footer: false}
  - {id: player-aid, source: documents/player-aid.md, margin: 12, min_paper: b5, footer: false}
  - id: lessons
    title:
      ja: プレゼント工房のトントゥさん（非公式の版）　授業案　原作：Sayaka・Takahiro
      en: Workshop Tonttu (unofficial) lessons. Original game by Sayaka and Takahiro
    source: {ja: documents/lessons.ja.md, en: documents/lessons.en.md}
    teacher: true
    size: 11
    columns: 1
    margin: 12
    min_paper: b5
