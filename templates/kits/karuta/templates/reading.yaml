background: "#2f6552"
let:
  u: "{{ min(width, height) / 63 }}"
  inset: "{{ max(2.5, 3.4 * u) }}"
  top: "{{ inset + 15 * u }}"
elements:
  - {type: part, template: frame, let: {sheet: "linear-gradient(#fffdf6, #fbf0d5)"}}
  - {type: image, src: art/plum, box: ["{{ inset + 0.2 * u }}", "{{ inset + 0.6 * u }}", "{{ 30 * u }}", "{{ 13 * u }}"]}
  - {type: image, src: art/mist, box: ["{{ width - inset - 31 * u }}", "{{ height - inset - 6.2 * u }}", "{{ 30 * u }}", "{{ 5.4 * u }}"]}
  - {type: part, if: card.kana is defined, template: initial, let: {d: "{{ 11.5 * u }}"}}
  - type: part
    if: card.verse is defined
    template: verse
    let:
      typed: "{{ card.verse | string }}"
      area: ["{{ inset + 3 * u }}", "{{ top }}", "{{ width - 2 * inset - 6 * u }}", "{{ height - top - inset - 6.5 * u }}"]
      most: "{{ 10.5 * u }}"
