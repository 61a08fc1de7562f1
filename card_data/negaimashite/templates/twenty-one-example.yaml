# Rule 2: a card given away wins the game.
let:
  k: "{{ max(1, page.width / 186) }}"
  example: "{{ values.examples.twenty_one }}"
size: ["{{ 186 * k }}", "{{ 56 * k }}"]
elements:
  - type: part
    template: example-check
    let:
      key: twenty_one
      rule: "{{ rules['twenty-one'] }}"
      share: 1
      held: "{{ example.hand + [example.drawn] }}"
      shown: "{{ held + example.other_hand }}"
      sums: []
      claims:
        - ["{{ example.hand | length == example.other_hand | length == 3 }}", each hand starts with three cards]
        - ["{{ held | sum != 21 and example.given in held }}", the first player must miss 21 and give away a card that they hold]
        - ["{{ example.other_hand | sum + example.given == 21 }}", the card given does not make 21]
  - type: group
    at: [0, 0]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 185.6, 55.6], radius: 3, fill: "{{ theme.table }}"}
      - type: group
        repeat:
          - ["{{ example.hand }}", "{{ example.drawn }}", {ja: 引《ひ》いた, en: drawn}]
          - ["{{ example.other_hand }}", "{{ example.given }}", {ja: もらった, en: received}]
        let:
          hand: "{{ item[0] + [item[1]] }}"
        at: [0, "{{ 2.5 + 28 * loop.index0 }}"]
        elements:
          - {type: image, box: [7, -0.5, 19, 19], src: "art/{{ values.summaries['twenty-one'].mascots[loop.index0] }}"}
          - {type: part, template: label, at: [16.5, 20.3], let: {text: "{{ values.words.players[loop.index0] }}"}}
          - {type: part, template: row, at: [32, 0], let: {ids: "{{ item[0] }}", w: 16.5, pitch: 17.7}}
          - {type: part, template: row, at: [90, 0], let: {ids: ["{{ item[1] }}"], w: 16.5, pitch: 0}}
          - {type: text, box: [108, 0, 30, 6], text: "← {{ item[2] }}", markup: true, size: 9, bold: true, color: "{{ theme.document.accent }}", valign: bottom}
          - {type: text, box: [118, 7, 43, 10], text: "{{ hand | join('+') }} =", size: 18, min_size: 12, font: rounded, color: "{{ theme.line }}", align: right, valign: middle}
          - {type: part, template: result, at: [173, 12], scale: 1.3, let: {value: "{{ hand | sum }}", winning: "{{ loop.last }}"}}
      - {type: part, template: arrow, at: [98.2, 26.1], rotate: 90, let: {long: 3.7}}
