format: 2
id: trading
title: Nightwild
card_size: poker
front: creature
back: back
values:
  rarities:
    common: {label: Common, metal: "#c08a5c", gems: 1}
    rare: {label: Rare, metal: "#c5d8e8", gems: 2}
    mythic: {label: Mythic, metal: "#f5c542", gems: 3}
cards:
  - id: fox
    name: Dusk Fox
    count: 3
    rarity: common
    element: flame
    cost: 1
    power: 2
    text: "**Swift.** Pay [[flame]] to return the Fox to your hand."
    flavour: Gone before the first star.
  - id: owl
    name: Moss Owl
    count: 3
    rarity: common
    element: leaf
    cost: 2
    power: 3
    text: "**Watchful.** When a rival draws a card, gain [[leaf]]."
    flavour: She has heard it all before.
  - id: whale
    name: Star Whale
    count: 2
    rarity: rare
    element: drop
    cost: 3
    power: 6
    text: "**High tide.** Pay [[drop]][[drop]] to put out every [[flame]] in play."
    flavour: Sailors steer by its back.
  - id: phoenix
    name: Phoenix
    rarity: mythic
    element: flame
    cost: 4
    power: 8
    text: "**Reborn.** When it falls, pay [[flame]][[leaf]] to play it again."
    flavour: Every ash is an egg.
