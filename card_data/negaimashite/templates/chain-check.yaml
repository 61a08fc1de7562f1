# Checks `plays` that run left to right from `start`, for the example called `key`. Only the last may reach its goal.
elements:
  - type: part
    template: example-check
    repeat: plays
    as: play
    let:
      sums: "{{ [[plays[loop.index0 - 1].result if loop.index0 else start, values.examples.signs[play.sign], play.number, play.result]] }}"
      claims: "{{ claims + [[(play.result in goals) == loop.last, 'it must reach its goal with its last play, and not before']] }}"
