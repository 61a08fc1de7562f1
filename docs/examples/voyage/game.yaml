# Saffron Sails: a whole game, with cards, tokens, tiles, a board, a box and a rulebook.
#
# Most pieces are rows of voyage.xlsx. Edit it in Excel, LibreOffice or Numbers, and save it as .xlsx.
# Qty is the number of copies, and a header such as Coin Cost is card.coin_cost in a template.
# There are no ids: Fair Wind becomes fair-wind, and its picture is art/fair-wind.svg.
format: 2
id: voyage
title: Saffron Sails
languages: [en]
version: "1.0"

decks:
  - id: harbour
    card_size: 2.5x3.5in
    front: harbour
    back: back
    cards: {file: voyage.xlsx, sheets: [Crew, Events]}
  - id: cargo
    card_size: mini
    front: cargo
    back: back
    cards:
      - generate:
          suit: [saffron, chilli, tea, lemon]
          rank: 1..6
  - id: islands
    shape: hexagon
    card_size: 52x45mm
    front: island
    back: uncharted
    cards: {file: voyage.xlsx, sheet: Islands}
  - id: tokens
    shape: circle
    card_size: 1in
    front: coin
    back: coin
    cards: {file: voyage.xlsx, sheets: [Coins, Ships]}
  - {id: chart, shape: board, card_size: 360x260mm, front: chart}
  - {id: box, shape: box, holds: [harbour, cargo], front: box}

rules:
  - id: voyage
    name: The voyage
    players: 2-4
    uses:
      - {deck: chart, each: 1}
      - {tag: ship, at_least: players}
      - {deck: islands, at_least: 12, hidden: islands}
      - {deck: harbour, at_least: players * 3 + 3, hidden: harbour}
      # A hand is four cards, or five with a cook.
      - {deck: cargo, at_least: players * 5, hidden: cargo}
      # Everyone may be one coin short of winning: three crowns and four pennies.
      - {cards: [crown], at_least: players * 3 + 1}
      - {cards: [penny], at_least: players * 4}

documents:
  - {id: rulebook, source: rulebook.md}

values:
  goal: 20
  hand: 4
  # The chart's two rings of spaces, as [column, row] from the middle.
  inner: [[0, -1], [1, -0.5], [1, 0.5], [0, 1], [-1, 0.5], [-1, -0.5]]
  outer: [[0, -2], [1, -1.5], [2, -1], [2, 0], [2, 1], [1, 1.5], [0, 2], [-1, 1.5], [-2, 1], [-2, 0], [-2, -1], [-1, -1.5]]

styles:
  danger: {color: "#b8432f", bold: true}
  keyword: {color: "#1d6570", bold: true}
  flavour: {font: sans, italic: true, color: "#7a5a40"}

glossary:
  Swift: {style: keyword, reminder: "You may sail {} more space each turn."}
  Stow: {style: keyword, reminder: "You may hold {} more cargo card."}

themes:
  default:
    ink: "#4a2c20"
    navy: "#173a4d"
    teal: "#2b7a85"
    aqua: "#7fbfb8"
    foam: "#dcefe4"
    paper: "#fdf6e3"
    sand: "#ecd29a"
    gold: "#eba83a"
    red: "#b8432f"
    goods: {saffron: "#684a82", chilli: "#b8432f", tea: "#3f7249", lemon: "#9a6410"}
    metals:
      copper: "radial-gradient(circle at 35% 30%, #f6c9a0, #c4703c)"
      gold: "radial-gradient(circle at 35% 30%, #fdeeb0, #e39a28)"
    skies:
      day: "linear-gradient(#8fcbc8, #fdf6e3 70%)"
      dawn: "linear-gradient(#f0a868, #fdeeb0 65%)"
      dusk: "linear-gradient(#86659f, #f6b878 65%)"
      night: "linear-gradient(#12283a, #3d7f8f 80%)"
      storm: "linear-gradient(#27333f, #5f7f88 80%)"
    document: {accent: "#1d6570", tint: "#fbf1d9", color: "#33241c", font: sans, heading_font: rounded}
