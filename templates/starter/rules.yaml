# What the rule needs. `cardgen validate` checks it against the cards, at every number of players.
# ルールに必要なカードです。足りているかを `cardgen validate` が人数ごとに確かめます。
- id: picnic
  name: {en: Picnic, ja: ピクニック}
  players: 2-4
  uses:
    # Entries that are hidden in the same pile must have identical backs.
    # hidden が同じカードは一つの山に混ぜるので、裏が同じかどうかも確かめます。
    - {tag: food, at_least: players * 5, hidden: deck}
    - {cards: [crow], each: players + 1, hidden: deck}
