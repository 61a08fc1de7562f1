background: "{{ values.paper }}"
let:
  u: "{{ min(width / 63, height / 80) }}"
  inset: "{{ max(2, 2.6 * u) + 3 * u }}"
  across: "{{ width - 2 * inset }}"
  down: "{{ height - 2 * inset }}"
  head: "{{ 17 * u }}"
  strokes: "{{ card.strokes | default('') | string }}"
  facts: "{{ [strokes ~ '画' if strokes.isdigit() else strokes, '部首 ' ~ card.radical if card.radical is defined else ''] | select | list }}"
  # Each row's label, words and colour, and its share of the height, which grows with its words.
  all_rows:
    - [よみ, "{{ card.reading | default('') }}", "#c0392b", "{{ 1 + card.reading | default('') | plain | length / 18 }}"]
    - [音, "{{ card.onyomi | default('') }}", "#2a6496", "{{ 1 + card.onyomi | default('') | plain | length / 18 }}"]
    - [訓, "{{ card.kunyomi | default('') }}", "#c0392b", "{{ 1 + card.kunyomi | default('') | plain | length / 18 }}"]
    - [いみ, "{{ card.meaning | default('') }}", "#7a4fa3", "{{ 1 + card.meaning | default('') | plain | length / 36 }}"]
    - [れい, "{{ card.example | default('') }}", "#3b7d4f", "{{ 1.5 + card.example | default('') | plain | length / 18 }}"]
  rows: "{{ all_rows | rejectattr(1, 'eq', '') | list }}"
  share: "{{ (down - head - 2 * u) / max(rows | sum(attribute=3), 1) }}"
elements:
  - {type: part, template: frame, let: {tint: "#f8d3d6"}}
  - {type: rect, box: ["{{ inset }}", "{{ inset }}", "{{ across }}", "{{ down }}"], radius: "{{ 1.5 * u }}", fill: white,
     stroke: "#4a2c20", stroke_width: "{{ 0.45 * u ** 0.8 }}"}
  - {type: image, if: not facts, src: art/blossom, box: ["{{ inset + u }}", "{{ inset + u }}", "{{ 13 * u }}", "{{ 9 * u }}"]}
  - type: part
    if: facts
    template: words
    let:
      words: "{{ facts | join('\\n') }}"
      area: ["{{ inset + 1.5 * u }}", "{{ inset + 2 * u }}", "{{ 15.5 * u }}", "{{ head - 3.5 * u }}"]
      most: "{{ 4.2 * u }}"
      wraps_at: 0.7
  - type: part
    template: words
    let:
      words: "{{ card.kanji | default('') }}"
      area: ["{{ inset + 17.5 * u }}", "{{ inset + 1.5 * u }}", "{{ across - 35 * u }}", "{{ head - 2.5 * u }}"]
      most: "{{ 13 * u }}"
  - type: group
    repeat: rows
    as: row
    let:
      top: "{{ inset + head + share * rows[:loop.index0] | sum(attribute=3) }}"
      tall: "{{ share * row[3] }}"
    elements:
      - {type: line, points: [["{{ inset + 2 * u }}", "{{ top }}"], ["{{ width - inset - 2 * u }}", "{{ top }}"]], stroke: "#c9b8a8",
         stroke_width: "{{ 0.25 * u ** 0.8 }}", dash: ["{{ 0.8 * u }}", "{{ 0.8 * u }}"]}
      - {type: rect, box: ["{{ inset + 2 * u }}", "{{ top + tall / 2 - 3.6 * u }}", "{{ 7.2 * u }}", "{{ 7.2 * u }}"], radius: "{{ 3.6 * u }}",
         fill: "{{ row[2] if ink == 'color' else 'white' }}", stroke: "{{ row[2] }}"}
      - {type: text, box: ["{{ inset + 2 * u }}", "{{ top + tall / 2 - 3.6 * u }}", "{{ 7.2 * u }}", "{{ 7.2 * u }}"], text: "{{ row[0] }}",
         font: rounded, size: "{{ (12 if row[0] | length == 1 else 8) * u }}", color: white, align: center, valign: middle}
      - type: part
        template: words
        let:
          # Word joiners keep each reading whole, so that many of them break between one and the next.
          typed: "{{ row[1] | string }}"
          words: "{{ typed.split('・') | map('join', '\u2060') | join('・\u200b') if '・' in typed and typed | plain == typed else typed }}"
          area: ["{{ inset + 10.5 * u }}", "{{ top + u }}", "{{ across - 12.5 * u }}", "{{ tall - 2 * u }}"]
          most: "{{ min(tall * 0.6, (12 if loop.length == 1 else 8) * u) }}"
          wraps_at: 0.6
  - {type: part, template: hole, let: {behind: true}}
