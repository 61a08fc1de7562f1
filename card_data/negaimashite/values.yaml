# The centre line of each big figure, about its own middle. Unlike the 6, the 9 has a straight tail.
strokes:
  "0": M0 -14C-6.5 -14 -9 -7.5 -9 0S-6.5 14 0 14S9 7.5 9 0S6.5 -14 0 -14
  "1": M-5.5 -9.5L2 -14V14
  "2": M-8.5 -7.5C-7.5 -16.5 8.5 -16.5 8.5 -6.5C8.5 0 -2 6 -8.5 14H9.5
  "3": M-8 -9.5C-5 -16.5 8 -15.5 8 -7.5C8 -2.5 3 -0.8 -1.5 -0.8C4 -0.8 9 1.5 9 6.5C9 15.5 -6 16.5 -9 9
  "4": M5 14V-14H3.5L-11 6.5H11
  "5": M7.5 -14H-6L-7.5 -1.5C0 -6.5 9 -3 9 5C9 15 -5 17 -9 9.5
  "6": M5.5 -13.5C-3 -15.5 -9 -7 -9 4.5C-9 17 9 17 9 5C9 -6 -7 -7 -9 4
  "7": M-9 -14H9C3 -6 -1 3 -2 14
  "8": M0 -1C-10.5 -3 -10.5 -14 0 -14S10.5 -3 0 -1C-12 1 -12 14 0 14S12 1 0 -1
  "9": M9 -5.5C9 -17 -9 -17 -9 -5.5C-9 5 8 6 9 -5.5C9 1 4 8 -0.5 14
  ".": M0 12.6A0.6 0.6 0 1 0 0.1 12.6
  "+": M-11 0H11M0 -11V11
  "−": M-11 0H11
  "×": M-8.5 -8.5L8.5 8.5M8.5 -8.5L-8.5 8.5
  "÷": M-11 0H11M0 -9.6A0.6 0.6 0 1 0 0.1 -9.6M0 9.6A0.6 0.6 0 1 1 0.1 9.6
  "(": M3.5 -12.5C-5.5 -6 -5.5 5 3.5 11.5
  ")": M-3.5 -12.5C5.5 -6 5.5 5 -3.5 11.5

# The plate behind each sign. Their shapes tell + from ×, and ( from ), at any angle.
plates:
  "+": M-18 0A18 18 0 1 1 18 0A18 18 0 1 1 -18 0Z
  "−": M-9 -11H9A11 11 0 0 1 9 11H-9A11 11 0 0 1 -9 -11Z
  "×": M-13 -15.5H13Q15.5 -15.5 15.5 -13V13Q15.5 15.5 13 15.5H-13Q-15.5 15.5 -15.5 13V-13Q-15.5 -15.5 -13 -15.5Z
  "÷": M-10 -17H10L19.5 0L10 17H-10L-19.5 0Z
  "(": M-13.5 16V-5.5A13.5 13.5 0 0 1 13.5 -5.5V16Z
  ")": M-13.5 16V-12L0 -19.5L13.5 -12V16Z

words:
  numbers: {ja: すうじ, en: NUMBERS}
  operators: {ja: きごう, en: SYMBOLS}
  pile: {ja: 山札《やまふだ》, en: Pile}
  hand: {ja: 手札《てふだ》, en: Hand}
  name: {ja: 名前《なまえ》, en: Name}
  total: {ja: 合計《ごうけい》, en: Total}
  condition: {ja: コンディション, en: Condition}
  length: {ja: きょり, en: Length}
  honour: {ja: オナー, en: Honour}
  players: [{ja: Aさん, en: Player A}, {ja: Bさん, en: Player B}]

minutes: [10, 30]
age: {ja: 小学《しょうがく》3年生《ねんせい》から, en: Age 8 and up}

# Ours. With only + and −, half of all deals cannot be solved with all four numbers.
leave_numbers_if_only_plus_minus: true

# The instruction backs, and the banner of each rule in the rulebook. A new rule needs no entry here, but may have a
# `colour`, `mascots` and a `goal`. A step's row is as tall as its lines. Golf's note comes from `pars` and `cap`.
#
# A rule with `plays` takes every copy of the cards that it lists. Its text is written for so many `players`, at least
# so many `numbers`, and perhaps only single `digits`. Cards with a `halved` tag are shared out, and an odd one is left.
summaries:
  negaimashite:
    colour: "#c8402f"
    mascots: [n2, n1]
    plays: {players: 2, numbers: 24, digits: true, halved: [number, symbol]}
    slip:
      ja: 式《しき》を書《か》いて、点《てん》に○をつけよう。先《さき》にできたら2点《てん》、あとなら1点《てん》、できなければ0点《てん》。
      en: "Fill in the answer and your expression. Ring your points: 2 if first, 1 if second."
    goal: {ja: 式《しき》を早《はや》く作《つく》ろう, en: Race to make the answer}
    steps:
      - {ja: "数字《すうじ》を4枚《まい》、ふせて引《ひ》く。", en: "Draw 4 numbers, and\nleave them face down."}
      - {ja: "答《こた》え（1〜10）を決《き》める。", en: "A referee or a die sets\nthe answer (1–10)."}
      - {ja: "めくって、4枚《まい》ぜんぶで\n式《しき》を作《つく》る。時間《じかん》は3分《ぷん》。", en: "Turn them over. Use all 4\nto make it in 3 minutes."}
      - {ja: "先《さき》なら2点《てん》、あとなら1点《てん》。\n3回《かい》の合計《ごうけい》で勝負《しょうぶ》。", en: "First scores 2, second 1.\nPlay 3 rounds."}
    step_if_leaving: {ja: "めくって、式《しき》を作《つく》る。時間《じかん》は\n3分《ぷん》。数字《すうじ》はのこしてもOK。", en: "Turn them over. Use any\nto make it in 3 minutes."}
    note: {ja: "2けたの数《かず》もOK。あまりと、\n0より小《ちい》さい数《かず》はダメ。", en: "Two cards may join up.\nNo remainders.\nNo going below 0."}
  twenty-one:
    colour: "#2f6cb3"
    mascots: [n3, n7]
    plays: {players: 2, numbers: 10, digits: false, halved: []}
    slip:
      ja: 勝《か》ちは○、負《ま》けは×、引《ひ》き分《わ》けは△。○の多《おお》い人《ひと》が勝《か》ち！
      en: "Mark ○ for a win, × for a loss and △ for a draw. More wins takes the match."
    goal: {ja: 4枚《まい》たして21にしよう, en: Hold 4 cards that make 21}
    steps:
      - {ja: "数字《すうじ》を3枚《まい》ずつ配《くば》る。", en: "Deal 3 numbers each."}
      - {ja: "1枚《まい》引《ひ》く。21なら勝《か》ち！", en: "Draw a card. 21 wins!"}
      - {ja: "ちがえば、1枚《まい》わたす。\n相手《あいて》は21になれば勝《か》ち！", en: "If not, pass one over.\nWith 21, they win!"}
      - {ja: "ちがえば、相手《あいて》は1枚《まい》\nすてて、②から続《つづ》ける。", en: "If not, they discard one\nand go on from step 2."}
    note: {ja: "引《ひ》くカードがなければ引《ひ》き分《わ》け。\n5回《かい》で勝負《しょうぶ》。", en: "No card left to take?\nThe game is drawn.\nPlay 5 games."}
  magic-circle:
    colour: "#7a52ab"
    mascots: [n0, n6]
    plays: {players: 2, numbers: 11, digits: false, halved: []}
    slip:
      ja: 出《だ》したカードと、そこまでの答《こた》えを書《か》こう。おわったら、勝《か》ちか負《ま》けに○をつけよう。
      en: Write each card as it is played, and the result so far. At the end, ring Won or Lost.
    goal: {ja: ｜2人《ふたり》で10、20、30…を作《つく》ろう, en: "Make a multiple of 10"}
    steps:
      - {ja: "数字《すうじ》を3枚《まい》ずつ持《も》つ。", en: "Take 3 numbers each."}
      - {ja: "数字《すうじ》を1枚《まい》引《ひ》き、1枚《まい》出《だ》す。", en: "Draw 1 and play 1."}
      - {ja: "左《ひだり》から順《じゅん》に計算《けいさん》する。\n10の倍数《ばいすう》なら｜2人《ふたり》の勝《か》ち！", en: "Work left to right.\n10, 20, 30... You win!"}
      - {ja: "ちがえば、記号《きごう》をめくって\n右《みぎ》におく。交代《こうたい》して②へ。", en: "If not, turn up a symbol.\nYour partner does step 2."}
    note: {ja: "あまりはすてる。0より小《ちい》さく\nなるか、山札《やまふだ》がつきたら負《ま》け。", en: "Drop remainders.\nYou lose below 0,\nor if a pile runs out."}
  golf:
    colour: "#2f8247"
    mascots: [n5, flag]
    plays: {players: 4, numbers: 12, digits: true, halved: [operator]}
    goal: {ja: 少《すく》ない打数《だすう》でカップイン, en: Fewest strokes wins}
    steps:
      - {ja: "きょりとコンディションを\n決《き》める。手札《てふだ》は3枚《まい》。", en: "Set length and condition.\nGolfers take 3 numbers."}
      - {ja: "キャディーが記号《きごう》を出《だ》す。", en: "Caddie: play a symbol."}
      - {ja: "ゴルファーが1枚《まい》引《ひ》いて\n1枚《まい》出《だ》し、左《ひだり》から計算《けいさん》。", en: "Golfer: draw 1, play 1.\nWork left to right."}
      - {ja: "交代《こうたい》で打《う》ち、きょりに\nぴったりでカップイン！", en: "Take turns until both hit\nthe length exactly."}

pars:
  - {par: 3, shortest: 0, longest: 20}
  - {par: 4, shortest: 21, longest: 50}
  - {par: 5, shortest: 51, longest: 99}
cap: 3

# On each handout that is not part of the rulebook.
byline:
  ja: 非公式版《ひこうしきばん》　ルール：らてぃす　カードデザイン：あまおち総統《そうとう》
  en: Unofficial edition. Rules by Ratisu; original card design by Amaochi Soto.

# How often a deal of rule 1 has no solution, counted by the solver. It prints only if the rule's cards are this `pack`.
# A class set with fewer cards has it counted again.
unsolvable: {times: 1, deals: 23, pack: "001111223344556677889999++++−−−−××÷÷(())"}

# The worked examples. Figures draw these and check them, and the text quotes them. A digit means the card nDIGIT.
examples:
  signs: {plus: "+", minus: "−", times: "×", divide: "÷", open-1: "(", close-1: ")"}
  race:
    cards: [open-1, n1, n9, minus, n4, close-1, divide, n3]
    steps: [[19, "−", 4, 15], [15, "÷", 3, 5]]
    answer: 5
  # For a class set that lacks a card of `race`.
  plain_race:
    cards: [n1, n2, minus, n9, plus, n4]
    steps: [[12, "−", 9, 3], [3, "+", 4, 7]]
    answer: 7
  twenty_one:
    hand: [8, 5, 2]
    drawn: 9
    given: 9
    other_hand: [7, 4, 1]
  circle:
    first: 7
    turns:
      - {sign: plus, number: 6, result: 13}
      - {sign: times, number: 3, result: 39}
      - {sign: minus, number: 2, result: 37}
      - {sign: divide, number: 4, result: 9}
      - {sign: plus, number: 1, result: 10}
  golf:
    # What each caddie drew for the first hole.
    honour: {shown: 8, kept: 4}
    other: {shown: 5, kept: 2}
    # The first stroke, which has a `hand`, is an OB: the golfer held those numbers, and could play none.
    strokes:
      - {sign: minus, hand: [6, 7, 8, 9], result: 5}
      - {sign: times, number: 3, result: 15}
      - {sign: plus, number: 9, result: 24}
    # The other team takes longer, so it plays on alone.
    other_strokes:
      - {sign: times, number: 4, result: 20}
      - {sign: plus, number: 6, result: 26}
      - {sign: minus, number: 3, result: 23}
      - {sign: plus, number: 1, result: 24}

# For the contents on a class set's boxes.
tag_names:
  number: {ja: 数字《すうじ》, en: Numbers}
  symbol: {ja: 記号《きごう》, en: Symbols}

# What the page calls each tag, card and document.
labels:
  number: {ja: 数字, en: Numbers}
  symbol: {ja: 記号, en: Symbols}
  operator: {ja: ＋−×÷, en: Operators}
  bracket: {ja: かっこ, en: Brackets}
  open: {ja: はじめのかっこ, en: Opening brackets}
  close: {ja: おわりのかっこ, en: Closing brackets}
  numbers: {ja: 数字の山札, en: The pile of numbers}
  operators: {ja: 記号の山札, en: The pile of symbols}
  n0: "0"
  n1: "1"
  n2: "2"
  n3: "3"
  n4: "4"
  n5: "5"
  n6: "6"
  n7: "7"
  n8: "8"
  n9: "9"
  plus: "+"
  minus: "−"
  times: "×"
  divide: "÷"
  open-1: {ja: はじめのかっこ 1, en: Opening bracket 1}
  close-1: {ja: おわりのかっこ 1, en: Closing bracket 1}
  open-2: {ja: はじめのかっこ 2, en: Opening bracket 2}
  close-2: {ja: おわりのかっこ 2, en: Closing bracket 2}
  rulebook: {ja: 説明書, en: Rulebook}
  golf-scorecard: {ja: ゴルフのスコアカード, en: Golf scorecards}
  score-slips: {ja: スコアシート, en: Score slips}
  lessons: {ja: 授業案, en: Lesson plans}
