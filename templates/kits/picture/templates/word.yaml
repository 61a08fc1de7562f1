# English goes on four handwriting lines, and anything else is set plainly. It takes `words`, `area` and `most`.
# The lines must know the letters' size, so it is worked out here from their widths, and the text never shrinks.
let:
  letters: "{{ words | plain }}"
  is_english: "{{ letters | upper != letters | lower and not letters | select('ge', 'ɐ') | reject('in', '‘’“”–…') | list }}"
  count: "{{ min(letters.split() | length, 1 if letters | length < 15 else 2 if letters | length < 50 else 3) }}"
elements:
  - {type: part, if: not is_english, template: words}
  - type: group
    if: is_english
    let:
      rows: "{{ words.split() | slice(count) | map('join', ' ') | list }}"
      longest: >-
        {% set found = namespace(ems=1) %}{% for row in rows %}{% set found.ems = max(found.ems, 0.6 * row | length
        + 0.3 * row | select('in', 'mwMW%&@—…') | list | length + 0.18 * row | select('in', 'ABCDGHKNOQUVXY+=') | list | length
        - 0.2 * row | select('in', 'ijlI.,!') | list | length) %}{% endfor %}{{ found.ems }}
      em: "{{ max(min(most, area[2] / (longest | float + 0.2), area[3] / count / 1.25), 1.6) }}"
    elements:
      - type: group
        repeat: rows
        as: row
        # In ems, the textbook hand has its small letters 0.485 high, and its capitals 0.71.
        let: {base: "{{ area[1] + area[3] / 2 + (loop.index0 - (count - 1) / 2) * 1.25 * em + 0.26 * em }}"}
        elements:
          - type: line
            repeat: [-0.715, -0.485, 0, 0.19]
            points: [["{{ area[0] }}", "{{ base + item * em }}"], ["{{ area[0] + area[2] }}", "{{ base + item * em }}"]]
            stroke: "{{ '#e8705f' if item == 0 else '#8fb8dc' }}"
            stroke_width: "{{ (0.3 if item == 0 else 0.14) * u ** 0.8 }}"
            dash: "{{ [0.8 * u, 0.6 * u] if ink == 'mono' and item != 0 else [] }}"
          - type: text
            box: ["{{ area[0] }}", "{{ base - 0.88 * em }}", "{{ area[2] }}", "{{ em * 1.01 }}"]
            text: "{{ row }}"
            markup: basic
            font: textbook
            features: [-liga]
            size: "{{ em * 72 / 25.4 }}"
            color: "{{ values.ink }}"
            align: center
