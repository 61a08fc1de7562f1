# Rule 4: both teams' rows in one hole, of this `length` and `par`.
let:
  k: "{{ max(1, page.width / 186) }}"
  example: "{{ values.examples.golf }}"
size: ["{{ 186 * k }}", "{{ 55 * k }}"]
elements:
  - type: part
    template: chain-check
    let:
      key: golf
      rule: "{{ rules.golf }}"
      share: 1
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
  - type: part
    template: chain-check
    let:
      key: golf
      rule: "{{ rules.golf }}"
      share: 1
      start: "{{ example.other.shown }}"
      plays: "{{ example.other_strokes }}"
      goals: ["{{ length }}"]
      shown: "{{ plays | map(attribute='sign') + plays | map(attribute='number') }}"
      claims:
        - ["{{ example.strokes | length < plays | length <= 4 }}", "the other team must take more strokes, and at most four"]
        - ["{{ 'divide' not in shown }}", a caddie has no ÷]
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 185.6, 53.6], radius: 3, fill: "{{ theme.table }}"}
      - {type: part, template: row, at: [6.5, 17.5], let: {ids: ["{{ example.other.shown }}"], w: 12, pitch: 0}}
      - {type: part, template: label, at: [12.5, 37.3], let: {room: 23, text: "{{ values.words.condition }}"}}
      - {type: path, d: M19.5 23L25 18.5M19.5 29L27 41, stroke: "{{ theme.document.accent }}", stroke_width: 0.6, round: true}
      - type: group
        repeat: [[A, "{{ example.strokes }}"], [B, "{{ example.other_strokes }}"]]
        as: team
        at: [0, "{{ 0.8 + 26.3 * loop.index0 }}"]
        let:
          score: "{{ min(team[1] | length - par, values.cap) }}"
          written: "{{ '+' if score > 0 }}{{ score | replace('-', '−') }}"
        elements:
          - {type: part, template: label, at: [12.5, "{{ 6 if loop.first else 20 }}"], let: {room: 22, text: {ja: "{{ team[0] }}チーム", en: "Team {{ team[0] }}"}}}
          - type: group
            repeat: "{{ team[1] }}"
            let:
              ob: "{{ item.hand is defined }}"
            at: ["{{ 27.5 + 33.6 * loop.index0 }}", 0]
            elements:
              - {type: part, template: label, at: [11.3, 3.4], let: {room: 30, text: {ja: "第《だい》{{ loop.index }}打《だ》{{ '：OB' if ob else '' }}", en: "Stroke {{ loop.index }}{{ ': OB' if ob else '' }}"}}}
              - {type: part, template: row, at: [0, 7.4], let: {ids: ["{{ item.sign }}", "{{ item.hand[0] if ob else item.number }}"], w: 11, pitch: 11.6, down: "{{ ob }}"}}
              - {type: part, template: result, at: ["{{ 29.6 if loop.last else 28.3 }}", 15], scale: 0.9, let: {value: "{{ item.result }}", winning: "{{ loop.last }}"}}
          - type: group
            at: ["{{ 42.3 + 33.6 * team[1] | length }}", 0]
            elements:
              - {type: part, template: label, at: [-2, 12.4], let: {room: 18, text: {ja: カップイン, en: Holed out}}}
              - {type: part, template: label, at: [-2, 18.2], let: {room: 18, text: {ja: "スコア {{ written }}", en: "Score {{ written }}"}}}
      - {type: image, box: [162, 4, 20, 20], src: art/flag}
