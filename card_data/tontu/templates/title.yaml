# The title block of a book for the `modes`, which are rules, with its `subtitle`.
# It stops the build where the set-up that every mode shares could not be laid out.
let:
  counts: "{{ modes | map(attribute='players') | sum(start=[]) }}"
  span: "{{ [counts | min, counts | max] | unique | list }}"
  checked: >-
    {% if span[0] < 3 %}
      {{ stop('the set-up leaves no room for a request with fewer than 3 players', 'raise `players` in rules.yaml') }}
    {% elif tagged.material | sum(attribute='count') * modes | map(attribute='packs') | min < 7 * span[-1] + 2 %}
      {{ stop(span[-1] ~ ' players need ' ~ (7 * span[-1] + 2) ~ ' materials for the first deal', 'raise their counts, or lower `players`') }}
    {% endif %}
size: ["{{ page.width }}", "{{ page.width * 38 / 186 }}"]
elements:
  - type: group
    scale: "{{ width / 186 }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 185.6, 37.6], radius: 4, fill: "{{ theme.back }}"}
      - {type: image, box: [99, 2, 85, 34], src: art/workshop}
      - type: text
        box: [4, 2.2, 92, 14]
        text: "{{ game.title }}"
        markup: true
        font: "{{ theme.font }}"
        size: 28
        min_size: 14
        line_height: 3
        color: "{{ theme.face }}"
        align: center
        valign: middle
      - {type: polygon, points: [[18, 17.2], [82, 17.2], [79.5, 21.4], [82, 25.6], [18, 25.6], [20.5, 21.4]], fill: "{{ theme.red }}"}
      - {type: part, template: label, let: {area: [22, 17.2, 56, 8.4], words: "{{ subtitle }}", pt: 14, tone: "{{ theme.paper }}"}}
      - type: group
        repeat: [0, 1, 2]
        step: [30, 0]
        let:
          facts:
            ja: "{{ [span | join('～') ~ '人《にん》', values.minutes ~ '分《ぷん》', values.age ~ '才《さい》から'] }}"
            en: "{{ [span | join('–') ~ ' players', values.minutes ~ ' minutes', 'Age ' ~ values.age ~ '+'] }}"
        elements:
          - {type: rect, box: [6, 28, 28, 7.2], radius: 3.6, fill: "{{ theme.face }}"}
          - {type: part, template: label, let: {area: [7, 28, 26, 7], words: "{{ facts[item] }}", pt: 10}}
