# A space in a verse starts a new column, where that makes five at most. A verse with no Japanese runs across.
background: "#2f6552"
let:
  u: "{{ min(width, height) / 63 }}"
  inset: "{{ max(2.5, 3.4 * u) }}"
  typed: "{{ card.verse | default('') | string }}"
  upright: "{{ typed | plain | select('ge', '⺀') | list | length > 0 }}"
  phrases: "{{ typed.split() }}"
  split_reading: "{% for phrase in phrases %}{{ 'yes' if phrase.count('｜') != phrase.count('》') }}{% endfor %}"
  in_lines: "{{ upright and '\\n' not in typed and 1 < phrases | length < 6 and not split_reading }}"
  top: "{{ inset + 15 * u }}"
  area: ["{{ inset + 3 * u }}", "{{ top }}", "{{ width - 2 * inset - 6 * u }}", "{{ height - top - inset - 6.5 * u }}"]
  longest: "{{ (phrases if in_lines else ['']) | map('plain') | map('length') | max }}"
elements:
  - {type: part, template: frame, let: {sheet: "linear-gradient(#fffdf6, #fbf0d5)"}}
  - {type: image, src: art/plum, box: ["{{ inset + 0.2 * u }}", "{{ inset + 0.6 * u }}", "{{ 30 * u }}", "{{ 13 * u }}"]}
  - {type: image, src: art/mist, box: ["{{ width - inset - 31 * u }}", "{{ height - inset - 6.2 * u }}", "{{ 30 * u }}", "{{ 5.4 * u }}"]}
  - {type: part, template: initial, let: {d: "{{ 11.5 * u }}"}}
  - type: text
    if: upright
    box: "{{ area }}"
    text: "{{ phrases | join('\\n') if in_lines else typed }}"
    markup: basic
    direction: vertical
    font: "{{ values.font }}"
    size: "{{ max(2.83 * min(10.5 * u, max(area[3] / (longest + 0.3), 5.5 * u)), 5) }}"
    min_size: 5
    line_height: 1.8
    color: "{{ values.ink }}"
    align: center
    valign: middle
  - {type: part, if: not upright, template: words, let: {words: "{{ typed }}", most: "{{ 10 * u }}", wraps_at: 0.8}}
