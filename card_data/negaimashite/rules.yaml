# Each list is written from the rule, not from the deck, so that checking one against the other can fail.
# These four rules play every copy of the cards that they list (see `plays` in values.yaml), so a list is their least.

- id: negaimashite
  name: {ja: ねがいましては, en: Negaimashite wa}
  players: 2
  handouts: [rulebook/negaimashite, score-slips/negaimashite, worksheet/referee]
  equipment:
    ja: サイコロ（10面《めん》がおすすめ）、3分《ぷん》のタイマー、えんぴつ
    en: A die (ten-sided is best), a 3-minute timer and a pencil
  # Ours.
  large_group:
    players: 3
    ruling:
      ja: 1回《かい》ごとに交代《こうたい》で、｜1人《ひとり》がしんぱんをします。
      en: Each is the referee for one round, and plays the other two.
  subsets:
    - {id: year-2, name: {ja: 2年生用《ねんせいよう》（＋と−だけ）, en: Year 2 (+ and − only)}, only: [number, plus, minus]}
  uses:
    - {cards: [n0, n2, n3, n4, n5, n6, n7, n8], each: players, hidden: numbers}
    - {cards: [n1, n9], each: players * 2, hidden: numbers}
    - {cards: [plus, minus], each: players * 2}
    - {cards: [times], each: players, optional: true}
    - {cards: [divide], each: players, optional: true}
    - {tag: open, at_least: players, optional: true}
    - {tag: close, at_least: players, optional: true}

- id: twenty-one
  name: {ja: トゥエンティーワン, en: Twenty-one}
  players: 2
  handouts: [rulebook/twenty-one, score-slips/twenty-one]
  equipment: {ja: えんぴつ, en: A pencil}
  # Ours.
  large_group:
    players: 3
    ruling:
      ja: 3人《にん》ともあそびます。カードは、左《ひだり》どなりの人《ひと》にわたします。
      en: All three play, and each gives to the player on their left.
  uses:
    - {cards: [n0, n2, n3, n4, n5, n6, n7, n8], each: 2, hidden: numbers}
    - {cards: [n1, n9], each: 4, hidden: numbers}

- id: magic-circle
  name: {ja: 10の倍数《ばいすう》の魔法陣《まほうじん》, en: The magic circle of tens}
  players: 2
  handouts: [rulebook/magic-circle, score-slips/magic-circle]
  equipment: {ja: えんぴつ, en: A pencil}
  # Ours.
  large_group:
    players: 3
    ruling:
      ja: 3人《にん》で力《ちから》を合《あ》わせます。番《ばん》は、左《ひだり》どなりへ回《まわ》します。
      en: All three play together, and the turn passes to the left.
  uses:
    - {cards: [n0, n2, n3, n4, n5, n6, n7, n8], each: 2, hidden: numbers}
    - {cards: [n1, n9], each: 4, hidden: numbers}
    - {cards: [plus, minus], each: 4, hidden: operators}
    - {cards: [times, divide], each: 2, hidden: operators}

- id: golf
  name: {ja: 目指《めざ》せプロゴルファー, en: Go for pro golf}
  players: 4
  packs: 2
  handouts: [rulebook/golf, golf-scorecard/short, golf-scorecard/nine, golf-scorecard/strokes]
  equipment: {ja: えんぴつ, en: A pencil}
  # Ours.
  short_group:
    players: 2
    ruling:
      ja: ペアのいない人《ひと》が、ゴルファーとキャディーの両方《りょうほう》をします。
      en: A player without a partner is both golfer and caddie.
  uses:
    - {cards: [n0, n2, n3, n4, n5, n6, n7, n8], each: 4, hidden: numbers}
    - {cards: [n1, n9], each: 8, hidden: numbers}
    - {cards: [plus, minus], each: 8}
    - {cards: [times], each: 4}
