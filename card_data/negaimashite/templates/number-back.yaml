background: "{{ 'white' if ink == 'mono' else '#fbeecf' }}"
elements:
  - {type: part, template: back, let: {ground: "#27497c", pattern: "#3d65a0", marks: ["1", "2", "3", "4"], word: "{{ values.words.numbers }}", numbers: true}}
