format: 1
id: negaimashite
title: {ja: ねがいましては!!, en: Negaimashite wa!!}
card_size: poker
total: 40
front: front
back: back
cards: cards.yaml
rules: rules.yaml
require_furigana: true
simulator: negaimashite
