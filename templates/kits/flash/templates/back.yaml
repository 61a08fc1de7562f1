background: "{{ values.paper }}"
elements:
  - type: part
    template: scene
    let: {words: "{{ card.answer | default(card.clock | default('')) }}", picture: "{{ card.back_picture | default('') }}",
          colour: "#c0392b", sky: "#ffc48f", haze: "#fff0d6", chick: chick, clock: false, behind: true}
