background: "{{ values.paper }}"
elements:
  - type: part
    template: scene
    let: {words: "{{ card.answer | default('') }}", picture: "", colour: "#c0392b", sky: "#ffc48f", haze: "#fff0d6", chick: chick}
