background: "{{ 'white' if ink == 'mono' else '#fbeecf' }}"
elements:
  - {type: part, template: back, let: {ground: "#c23f2e", pattern: "#dc6a4e", marks: ["+", "−", "×", "÷"], word: "{{ values.words.operators }}", numbers: false}}
