# Rule 4: the caddies' cards settle the first hole, of this `length` and `par`.
let:
  k: "{{ max(1, page.width / 186) }}"
  example: "{{ values.examples.golf }}"
  top: "{{ 3.3 if lang == 'ja' else 4.2 }}"
  words: "{{ values.words }}"
size: ["{{ 186 * k }}", "{{ 55.5 * k }}"]
elements:
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 185.6, 53.6], radius: 3, fill: "{{ theme.table }}"}
      - type: group
        repeat:
          - [A, "{{ example.honour }}", {ja: 大《おお》きい：オナー, en: "Higher: honour"}, {ja: 一《いち》の位《くらい》, en: Ones digit}, n5]
          - [B, "{{ example.other }}", "{{ words.condition }}", {ja: 十《じゅう》の位《くらい》, en: Tens digit}, n8]
        at: [0, "{{ 7 + 23 * loop.index0 }}"]
        elements:
          - {type: image, box: [5.5, -0.5, 17, 17], src: "art/{{ item[4] }}"}
          - {type: part, template: label, at: [14, 18.8], let: {room: 22, text: {ja: "{{ item[0] }}チーム", en: "Team {{ item[0] }}"}}}
          - {type: part, template: row, at: [34.2, 0], let: {ids: ["{{ item[1].shown }}", "{{ item[1].kept }}"], w: 11.5, pitch: 27}}
          - {type: part, template: label, at: [40, 18.8], let: {room: 28, text: "{{ item[2] }}"}}
          - {type: part, template: label, at: [67, 18.8], let: {room: 22, text: "{{ item[3] }}"}}
      - {type: part, template: label, at: [40, "{{ top }}"], let: {text: {ja: 見《み》せる, en: Shown}}}
      - {type: part, template: label, at: [67, "{{ top }}"], let: {text: {ja: のこす, en: Kept}}}
      - {type: part, template: arrow, at: [79, 26], let: {long: 8}}
      - {type: part, template: row, at: [91, 11], let: {ids: ["{{ example.other.shown }}"], w: 18, pitch: 0}}
      - {type: part, template: label, at: [100, 39.5], let: {text: "{{ words.condition }}"}}
      - {type: path, d: M111 24Q114 15 120 28, stroke: "{{ theme.document.accent }}", stroke_width: 0.6, dash: [0.2, 1.4], round: true}
      - {type: image, box: [117, 14, 23, 23], src: art/flag}
      - {type: part, template: row, at: [143, 11], let: {ids: ["{{ example.other.kept }}", "{{ example.honour.kept }}"], w: 18, pitch: 18.6}}
      - {type: part, template: label, at: [161.3, 39.5], let: {room: 44, text: {ja: "きょり{{ length }}・パー{{ par }}", en: "Length {{ length }}, par {{ par }}"}}}
