# Rule 1: a correct expression.
let:
  k: "{{ max(1, page.width / 186) }}"
  example: "{{ values.examples.race }}"
size: ["{{ 186 * k }}", "{{ 31 * k }}"]
elements:
  - type: part
    template: example-check
    let:
      key: race
      rule: "{{ rules.negaimashite }}"
      share: 0.5
      sums: "{{ example.steps }}"
      laid: "{% for id in example.cards if id in cards %}{{ cards[id].get('value', cards[id].get('sign')) }}{% endfor %}"
      inner: "({{ sums[0][:3] | join }})"
      last: "{{ sums[-1] }}"
      shown: "{{ example.cards }}"
      claims:
        - - "{{ sums | length == 2 and [laid, sums[0][3]] in [[inner ~ last[1] ~ last[2], last[0]], [last[0] ~ last[1] ~ inner, last[2]]] }}"
          - "its cards read {{ laid }}, which its two `steps` do not work out"
        - ["{{ shown | select('in', tagged.number | map(attribute='id')) | length == 4 }}", it must use four numbers]
        - ["{{ not sums | selectattr('1', 'eq', '÷') | rejectattr('2') and (last[1] != '÷' or last[0] % last[2] == 0) and (sums[0][1] != '÷' or sums[0][0] % sums[0][2] == 0) }}", a division leaves a remainder]
        - ["{{ last[3] == example.answer and 1 <= example.answer <= 10 }}", "its `answer` must be its result, from 1 to 10"]
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 185.6, 30.6], radius: 3, fill: "{{ theme.table }}"}
      - {type: part, template: row, at: [4, 2.9], let: {ids: "{{ example.cards }}", w: 18, pitch: 19}}
      - {type: text, box: [156, 9, 10, 13], text: "=", size: 26, font: rounded, color: "{{ theme.line }}", align: center, valign: middle}
      - {type: part, template: result, at: [174.5, 15.5], scale: 1.25, let: {value: "{{ example.answer }}", winning: true}}
