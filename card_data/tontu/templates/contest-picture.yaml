# Each player's workbench in a contest, with a tray under the cards that pay or count. It is `tall` mm high.
let:
  top: "{{ 7 if bidding else 1.2 }}"
  row: "{{ (tall - top - 1.2) / contest.players | length }}"
  side: "{{ row - 2.6 }}"
  pitch: "{{ side + 0.4 }}"
  request: "{{ 34 if bidding else 15.5 }}"
  left: "{{ request * 1.1 + row + 0.5 }}"
  text:
    ja: {won: 勝《か》ち！, lost: 負《ま》け, short: 足《た》りない, discarded: すてる, unit: 枚《まい》}
    en: {won: "Wins!", lost: Loses, short: Cannot pay, discarded: Discards, unit: ""}
elements:
  - {type: rect, box: [0.2, 0.2, "{{ width - 0.4 }}", "{{ tall - 0.4 }}"], radius: 3, fill: "{{ theme.table }}"}
  - {type: card, box: ["{{ request / 12 }}", "{{ tall / 2 - request * 0.8 }}", "{{ request }}", "{{ request }}"], id: "{{ contest.request }}", side: back}
  - {type: image, box: ["{{ request * 0.31 }}", "{{ tall / 2 + request * 0.13 }}", "{{ request * 0.6 }}", "{{ request * 0.6 }}"], src: art/hand}
  - type: group
    repeat: contest.players
    as: elf
    at: ["{{ left }}", "{{ top + loop.index0 * row }}"]
    let:
      player: "{{ contest.players[elf] }}"
      tray: "{{ player.uses | length * pitch + 1.2 }}"
    elements:
      - {type: image, box: ["{{ -row }}", 0.3, "{{ row }}", "{{ row - 3.6 }}"], src: "art/{{ values.elves[elf].art }}"}
      - {type: part, template: label, let: {area: ["{{ -row }}", "{{ row - 3.2 }}", "{{ row }}", 2.9], words: "{{ values.elves[elf].name }}", pt: 7.5}}
      - {type: rect, if: player.uses, box: [0, 0.5, "{{ tray }}", "{{ side + 1.6 }}"], radius: 1.4, fill: "{{ theme.red }}", stroke: "{{ theme.red }}", stroke_width: "{{ 0.6 if ink == 'mono' else 0.1 }}"}
      - {type: card, repeat: player.uses, step: ["{{ pitch }}", 0], box: [0.8, 1.3, "{{ side }}", "{{ side }}"], id: "{{ item }}"}
      - {type: card, repeat: player.spare, step: ["{{ pitch }}", 0], box: ["{{ tray + 1 if player.uses else 0.8 }}", 1.3, "{{ side }}", "{{ side }}"], id: "{{ item }}"}
      - type: part
        template: label
        let:
          room: "{{ 15 if bidding else 10.5 if player.uses | length > 3 else 22 }}"
          area: ["{{ width - left - room - 1 }}", 0, "{{ room - 0.6 }}", "{{ row }}"]
          words: "{{ player.uses | length ~ text.unit if bidding else text['won' if elf == winner else 'lost' if player.uses else 'short'] }}"
          pt: "{{ 16 if bidding else 9 }}"
          flush: "{{ 'center' if bidding else 'right' }}"
          tone: "{{ theme.red if elf == winner else theme.line }}"
      - type: group
        if: bidding and elf == winner
        let: {end: "{{ discards * pitch + 0.4 }}"}
        elements:
          - {type: line, points: "{{ [[0.8, -0.2], [0.8, -2.6], [end / 2 - 12, -2.6]] }}", stroke: "{{ theme.line }}", stroke_width: 0.4, round: true}
          - {type: line, points: "{{ [[end, -0.2], [end, -2.6], [end / 2 + 12, -2.6]] }}", stroke: "{{ theme.line }}", stroke_width: 0.4, round: true}
          - {type: part, template: label, let: {area: ["{{ end / 2 - 11 }}", "{{ -6 if lang == 'ja' else -5.3 }}", 22, 5.4], words: "{{ text.discarded }} {{ discards }}{{ text.unit }}", pt: 9}}
