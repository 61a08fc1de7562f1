format: 1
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
