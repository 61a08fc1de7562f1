# One `toy` in the player aid, with its recipe and the destinations of its cards.
let:
  recipe: "{{ toy.recipe | default([]) | names | select('in', materials) }}"
  twins: "{{ of_kind[toy.kind] }}"
  alike: "{{ twins | selectattr('recipe', 'defined') | selectattr('recipe', 'eq', toy.recipe | default([])) }}"
  pitch: "{{ 42 / max(4, recipe | length) }}"
elements:
  - {type: rect, box: [0.2, 0, 60.8, 18], radius: 2.4, fill: "{{ theme.colours[recipe[0]][1] if recipe else theme.table }}", opacity: 0.45}
  - {type: image, box: [1.4, 1.3, 15.4, 15.4], src: "art/{{ toy.kind }}"}
  - {type: part, template: label, let: {area: [18.4, 1, 29.6, 5.4], words: "{{ toy.name }}", pt: 10, flush: left}}
  - {type: part, template: badge, repeat: recipe, at: [18.4, 7.2], step: ["{{ pitch }}", 0], let: {of: "{{ item }}", across: "{{ pitch - 0.8 }}"}}
  - type: part
    template: badge
    repeat: "{{ alike | map(attribute='destination') }}"
    at: [48.4, 1]
    step: [6, 0]
    let: {of: "{{ item }}", across: 5.3, ground: "{{ theme.paper }}"}
