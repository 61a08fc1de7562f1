paper: b5
margin: 6
sides: short-edge
back_offset: [0.5, -1]
gaps: true
split: true
ink: color
