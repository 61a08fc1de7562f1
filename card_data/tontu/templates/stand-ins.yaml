size: [89, 27]
let:
  subs: "{{ tagged.sub | map(attribute='id') | list }}"
  either: {ja: か, en: or}
elements:
  - {type: rect, box: [0.2, 0.2, 88.6, 26.6], radius: 3, fill: "{{ theme.table }}"}
  - {type: part, template: badge, repeat: "{{ tagged['stand-in'] }}", at: [3, 2], step: [18, 0], let: {of: "{{ item.id }}", across: 10.5}}
  - {type: part, template: label, let: {area: [13.5, 2, 7.5, 10.5], words: "{{ either }}"}}
  - {type: part, template: arrow, repeat: 2, at: [34, 7.2], step: [0, 12.6], let: {length: 8, colour: "{{ theme.gold }}"}}
  - {type: part, template: badge, repeat: subs, at: [44, 2], step: [16, 0], let: {of: "{{ item }}", across: 10.5}}
  - {type: part, template: label, repeat: subs | length - 1, step: [16, 0], let: {area: [54.5, 2, 5.5, 10.5], words: "{{ either }}"}}
  - {type: part, template: badge, repeat: 3, at: [2.7, 15.3], step: [10, 0], let: {of: "{{ tagged.base[1].id }}", across: 9}}
  - {type: part, template: label, let: {area: [44, 15, 43, 9.5], words: {ja: 同《おな》じ3枚《まい》で、どれでも1つ, en: Three alike for any one}, pt: 9.5}}
