minutes: 20
age: 9
all_three: 2 # Points for having every destination.

classes:
  base: {ja: ベース素材《そざい》, en: Base}
  sub: {ja: サブ素材《そざい》, en: Sub}
  stand-in: {ja: サブのかわり, en: Stand-in}

destinations:
  forest: {name: {ja: 森《もり》, en: Forest}, child: child-3}
  town: {name: {ja: 町《まち》, en: Town}, child: child-1}
  harbour: {name: {ja: 港《みなと》, en: Harbour}, child: child-2}

one: {ja: 1枚《まい》, en: One}
rest: {ja: 残《のこ》り, en: Rest}

credits:
  ja: >-
    原作《げんさく》のデザインは Sayaka と Takahiro、絵《え》はゴハンズ（須峰《すみね》ちえ）、発行《はっこう》はこげこげ堂本舗《どうほんぽ》です。これは非公式《ひこうしき》の版《はん》です。文《ぶん》と絵《え》は、新《あたら》しく作《つく》りました。本物《ほんもの》のルールは、公式《こうしき》の説明書《せつめいしょ》で読《よ》んでください。
  en: >-
    The original game was designed by Sayaka and Takahiro, illustrated by Gohanzu (Chie Sumine) and published by Kogekogedo Honpo.
    This edition is unofficial, with its own words and pictures. For the real rules, read the official rulebooks.

# On the score slips and the player aid.
byline:
  ja: 非公式《ひこうしき》の版《はん》　原作《げんさく》：Sayaka・Takahiro　原作《げんさく》の絵《え》：ゴハンズ（須峰《すみね》ちえ）
  en: Unofficial edition. Designed by Sayaka and Takahiro; original art by Gohanzu (Chie Sumine).

# The players in the examples.
elves:
  red: {name: {ja: アカ, en: Red}, art: elf-face}
  blue: {name: {ja: アオ, en: Blue}, art: elf-blue}
  green: {name: {ja: ミドリ, en: Green}, art: elf-green}

# Figures draw these, and the text quotes them. Bids, discards and points are worked out from the cards.
# A contest that no longer fits the cards is left out, with a warning.
examples:
  # In a contest, `uses` are the cards that pay (rookie) or that count (master), and `spare` the rest of the workbench.
  janken:
    request: robot-forest
    winner: red
    players:
      red: {uses: [tin, sugar], spare: [wood]}
      blue: {uses: [cloth, cloth, cloth, paint], spare: []}
      green: {uses: [], spare: [paint, chocolate]}
  # The first player wins, and discards from the start of `uses`. The third pays for the base with the three `spare` cards.
  bidding:
    request: train-town
    players:
      red: {uses: [wood, paint, wheel, wood, wheel, sugar], spare: [cloth]}
      blue: {uses: [wood, paint, paint, chocolate], spare: [string]}
      green: {uses: [paint, wheel], spare: [tin, tin, tin]}
  score:
    presents: [duck-forest, teddy-forest, robot-forest, guitar-town, racecar-town, kite-harbour]
    santa: ball-town

# For the contents on a class set's boxes.
tag_names:
  material: {ja: 素材《そざい》, en: Materials}
  direction: {ja: 回転方向《かいてんほうこう》, en: Direction}
  present: {ja: プレゼント, en: Presents}

# What the page calls each tag, nameless card and document.
labels:
  material: {ja: 素材, en: Materials}
  base: {ja: ベース素材, en: Base materials}
  sub: {ja: サブ素材, en: Sub materials}
  stand-in: {ja: サブのかわり, en: Stand-ins}
  present: {ja: プレゼント, en: Presents}
  direction: {ja: 回転方向カード, en: Direction card}
  rulebook-rookie: {ja: ルーキールールの説明書, en: Rookie rulebook}
  rulebook-master: {ja: マスタールールの説明書, en: Master rulebook}
  score-slips: {ja: 得点表, en: Score slips}
  player-aid: {ja: 早見表, en: Player aid}
  lessons: {ja: 授業案, en: Lesson plans}
