background: "{{ values.paper }}"
elements:
  - type: part
    template: face
    let: {words: "{{ card.match | default('') }}", picture: "{{ card.picture | default('') }}", clock: "{{ card.clock is defined }}", tint: "#6cc3b0"}
