# Two elves race for one request.
size: [89, 34]
elements:
  - {type: image, box: [3, 0, 34, 34], src: art/elf-point}
  - {type: card, box: [34, 9, 21, 21], rotate: -6, id: "{{ tagged.present[20 % tagged.present | length].id }}", side: back}
  - {type: group, at: [86, 0], mirror: true, elements: [{type: image, box: [0, 0, 34, 34], src: art/elf-point}]}
