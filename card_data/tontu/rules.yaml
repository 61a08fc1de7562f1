# Each list is written from the rule, not from the deck, so that checking one against the other can fail.

# Ours: rookie and Tekipaki are reconstructions. The rulebooks mark each of our rulings with a star, or * in English.
- id: rookie
  name: {ja: ルーキールール, en: "Rookie rules"}
  players: 3-6
  handouts: [rulebook-rookie, score-slips, player-aid]
  equipment: {ja: えんぴつ, en: A pencil}
  uses:
    - {tag: material, at_least: players * 7 + 2, hidden: true}
    - {tag: present, at_least: players * 5}
    - {cards: [direction], each: 1}

- id: master-jikkuri
  name: {ja: マスタールール・じっくりモード, en: "Master rules, Jikkuri mode"}
  players: 3-6
  handouts: [rulebook-master, score-slips, player-aid]
  equipment: {ja: えんぴつ, en: A pencil}
  uses:
    - {tag: material, at_least: players * 7 + 2, hidden: true}
    - {tag: present, at_least: players * 5 + 1}
    - {cards: [direction], each: 1}

- id: master-tekipaki
  name: {ja: マスタールール・てきぱきモード, en: "Master rules, Tekipaki mode"}
  players: 3-6
  handouts: [rulebook-master, score-slips, player-aid]
  equipment: {ja: えんぴつ, en: A pencil}
  uses:
    - {tag: material, at_least: players * 7 + 2, hidden: true}
    - {tag: present, at_least: players * 5 + 1}
    - {cards: [direction], each: 1}
