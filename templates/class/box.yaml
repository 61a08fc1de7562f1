# One panel of a class set's box, or of a game's box that names no template. box-number.yaml goes over it.
# The front and the back are designed 60 wide or deep, and scaled to the box, margins and all, however small it is.
allow: [safe-zone, illegible]
let:
  zoom: "{{ min(width, height) / 60 }}"
  w: "{{ width / zoom }}"
  h: "{{ height / zoom }}"
elements:
  - type: group
    if: panel == 'front'
    scale: "{{ zoom }}"
    let:
      head: "{{ 0.24 * h }}"
    elements:
      # The border is open at the top, where the thumb notch is.
      - type: path
        d: "M {{ w / 2 - 11 }} 3 H 3 V {{ h - 3 }} H {{ w - 3 }} V 3 H {{ w / 2 + 11 }}"
        stroke: "{{ box.accent }}"
        stroke_width: 0.5
        round: true
      - &title
        type: text
        box: [6, 7, "{{ w - 12 }}", "{{ head }}"]
        text: "{{ box.title }}"
        markup: true
        font: "{{ box.heading_font }}"
        bold: true
        color: "{{ box.accent }}"
        size: 15
        min_size: 1
        line_height: 1.25
        align: center
        valign: middle
      - type: card
        if: not box.numbered
        id: "{{ box.contents[0].cards[0] }}"
        box: [12, "{{ head + 9 }}", "{{ w - 24 }}", "{{ h - head - 20 }}"]
      - &words
        type: text
        box: [6, "{{ h - 8.8 }}", "{{ w - 12 }}", 4.5]
        text: "{{ box.words.total }}"
        markup: true
        font: "{{ box.font }}"
        size: 9
        min_size: 1
        line_height: 1.25
        align: center
        valign: middle

  - type: group
    if: panel == 'back'
    scale: "{{ zoom }}"
    let:
      pitch: "{{ min((h - 20.5) / box.contents | length, 32) }}"
      roomy: "{{ pitch > 22 }}"
    elements:
      - {type: rect, box: [3, 3, "{{ w - 6 }}", "{{ h - 6 }}"], stroke: "{{ box.accent }}", stroke_width: 0.5, round: true}
      - <<: *title
        box: [6, 5.5, "{{ w - 23 }}", 9]
        text: "{{ box.words.contents }}\n{{ box.words.total }}"
        size: 9
        align: left
      # With room, a kind's cards go under its name, and else before it.
      - type: group
        repeat: box.contents
        as: kind
        at: [6, 16.5]
        step: [0, "{{ pitch }}"]
        let:
          beside: "{{ 19 if kind.name else w - 26 }}"
          room: "{{ [0, 8.5, w - 12, pitch - 12] if roomy else [0, 1.2, beside, pitch - 2.4] }}"
          line: "{{ [0, 1, w - 12, 7] if roomy else [20.5, 0, w - 32.5, pitch] }}"
          across: "{{ min(room[3] * kind.aspect, 11.5 if room[2] > 40 else 9) }}"
          shown: "{{ min(kind.cards | length, ((room[2] + 0.6) / (across + 0.6)) | int) }}"
        elements:
          - {type: line, points: [[0, 0], ["{{ w - 12 }}", 0]], stroke: "{{ box.accent }}", stroke_width: 0.15}
          - type: card
            repeat: shown
            id: "{{ kind.cards[item * (kind.cards | length) // shown] }}"
            box: [0, "{{ room[1] }}", "{{ across }}", "{{ room[3] }}"]
            step: ["{{ across + 0.6 }}", 0]
          - <<: *words
            box: ["{{ line[0] }}", "{{ line[1] }}", "{{ line[2] - 12.5 }}", "{{ line[3] }}"]
            text: "{{ kind.name }}"
            size: 8
            align: left
          - <<: *words
            box: ["{{ w - 24 }}", "{{ line[1] }}", 12, "{{ line[3] }}"]
            text: "{{ kind.times }}"
            size: 8.5
            align: right

  - <<: *title
    if: panel not in ['front', 'back']
    let:
      margin: "{{ min(4, width / 10) }}"
      ring: "{{ min(0.75 * height, 0.3 * width) + margin / 2 if box.numbered else 0 }}"
    box: ["{{ margin }}", "{{ 0.12 * height }}", "{{ width - ring - 2 * margin }}", "{{ 0.76 * height }}"]
    size: 11
    align: "{{ 'left' if box.numbered else 'center' }}"
