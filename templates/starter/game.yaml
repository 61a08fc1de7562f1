# Change anything here, then run `cardgen build` in this folder.
# 好きなところを書きかえて、このフォルダーで `cardgen build` を実行します。
format: 2
id: picnic
# The first language prints, unless --lang picks another.
# --lang を付けなければ、最初の言語で印刷します。
languages: [en, ja]
title: {en: Picnic!, ja: ピクニック！}
# Also bridge, mini, tarot, square, business, or a size such as 70x70mm. The templates are laid out for poker.
# bridge、mini、tarot、square、business や 70x70mm も使えます。テンプレートは poker 用の配置です。
card_size: poker
# Checked against the counts in cards.yaml.
# cards.yaml の枚数の合計と照らし合わせます。
total: 27
front: front
back: back
cards: cards.yaml
rules: rules.yaml
documents:
  - {id: rulebook, source: {en: rulebook.en.md, ja: rulebook.ja.md}, size: 11}
# Warns of a kanji with no reading. The card names show how to write one.
# ふりがなのない漢字を知らせます。ふりがなは 山札《やまふだ》 のように書きます。
require_furigana: true
# Templates read these as theme.paper and so on. Add a second theme, and pick it with --theme.
# テンプレートから theme.paper のように使います。テーマを足すと --theme で選べます。
themes:
  day:
    paper: "#fff8e7"
    ink: "#4a2c20"
    cloth: "#d9483b"
    document: {accent: "#c23a30", tint: "#fff3d6", heading_font: rounded}
