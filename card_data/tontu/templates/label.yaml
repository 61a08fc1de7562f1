# Lettering in a figure: `words` in the middle of `area`.
# It may be given `pt`, `tone`, `flush` (the alignment) and `foot`, which lines up words with and without furigana.
elements:
  - type: text
    box: "{{ area }}"
    text: "{{ words }}"
    markup: true
    font: "{{ theme.font }}"
    size: "{{ pt | default(8) }}"
    min_size: 7
    color: "{{ tone | default(theme.line) }}"
    align: "{{ flush | default('center') }}"
    valign: "{{ 'bottom' if foot is defined else 'middle' }}"
