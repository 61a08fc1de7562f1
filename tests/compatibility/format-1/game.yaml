# A game as saved in format 1, using each of its keys. Never edit this folder: later versions must open it as it is.
format: 1
id: saved
title: {ja: 月《つき》と星《ほし》, en: Moon and stars}
card_size: 55x75mm
total: 6
front: front
back: plain-back
cards: cards.csv
languages: [ja, en]
require_furigana: true
pack_mark: [46, 69]
references: [{field: needs, tag: sky}]
fonts: {}
themes:
  day: {paper: "#fff8e7", text: "#333333", document: {accent: teal, tint: "#eef8f8", color: black, font: gothic, heading_font: rounded}}
  night: {paper: "#1f3a5f", text: white}
  mono: {text: black}
values:
  hand: [moon, star]
documents:
  - {id: book, source: {ja: book.md, en: book.md}, title: Book, size: 11, margin: 15, columns: 2, landscape: false, footer: true}
rules:
  - id: duel
    name: {ja: たいけつ, en: Duel}
    players: 2-3
    packs: 1
    handouts: [book/play]
    short_group: {players: 1, ruling: {ja: ひとりであそぶ。, en: Play alone.}}
    uses:
      - {tag: sky, at_least: players + 1, hidden: pile}
      - {cards: [key], each: "{{ 1 }}"}
