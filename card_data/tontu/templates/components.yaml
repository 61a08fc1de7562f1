# Everything in the pack, with its counts. Its foot is left clear, to part it from the text.
size: ["{{ max(page.width, 186) }}", "{{ max(page.width, 186) * 32.5 / 186 }}"]
let:
  materials: "{{ tagged.material | selectattr('count') | list }}"
  pitch: "{{ 120 / materials | length }}"
  heads:
    ja: [素材《そざい》カード, プレゼントカード, 回転方向《かいてんほうこう》カード]
    en: [Material cards, Present cards, Direction]
elements:
  - type: group
    scale: "{{ width / 186 }}"
    elements:
      - type: group
        repeat: "{{ [[0, 122, materials], [123.5, 37, tagged.present], [162, 24, tagged.direction]] }}"
        at: ["{{ item[0] }}", 0]
        elements:
          - {type: rect, box: [0.2, 0.2, "{{ item[1] - 0.4 }}", 29.6], radius: 2, fill: "{{ theme.table }}"}
          - type: part
            template: label
            let:
              area: [0.5, 1, "{{ item[1] - 1 }}", 5]
              foot: true
              words: "{{ heads[loop.index0] }}{{ ' ×' ~ item[2] | sum(attribute='count') if not loop.last }}"
      - type: group
        repeat: materials
        step: ["{{ pitch }}", 0]
        elements:
          - {type: card, box: [1.5, 7.5, "{{ pitch - 1 }}", 14], id: "{{ item.id }}"}
          - {type: part, template: label, let: {area: [1, 21.8, "{{ pitch }}", 4], words: "{{ item.name }}", pt: 7, foot: true}}
          - {type: part, template: label, let: {area: [1, 26, "{{ pitch }}", 3], words: "×{{ item.count }}"}}
      - type: group
        repeat: [back, front]
        step: [17.5, 0]
        let:
          sides: {ja: [リクエスト, プレゼント], en: [Request, Present]}
          where: {ja: [（うら）, （おもて）], en: [(back), (front)]}
        elements:
          - {type: card, box: [126.2, 7.5, 14, 14], id: "{{ tagged.present[16 % tagged.present | length].id }}", side: "{{ item }}"}
          - {type: part, template: label, let: {area: [124.5, 22.9, 17.5, 3], words: "{{ sides[loop.index0] }}", pt: 7}}
          - {type: part, template: label, let: {area: [124.5, 26, 17.5, 3], words: "{{ where[loop.index0] }}", pt: 7}}
      - {type: card, box: [167, 7.5, 14, 14], id: direction}
      - {type: part, template: label, let: {area: [163.5, 26, 21, 3], words: "×{{ cards.direction.count }}"}}
