# `word` is what the card's animal says. A card's picture is art/ID, unless it names its `art`.
# A `value` may be past 9 or a decimal, such as {id: n12, tags: [number], value: 12}. It borrows its last digit's picture.
- {id: n0, count: 2, tags: [number], value: 0, word: {ja: れい, en: zero}}
- {id: n1, count: 4, tags: [number], value: 1, word: {ja: いち, en: one}}
- {id: n2, count: 2, tags: [number], value: 2, word: {ja: に, en: two}}
- {id: n3, count: 2, tags: [number], value: 3, word: {ja: さん, en: three}}
- {id: n4, count: 2, tags: [number], value: 4, word: {ja: よん, en: four}}
- {id: n5, count: 2, tags: [number], value: 5, word: {ja: ご, en: five}}
- {id: n6, count: 2, tags: [number], value: 6, word: {ja: ろく, en: six}}
- {id: n7, count: 2, tags: [number], value: 7, word: {ja: なな, en: seven}}
- {id: n8, count: 2, tags: [number], value: 8, word: {ja: はち, en: eight}}
- {id: n9, count: 4, tags: [number], value: 9, word: {ja: きゅう, en: nine}}

- {id: plus, count: 4, tags: [symbol, operator], sign: "+", word: {ja: たす, en: plus}, back: operator-back}
- {id: minus, count: 4, tags: [symbol, operator], sign: "−", word: {ja: ひく, en: minus}, back: operator-back}
- {id: times, count: 2, tags: [symbol, operator], sign: "×", word: {ja: かける, en: times}, back: operator-back}
- {id: divide, count: 2, tags: [symbol, operator], sign: "÷", word: {ja: わる, en: divide}, back: operator-back}

# Ours: brackets are never in a face-down pile, so their four backs are the instruction cards.
- {id: open-1, tags: [symbol, bracket, open], sign: "(", word: {ja: はじめ, en: open}, art: open,
   back: summary, two_sided: true, summary_of: negaimashite}
- {id: close-1, tags: [symbol, bracket, close], sign: ")", word: {ja: おわり, en: close}, art: close,
   back: summary, two_sided: true, summary_of: twenty-one}
- {id: open-2, tags: [symbol, bracket, open], sign: "(", word: {ja: はじめ, en: open}, art: open,
   back: summary, two_sided: true, summary_of: magic-circle}
- {id: close-2, tags: [symbol, bracket, close], sign: ")", word: {ja: おわり, en: close}, art: close,
   back: summary, two_sided: true, summary_of: golf}
