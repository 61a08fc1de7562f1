# One player's presents, scored. `master` adds Santa's bonus.
size: [89, "{{ 46 if master else 33 }}"]
let:
  score: "{{ values.examples.score }}"
  pack: "{{ tagged.present | selectattr('count') | map(attribute='id') }}"
  santa: "{{ cards[score.santa if score.santa in pack else pack[-1]] }}"
  made: "{{ tagged.present | selectattr('id', 'in', score.presents[:6] | select('in', pack) | reject('eq', santa.id)) }}"
  places: "{{ values.destinations | select('in', made | map(attribute='destination')) }}"
  all_three: "{{ values.all_three if places | length == tagged.present | selectattr('count') | unique(attribute='destination') | list | length else 0 }}"
  held: "{{ made | selectattr('destination', 'eq', santa.destination) | length }}"
  points: "{% for place in places %}{{ range(made | selectattr('destination', 'eq', place) | length + 1) | sum }},{% endfor %}"
  terms: "{{ points | names | map('int') + [all_three] + ([held] if master else []) }}"
  unit: {ja: 点《てん》, en: ""}
  checked: >-
    {{ warn('`examples.score` in values.yaml no longer fits: it must name up to six presents of the pack, and another for Santa')
       if made | length != score.presents | length or santa.id != score.santa }}
elements:
  - {type: rect, box: [0.2, 0.2, 88.6, "{{ height - 0.4 }}"], radius: 3, fill: "{{ theme.table }}"}
  - type: group
    repeat: places
    as: place
    let:
      group: "{{ made | selectattr('destination', 'eq', place) | map(attribute='id') }}"
    at: ["{{ 2.2 + made | selectattr('destination', 'in', places[:loop.index0]) | length * 13.2 + loop.index0 * 3 }}", 2]
    elements:
      - {type: card, repeat: group, step: [13.2, 0], box: [0, 0, 12.6, 12.6], id: "{{ item }}"}
      - type: part
        template: label
        let:
          area: [-1, 13, "{{ group | length * 13.2 + 1.4 }}", 5.6]
          words: "{{ range(1, group | length + 1) | join(' + ') ~ ' = ' if group | length > 1 }}{{ terms[loop.index0] }}{{ unit }}"
          pt: 9
  - type: group
    at: [0, "{{ 23.5 if master else 23 }}"]
    elements:
      - {type: part, template: badge, repeat: places, at: [2.4, 0.4], step: [6.3, 0], let: {of: "{{ item }}", across: 5.8}}
      - {type: part, template: label, let: {area: [22, 0, 22, 6.6], words: "+{{ all_three }}{{ unit }}", pt: 9, flush: left}}
  - type: group
    if: master
    elements:
      - {type: image, box: [42, 22.2, 10, 10], src: art/santa}
      - {type: card, box: [53, 21, 12.6, 12.6], id: "{{ santa.id }}"}
      - type: part
        template: label
        let:
          area: [67, 21.5, 21, 11.6]
          place: "{{ santa.destination }}"
          words:
            ja: "{{ values.destinations[place].name }}が{{ held }}枚《まい》\n+{{ held }}点《てん》"
            en: "{{ held }} for {{ values.destinations[place].name | lower }}\n+{{ held }}"
          pt: 9
          flush: left
  - type: group
    let: {place: "{{ [14.5, 35.8, 60, 8] if master else [37, 22.6, 49.6, 8] }}"}
    elements:
      - {type: rect, box: "{{ place }}", radius: 3.8, fill: "{{ theme.red }}"}
      - {type: part, template: label, let: {area: "{{ place }}", words: "{{ terms | join(' + ') }} = {{ terms | sum }}{{ unit }}", pt: 11, tone: "{{ theme.paper }}"}}
