background: "{{ values.paper }}"
elements:
  - type: part
    template: scene
    let: {words: "{{ card.question | default('') }}", picture: "{{ card.picture | default('') }}", colour: "{{ values.ink }}",
          sky: "#9fd8f5", haze: "#e3f5fd", chick: egg, clock: "{{ card.clock is defined }}", behind: false}
