# A time with no words is matched with its figures, and a picture with no words with itself.
background: "{{ values.paper }}"
elements:
  - type: part
    template: face
    let:
      words: "{{ card.word | default(card.clock | default('')) }}"
      picture: "{{ card.picture | default('') if words == '' else '' }}"
      clock: false
      tint: "#f6b73c"
