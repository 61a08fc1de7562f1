format: 2
id: negaimashite
title: {ja: ねがいましては!!, en: Negaimashite wa!!}
card_size: poker
total: 40
front: front
back: number-back
cards: cards.yaml
rules: rules.yaml
themes: themes.yaml
values: values.yaml
pack_mark: [53.6, 9]
require_furigana: true
simulator: negaimashite
documents:
  - id: rulebook
    # It is the footer, so a rule that is handed out alone still credits the designers.
    title:
      ja: ねがいましては!!（非公式版《ひこうしきばん》）　ルール：らてぃす　カードデザイン：あまおち総統《そうとう》
      en: Negaimashite wa!! (unofficial). Rules by Ratisu; original card design by Amaochi Soto
    source: {ja: rulebook.ja.md, en: rulebook.en.md}
    margin: 12
    min_paper: b5
  - id: golf-scorecard
    title: {ja: ねがいましては!!　スコアカード, en: Negaimashite wa!! Golf scorecards}
    source: {ja: golf-scorecard.md, en: golf-scorecard.md}
    margin: 10
    min_paper: b5
    footer: false
  - id: score-slips
    title: {ja: ねがいましては!!　スコアシート, en: Negaimashite wa!! Score slips}
    source: {ja: score-slips.md, en: score-slips.md}
    margin: 10
    min_paper: b5
    footer: false
  - id: lessons
    title:
      ja: ねがいましては!!（非公式版）　授業案　ルール：らてぃす　カードデザイン：あまおち総統
      en: Negaimashite wa!! (unofficial) lessons. Rules by Ratisu; original card design by Amaochi Soto
    source: {ja: lessons.ja.md, en: lessons.en.md}
    teacher: true
    size: 11
    columns: 1
    margin: 12
    min_paper: b5
