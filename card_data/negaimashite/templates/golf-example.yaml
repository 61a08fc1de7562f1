# Rule 4: one team's hole, with an OB. It takes the hole's `length` and the `score`.
let:
  k: "{{ max(1, page.width / 186) }}"
  example: "{{ values.examples.golf }}"
size: ["{{ 186 * k }}", "{{ 51 * k }}"]
elements:
  - type: part
    template: chain-check
    let:
      key: golf
      packs: "{{ rules.golf.packs }}"
      start: "{{ example.other.shown }}"
      ob: "{{ example.strokes[0] }}"
      plays: "{{ example.strokes[1:] }}"
      goals: ["{{ length }}"]
      drawn: "{{ example.honour.values() + example.other.values() }}"
      shown: "{{ drawn + ob.hand + example.strokes | map(attribute='sign') + plays | map(attribute='number') }}"
      claims:
        - ["{{ example.honour.shown > start }}", the honour must show the higher card]
        - ["{{ ob.sign == 'minus' and ob.hand | min > start and ob.hand | length == 4 and ob.result == start }}", "the first stroke must be an OB, with four cards too big to take away"]
        - ["{{ 'divide' not in shown }}", a caddie has no ÷]
        - ["{{ values.pars | selectattr('shortest', 'le', length) | selectattr('longest', 'ge', length) | length == 1 }}", its length must be in one row of `pars`]
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 185.6, 49.1], radius: 3, fill: "{{ theme.table }}"}
      - {type: part, template: label, at: [15, 4.4], let: {text: "{{ values.words.condition }}"}}
      - {type: part, template: row, at: [6, 8.5], let: {ids: ["{{ example.other.shown }}"], w: 18, pitch: 0}}
      - {type: part, template: result, at: [15, 41.4], let: {value: "{{ example.other.shown }}", winning: false}}
      - type: group
        repeat: "{{ example.strokes }}"
        let:
          ob: "{{ item.hand is defined }}"
        at: ["{{ 30 + 43 * loop.index0 }}", 0]
        elements:
          - {type: part, template: label, at: [18.5, 4.4], let: {room: 38, text: {ja: "第《だい》{{ loop.index }}打《だ》{{ '：OB' if ob else '' }}", en: "Stroke {{ loop.index }}{{ ': OB' if ob else '' }}"}}}
          - {type: part, template: row, at: [0, 8.5], let: {ids: ["{{ item.sign }}", "{{ item.hand[0] if ob else item.number }}"], w: 18, pitch: 18.8, down: "{{ ob }}"}}
          - {type: part, template: arrow, at: [-9, 41.4], let: {long: "{{ 28 if loop.last else 30.7 }}"}}
          - {type: part, template: result, at: [27.8, 41.4], let: {value: "{{ item.result }}", winning: "{{ loop.last }}"}}
      - {type: image, box: [158, 8, 24, 24], src: art/flag}
      - {type: part, template: label, at: [169.5, 36], let: {room: 30, text: {ja: カップイン！, en: Holed out!}}}
      - {type: part, template: label, at: [169.5, 41.5], let: {room: 30, text: {ja: "スコア {{ '+' if score > 0 }}{{ score | replace('-', '−') }}", en: "Score {{ '+' if score > 0 }}{{ score | replace('-', '−') }}"}}}
