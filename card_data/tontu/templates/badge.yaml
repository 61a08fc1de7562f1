# A material or destination (`of`, its id) in its own outline, `across` mm wide.
let:
  badge: "{{ theme.badges[(cards[of].tags | select('in', values.classes) | first) if of in cards else of] }}"
elements:
  - type: group
    scale: "{{ across / 100 }}"
    elements:
      - type: path
        d: "{{ badge.outline }}"
        fill: "{{ ground | default(theme.colours[of][1]) }}"
        stroke: "{{ theme.colours[of][0] }}"
        stroke_width: "{{ (2 + 12 / across) if ink == 'mono' else (2 + 32 / across) }}"
        round: true
      - {type: image, box: "{{ badge.picture }}", src: "art/{{ of }}"}
