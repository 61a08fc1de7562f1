format: 1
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
