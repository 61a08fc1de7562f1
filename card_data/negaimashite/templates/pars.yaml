# Rule 4: par by the hole's length.
let:
  k: "{{ max(1, page.column / 89.5) }}"
size: ["{{ 89.5 * k }}", "{{ (15 * ((values.pars | length + 2) // 3) - 1) * k }}"]
elements:
  - type: group
    repeat: "{{ values.pars }}"
    at: ["{{ 30.3 * k * (loop.index0 % 3) }}", "{{ 15 * k * (loop.index0 // 3) }}"]
    scale: "{{ k }}"
    elements:
      - {type: rect, box: [0.2, 0.2, 28.5, 13.6], radius: 3, fill: "{{ theme.table }}"}
      - {type: part, template: label, at: [14.5, 3.1], let: {room: 27, text: {ja: "きょり{{ item.shortest }}〜{{ item.longest }}", en: "Length {{ item.shortest }}–{{ item.longest }}"}}}
      - {type: text, box: [1, 6.8, 27, 6], text: {ja: "パー{{ item.par }}", en: "Par {{ item.par }}"}, size: 14, font: rounded, color: "{{ theme.document.accent }}", align: center, valign: middle}
