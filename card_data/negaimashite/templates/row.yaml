# Cards in a line: `ids`, each `w` wide and `pitch` apart. `down` shows their backs.
elements:
  - type: card
    repeat: "{{ ids }}"
    step: ["{{ pitch }}", 0]
    box: [0, 0, "{{ w }}", "{{ w * 88 / 63 }}"]
    id: "{{ item if item is string else 'n' ~ item }}"
    side: "{{ 'back' if down | default(false) else 'front' }}"
