# A line of `text`, centred on `at`, at most `room` wide.
let:
  room: "{{ room | default(26) }}"
elements:
  - type: text
    box: ["{{ -room / 2 }}", -3, "{{ room }}", 6]
    text: "{{ text }}"
    markup: true
    size: 9
    min_size: 7.5
    bold: true
    color: "{{ theme.document.color }}"
    align: center
    valign: "{{ 'bottom' if lang == 'ja' else 'middle' }}"
