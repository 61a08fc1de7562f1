# Cards in a line: `ids`, each `w` wide and `pitch` apart. `down` shows their backs.
# A card that has left the pack leaves a gap, and the example's check reports it.
elements:
  - type: group
    repeat: "{{ ids }}"
    step: ["{{ pitch }}", 0]
    let:
      hidden: "{{ down | default(false) }}"
      id: "{{ item if item is string else tagged.number[0].id if hidden else 'n' ~ item }}"
    elements:
      - {type: card, if: id in cards, box: [0, 0, "{{ w }}", "{{ w * 88 / 63 }}"], id: "{{ id }}", side: "{{ 'back' if hidden else 'front' }}"}
