# Words as large as suits them. It takes `words`, `area` (a box) and `most`, the largest size in mm.
# A short entry stays on one line, and a long one starts smaller and wraps.
let:
  bare: "{{ words | plain }}"
  wide: "{{ bare | select('ge', '⺀') | list | length }}"
  # A Japanese keyboard gives full-width figures and signs, and a long vowel for a minus.
  wide_figures: "{{ bare | select('in', '０１２３４５６７８９＋－ー＝＜＞（）．，：／％？＊　') | list | length }}"
  is_sum: "{{ wide == wide_figures and bare | upper == bare | lower }}"
  ems: "{{ wide + (bare | length - wide) * (0.66 if is_sum else 0.56) - 0.25 * bare.count(' ') + 0.1 }}"
  longest_share: "{{ max(bare.split('\\n') | map('length') | max, 1) / max(bare | length, 1) }}"
  em: "{{ min(most, max(area[2] / (ems * longest_share), most * wraps_at | default(0.36))) }}"
elements:
  - type: text
    box: "{{ area }}"
    text: "{{ words }}"
    markup: basic
    font: "{{ values.figures if is_sum else values.font }}"
    size: "{{ min(max(em * 2.83, 5), 1000) }}"
    min_size: 5
    line_height: 1.25
    color: "{{ colour | default(values.ink) }}"
    align: center
    valign: middle
