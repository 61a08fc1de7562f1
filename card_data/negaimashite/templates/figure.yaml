# A fat stroke along `d`, of `weight` and `colour`, with an outline and a shadow.
elements:
  - type: group
    if: ink == 'color'
    elements:
      - {type: path, repeat: 2, step: [0.6, 0.7], d: "{{ d }}", stroke: "{{ theme.line }}", stroke_width: "{{ weight + 1.4 }}", round: true}
      - {type: path, d: "{{ d }}", stroke: "{{ colour }}", stroke_width: "{{ weight }}", round: true}
  # A hollow figure is too faint across a table, and a fat black one would smear.
  - {type: path, if: ink == 'mono', d: "{{ d }}", stroke: black, stroke_width: "{{ min(weight, 3.4) }}", round: true}
