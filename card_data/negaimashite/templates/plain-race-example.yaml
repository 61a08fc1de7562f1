# Rule 1: a correct expression with only + and −.
let:
  k: "{{ max(1, page.width / 186) }}"
  example: "{{ values.examples.plain_race }}"
size: ["{{ 186 * k }}", "{{ 36 * k }}"]
elements:
  - type: part
    template: example-check
    let:
      key: plain_race
      rule: "{{ rules.negaimashite }}"
      share: 0.5
      sums: "{{ example.steps }}"
      laid: "{% for id in example.cards if id in cards %}{{ cards[id].get('value', cards[id].get('sign')) }}{% endfor %}"
      shown: "{{ example.cards }}"
      claims:
        - ["{{ laid == sums[0][:3] | join ~ sums[-1][1:3] | join and sums[0][3] == sums[-1][0] }}", "its cards read {{ laid }}, which its two `steps` do not work out"]
        - ["{{ sums[-1][3] == example.answer and 1 <= example.answer <= 10 }}", "its `answer` must be its result, from 1 to 10"]
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 185.6, 35.6], radius: 3, fill: "{{ theme.table }}"}
      - {type: part, template: row, at: [10, 3.3], let: {ids: "{{ example.cards }}", w: 21, pitch: 22.2}}
      - {type: text, box: [146, 11.5, 10, 13], text: "=", size: 26, font: rounded, color: "{{ theme.line }}", align: center, valign: middle}
      - {type: part, template: result, at: [167, 18], scale: 1.25, let: {value: "{{ example.answer }}", winning: true}}
