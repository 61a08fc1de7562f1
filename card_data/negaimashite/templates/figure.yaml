# A fat outlined stroke along `d`, of `weight` and `colour`.
elements:
  - {type: group, if: ink == 'color', at: [0.6, 0.7], elements: [{type: path, d: "{{ d }}", stroke: "{{ theme.line }}", stroke_width: "{{ weight + 1.4 }}", round: true}]}
  - {type: group, if: ink == 'mono', at: [0.35, 0.4], elements: [{type: path, d: "{{ d }}", stroke: black, stroke_width: "{{ weight + 1.4 }}", round: true}]}
  - {type: path, d: "{{ d }}", stroke: "{{ theme.line }}", stroke_width: "{{ weight + 1.4 }}", round: true}
  - {type: path, d: "{{ d }}", stroke: "{{ colour }}", stroke_width: "{{ weight }}", round: true}
