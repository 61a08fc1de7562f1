background: "{{ theme.back }}"
let:
  strong: "{{ theme.colours[card.destination][0] }}"
  # The check of `references` reports a name that is no material, so it is not reported again here.
  named: "{{ card.recipe | default([]) | names }}"
  materials: "{{ tagged.material | map(attribute='id') | list }}"
  recipe: "{{ named | select('in', materials) }}"
  checked: "{{ warn('this present has no `recipe`, so its request asks for nothing') if not named }}"
  # x, y and width of each material, by the length of the recipe. A longer one goes in a grid.
  places: >-
    {{ [[],
        [[26, 24.6, 28]],
        [[31.6, 20.8, 16.8], [31.4, 39.4, 17.2]],
        [[31, 20.6, 18], [23.2, 39.8, 16.4], [40.4, 39.8, 16.4]],
        [[23.4, 21.6, 16], [40.4, 21.4, 16.4], [23.2, 39.4, 16.4], [40.4, 39.4, 16.4]]][recipe | length] | default(none) }}
  columns: "{{ max(3, (recipe | length) ** 0.5) | round(0, 'ceil') | int }}"
  cell: "{{ 34.2 / columns }}"
elements:
  - {type: rect, box: [5, 5, 53, 53], radius: 3.5, fill: "{{ theme.colours[card.destination][1] }}"}
  - {type: path, d: "M25.5 19.3H58V54.5Q58 58 54.5 58H22V22.8Q22 19.3 25.5 19.3Z", fill: "{{ theme.paper }}"}
  - type: part
    template: badge
    repeat: recipe
    at: "{{ place[:2] }}"
    let:
      place: "{{ places[loop.index0] if places else [23.2 + cell * (loop.index0 % columns), 21.8 + cell * (loop.index0 // columns), cell - 0.7] }}"
      of: "{{ item }}"
      across: "{{ place[2] }}"

  - {type: part, template: badge, at: [6.6, 6.3], let: {of: "{{ card.destination }}", across: 13, ground: "{{ theme.paper }}"}}
  - type: text
    box: [22, 6.5, 34, 6.5]
    text: "{{ card.name }}"
    markup: true
    font: "{{ theme.font }}"
    size: 14
    min_size: 9
    line_height: 2
    color: "{{ theme.line }}"
    align: center
    valign: middle
  - {type: text, box: [22, 13.6, 34, 4], text: {ja: が ほしいな！, en: "for me, please!"}, font: "{{ theme.font }}", size: 8, color: "{{ strong }}", align: center}

  # The child, dreaming of the toy.
  - {type: rect, box: [6, 21.5, 15, 15], radius: 5, fill: "{{ theme.paper }}"}
  - {type: ellipse, box: [17.6, 37, 2.2, 2.2], fill: "{{ theme.paper }}"}
  - {type: image, box: [7, 22.5, 13, 13], src: "art/{{ card.kind }}"}
  - {type: image, box: [6.3, 39, 14.4, 14.4], src: "art/{{ values.destinations[card.destination].child }}"}
