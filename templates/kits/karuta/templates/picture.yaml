background: "#a93f2b"
let:
  u: "{{ min(width, height) / 63 }}"
  inset: "{{ max(2.5, 3.4 * u) }}"
  picture: "{{ card.picture | default('') }}"
  typed: "{{ card.grab | default(card.ending | default('')) | string }}"
  top: "{{ inset + ((15 if typed == '' else 22) if card.kana is defined and height > 1.2 * width else 3) * u }}"
  room: ["{{ inset + 2.5 * u }}", "{{ top }}", "{{ width - 2 * inset - 5 * u }}", "{{ height - top - inset - 2.5 * u }}"]
  shared: "{{ room[3] / 2 if picture != '' and typed != '' else 0 }}"
elements:
  - {type: part, template: frame, let: {sheet: white}}
  - {type: image, if: picture != '', src: "{{ picture }}", box: ["{{ room[0] }}", "{{ top + shared }}", "{{ room[2] }}", "{{ room[3] - shared }}"]}
  - type: part
    if: typed != ''
    template: verse
    let: {area: ["{{ room[0] }}", "{{ top }}", "{{ room[2] }}", "{{ room[3] - shared }}"], most: "{{ 14 * u }}"}
  - {type: part, if: card.kana is defined, template: initial, let: {d: "{{ 20 * u }}"}}
