# The table from above, numbered by the steps of the set-up. `master` adds Santa's present and the face-down cards.
size: "{{ [113, 83.8] if master else [89, 66] }}"
let:
  # Any cards will do, so they are picked by their place in the pack.
  toys: "{{ tagged.present | map(attribute='id') | list * 36 }}"
  stock: "{{ tagged.material | map(attribute='id') | list * 7 }}"
  names:
    ja: {asked: リクエストの山札《やまふだ》, pile: 素材《そざい》の山札《やまふだ》, spaces: 素材置《そざいお》き場《ば》, requests: リクエスト置《お》き場《ば》, santa: サンタ, direction: 回転方向《かいてんほうこう》, bench: 作業机《さぎょうづくえ》}
    en: {asked: Request pile, pile: Material pile, spaces: Material spaces, requests: Requests, santa: "Santa's", direction: Direction, bench: Workbench}
elements:
  - type: group
    scale: "{{ width / 89 }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 88.6, 65.6], radius: 9, fill: "{{ theme.table }}"}
      - type: group
        repeat: [[44.5, 58.6, 0], [7.4, 33, 90], [44.5, 7.4, 180], [81.6, 33, 270]]
        at: "{{ item[:2] }}"
        rotate: "{{ item[2] }}"
        let: {bench: "{{ [[0, 3], [2, 5], [4, 1], [6, 0]][loop.index0] }}"}
        elements:
          - {type: rect, box: [-12, -6, 24, 12], radius: 1.6, fill: "{{ theme.bench }}"}
          - {type: card, box: [-10.7, -5, 10, 10], id: "{{ stock[bench[0]] }}"}
          - {type: card, box: [0.7, -5, 10, 10], id: "{{ stock[bench[1]] }}", side: "{{ 'back' if master else 'front' }}"}
      - {type: image, box: [19.5, 53, 12, 12], src: art/elf-face}
      - {type: part, template: label, let: {area: [60, 56.5, 22, 5], words: "{{ names.bench }}", pt: 7.5, flush: left}}

      - {type: card, repeat: 3, step: [-0.5, -0.5], box: [18.5, 17, 11.5, 11.5], id: "{{ toys[20] }}", side: back}
      - {type: card, repeat: [16, 8], step: [12.5, 0], box: [33, 16.5, 11.5, 11.5], id: "{{ toys[item] }}", side: back}
      - {type: card, if: master, box: [60.5, 16.5, 11.5, 11.5], id: "{{ toys[35] }}"}
      - {type: card, repeat: 3, step: [-0.5, -0.5], box: [18.5, 35.5, 11.5, 11.5], id: "{{ stock[0] }}", side: back}
      - {type: card, repeat: 2, step: [12.5, 0], box: [33, 35, 11.5, 11.5], id: "{{ stock[0] }}", side: back}
      - {type: card, box: [60.5, 35, 11.5, 11.5], id: direction}
      - type: part
        template: label
        repeat: >-
          {{ [['asked', 24.3, 28.8], ['requests', 46.2, 28.8], ['pile', 23.2, 47.3], ['spaces', 45.6, 47.3], ['direction', 66.3, 47.3]]
             + ([['santa', 66.3, 28.8]] if master else []) }}
        let: {area: ["{{ item[1] - 14 }}", "{{ item[2] }}", 28, 4.3], words: "{{ names[item[0]] }}", pt: 7}
      - type: part
        template: step
        repeat: "{{ [[16.6, 36.6], [57, 54.5], [72.5, 36.6], [17, 16]] + ([[72.5, 16]] if master else []) + [[32.5, 16]] }}"
        at: "{{ item }}"
        let: {number: "{{ loop.index }}"}
