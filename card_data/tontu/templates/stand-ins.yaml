size: [89, 27]
let:
  subs: "{{ tagged.sub | selectattr('count') | map(attribute='id') | list }}"
  sweets: "{{ tagged['stand-in'] | selectattr('count') | map(attribute='id') | list }}"
  either: {ja: か, en: or}
elements:
  - {type: rect, box: [0.2, 0.2, 88.6, 26.6], radius: 3, fill: "{{ theme.table }}"}
  # The stand-ins, then what they stand in for. More than there is room for lie close, with no word between.
  - type: group
    repeat: "{{ [[sweets, 3, 28.5, 2], [subs, 44, 42.5, 3]] }}"
    as: side
    at: ["{{ side[1] }}", 2]
    let:
      roomy: "{{ side[0] | length <= side[3] }}"
      pitch: "{{ (side[2] - 10.5) / (side[3] - 1) if roomy else side[2] / side[0] | length }}"
    elements:
      - {type: part, template: badge, repeat: "{{ side[0] }}", at: [0, 0], step: ["{{ pitch }}", 0], let: {of: "{{ item }}", across: "{{ min(10.5, pitch) }}"}}
      - {type: part, template: label, if: roomy, repeat: "{{ side[0][1:] }}", step: ["{{ pitch }}", 0], let: {area: [10.5, 0, "{{ pitch - 10.5 }}", 10.5], words: "{{ either }}"}}
  - {type: part, template: arrow, repeat: 2, at: [34, 7.2], step: [0, 12.6], let: {length: 8, colour: "{{ theme.gold }}"}}
  - {type: part, template: badge, repeat: 3, at: [2.7, 15.3], step: [10, 0], let: {of: "{{ (tagged.base | selectattr('count') | list)[:2][-1].id }}", across: 9}}
  - {type: part, template: label, let: {area: [44, 15, 43, 9.5], words: {ja: 同《おな》じ3枚《まい》で、どれでも1つ, en: Three alike for any one}, pt: 9.5}}
