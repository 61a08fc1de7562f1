- {id: n0, count: 2, tags: [number], value: 0}
- {id: n1, count: 4, tags: [number], value: 1}
- {id: n2, count: 2, tags: [number], value: 2}
- {id: n3, count: 2, tags: [number], value: 3}
- {id: n4, count: 2, tags: [number], value: 4}
- {id: n5, count: 2, tags: [number], value: 5}
- {id: n6, count: 2, tags: [number], value: 6}
- {id: n7, count: 2, tags: [number], value: 7}
- {id: n8, count: 2, tags: [number], value: 8}
- {id: n9, count: 4, tags: [number], value: 9}

- {id: plus, count: 4, tags: [symbol, operator], sign: "+"}
- {id: minus, count: 4, tags: [symbol, operator], sign: "−"}
- {id: times, count: 2, tags: [symbol, operator], sign: "×"}
- {id: divide, count: 2, tags: [symbol, operator], sign: "÷"}

# Ours: brackets are never in a face-down pile, so their four backs are the instruction cards.
- {id: open-1, tags: [symbol, bracket, open], sign: "(", summary_of: negaimashite}
- {id: close-1, tags: [symbol, bracket, close], sign: ")", summary_of: twenty-one}
- {id: open-2, tags: [symbol, bracket, open], sign: "(", summary_of: magic-circle}
- {id: close-2, tags: [symbol, bracket, close], sign: ")", summary_of: golf}
