# Rule 4: one team's hole, with an OB.
let:
  k: "{{ max(1, page.width / 186) }}"
  example: "{{ values.examples.golf }}"
size: ["{{ 186 * k }}", "{{ 49.5 * k }}"]
elements:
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
      - {type: part, template: label, at: [169.5, 41.5], let: {room: 30, text: {ja: "スコア {{ example.score | replace('-', '−') }}", en: "Score {{ example.score | replace('-', '−') }}"}}}
