# One player's presents, scored. `master` adds Santa's bonus.
size: [89, "{{ 46 if master else 33 }}"]
let:
  score: "{{ values.examples.score }}"
  groups: "{{ score.groups.values() | list }}"
  unit: {ja: 点《てん》, en: ""}
  terms: "{{ groups | map(attribute='points') | list + [score.all_three] + ([score.santa.points] if master else []) }}"
elements:
  - {type: rect, box: [0.2, 0.2, 88.6, "{{ height - 0.4 }}"], radius: 3, fill: "{{ theme.table }}"}
  - type: group
    repeat: groups
    as: group
    at: ["{{ 2.2 + groups[:loop.index0] | map(attribute='presents') | map('length') | sum * 13.2 + loop.index0 * 3 }}", 2]
    elements:
      - {type: card, repeat: group.presents, step: [13.2, 0], box: [0, 0, 12.6, 12.6], id: "{{ item }}"}
      - type: part
        template: label
        let:
          area: [-1, 13, "{{ group.presents | length * 13.2 + 1.4 }}", 5.6]
          words: "{{ range(1, group.presents | length + 1) | join(' + ') ~ ' = ' if group.presents | length > 1 }}{{ group.points }}{{ unit }}"
          pt: 9
  - type: group
    at: [0, "{{ 23.5 if master else 23 }}"]
    elements:
      - {type: part, template: badge, repeat: score.groups, at: [2.4, 0.4], step: [6.3, 0], let: {of: "{{ item }}", across: 5.8}}
      - {type: part, template: label, let: {area: [22, 0, 22, 6.6], words: "+{{ score.all_three }}{{ unit }}", pt: 9, flush: left}}
  - type: group
    if: master
    elements:
      - {type: image, box: [42, 22.2, 10, 10], src: art/santa}
      - {type: card, box: [53, 21, 12.6, 12.6], id: "{{ score.santa.present }}"}
      - type: part
        template: label
        let:
          area: [67, 21.5, 21, 11.6]
          place: "{{ cards[score.santa.present].destination }}"
          held: "{{ score.groups[place].presents | length }}"
          words:
            ja: "{{ values.destinations[place].name }}が{{ held }}枚《まい》\n+{{ score.santa.points }}点《てん》"
            en: "{{ held }} for {{ values.destinations[place].name | lower }}\n+{{ score.santa.points }}"
          pt: 9
          flush: left
  - type: group
    let: {place: "{{ [14.5, 35.8, 60, 8] if master else [37, 22.6, 49.6, 8] }}"}
    elements:
      - {type: rect, box: "{{ place }}", radius: 3.8, fill: "{{ theme.red }}"}
      - {type: part, template: label, let: {area: "{{ place }}", words: "{{ terms | join(' + ') }} = {{ score.total['master' if master else 'rookie'] }}{{ unit }}", pt: 11, tone: "{{ theme.paper }}"}}
