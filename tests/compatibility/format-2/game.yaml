# A game as saved in format 2, using each key that format 1 lacks. Never edit this folder: later versions must open it as it is.
# The tests lay the bundled Fira Sans into fonts/.
format: 2
id: kept
title: {en: Harbour, ja: みなと}
version: "1.0"
total: 14
back: plain-back
allow: [blank]
fonts:
  body: {regular: fonts/Regular.ttf, bold: fonts/Bold.ttf, italic: fonts/Italic.ttf, bold_italic: fonts/BoldItalic.ttf, index: 0, bold_index: 0, weight: 400}
styles:
  hot: {color: "#b03a2e", size: 90%, font: body, weight: 700, italic: true}
  calm: {size: 8, bold: false}
glossary:
  Swift: Acts first.
  Armour: {text: {en: Armour, ja: よろい}, style: hot, reminder: "Stop {} hits.", reminder_style: calm}
decks:
  - id: crew
    card_size: 2.5x3.5in
    front: crew
    total: 4
    cards: {file: game.xlsx, sheets: [Crew, Guests], columns: {name: Card Title}, header_row: 2}
  - {id: verses, shape: card, card_size: mini, front: verse, cards: verses.csv}
  - id: coins
    shape: circle
    card_size: 25mm
    front: token
    back: token
    cards:
      - generate:
          metal: [{metal: gold, tags: [rich]}, tin]
          worth: 1..3
  - {id: tiles, shape: hexagon, card_size: 40x40mm, front: token, back: token, cards: {file: game.xlsx, sheet: Tiles}}
  - {id: sea, shape: board, card_size: 300x200mm, front: sea, back: sea}
  - {id: box, shape: box, holds: [crew], front: box}
documents:
  - {id: book, source: book.md, min_paper: b5}
rules:
  - id: voyage
    players: 2-3
    equipment: One die
    large_group: {players: 4, ruling: Share a coin.}
    subsets: [{id: short, name: Short, only: [rich, cook]}]
    uses:
      - {deck: coins, at_least: players}
      - {deck: verses, each: 1, optional: true}
