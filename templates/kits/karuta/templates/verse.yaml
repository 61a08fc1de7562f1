# `typed` in columns, in `area`. A space starts a new column, where that makes five at most. With no Japanese, it runs across.
let:
  upright: "{{ typed | plain | max >= '⺀' }}"
  phrases: "{{ typed.split() }}"
  split_reading: "{% for phrase in phrases %}{{ 'yes' if phrase.count('｜') != phrase.count('》') }}{% endfor %}"
  in_lines: "{{ '\\n' not in typed and 1 < phrases | length < 6 and not split_reading }}"
elements:
  - type: text
    if: upright
    box: "{{ area }}"
    text: "{{ phrases | join('\\n') if in_lines else typed }}"
    markup: true
    direction: vertical
    font: "{{ values.font }}"
    size: "{{ max(2.83 * most, 5) }}"
    wrap_size: "{{ max(2.83 * (3.5 * u if in_lines else 0.75 * most), 5) }}"
    min_size: 5
    line_height: "{{ 1.8 if '《' in typed else 1.4 }}"
    color: "{{ values.ink }}"
    align: center
    valign: middle
  - {type: part, if: not upright, template: words, let: {words: "{{ typed }}", most: "{{ 10 * u }}", wraps_at: 0.8}}
