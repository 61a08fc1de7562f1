# Passing, as the player at the foot of the picture sees it.
size: [89, 33]
let:
  stock: "{{ tagged.material | map(attribute='id') | list * 6 }}"
  names:
    ja: [左《ひだり》の人《ひと》, 自分《じぶん》, 右《みぎ》の人《ひと》]
    en: [Left, You, Right]
elements:
  - {type: rect, box: [0.2, 0.2, 88.6, 32.6], radius: 3, fill: "{{ theme.table }}"}
  - {type: card, box: [36.5, 1.3, 16, 16], id: direction}
  - {type: image, box: [1, 4, 14, 14], src: art/elf-blue}
  - {type: image, box: [37.5, 18, 14, 14], src: art/elf-face}
  - {type: image, box: [74, 4, 14, 14], src: art/elf-green}
  - {type: part, template: label, let: {area: [1, 18.2, 14, 4.6], words: "{{ names[0] }}"}}
  - {type: part, template: label, let: {area: [50, 27.4, 9, 4.6], words: "{{ names[1] }}"}}
  - {type: part, template: label, let: {area: [74, 18.2, 14, 4.6], words: "{{ names[2] }}"}}
  - {type: card, repeat: [0, 3, 1], step: [3.6, 0.6], rotate: "{{ loop.index0 * 8 - 8 }}", box: [16.6, 4, 10.5, 10.5], id: "{{ stock[item] }}"}
  - {type: card, rotate: -6, box: [58, 4.6, 10.5, 10.5], id: "{{ stock[5] }}"}
  - {type: part, template: arrow, at: [36.5, 25], rotate: 197, let: {length: 21, colour: "{{ theme.red }}"}}
  - {type: part, template: arrow, at: [52.5, 25], rotate: -17, let: {length: 21, colour: "{{ theme.gold }}"}}
  - {type: part, template: label, let: {area: [17, 24.5, 14, 6], words: "{{ values.rest }}", pt: 10}}
  - {type: part, template: label, let: {area: [60, 24.5, 14, 6], words: "{{ values.one }}", pt: 10}}
