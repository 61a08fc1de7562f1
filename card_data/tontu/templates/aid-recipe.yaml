# One `toy` in the player aid, with its recipe and the destinations of its cards.
elements:
  - {type: rect, box: [0.2, 0, 60.8, 18], radius: 2.4, fill: "{{ theme.colours[toy.recipe[0]][1] }}", opacity: 0.45}
  - {type: image, box: [1.4, 1.3, 15.4, 15.4], src: "art/{{ toy.kind }}"}
  - {type: part, template: label, let: {area: [18.4, 1, 29.6, 5.4], words: "{{ toy.name }}", pt: 10, flush: left}}
  - {type: part, template: badge, repeat: toy.recipe, at: [18.4, 7.2], step: [10.5, 0], let: {of: "{{ item }}", across: 9.7}}
  - type: part
    template: badge
    repeat: "{{ tagged.present | selectattr('kind', 'eq', toy.kind) | map(attribute='destination') | list }}"
    at: [48.4, 1]
    step: [6, 0]
    let: {of: "{{ item }}", across: 5.3, ground: "{{ theme.paper }}"}
