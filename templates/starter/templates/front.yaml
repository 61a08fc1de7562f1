# A box is [x, y, width, height], in mm from the card's top left. Later elements cover earlier ones.
# box は [x, y, 幅, 高さ] で、カードの左上からの mm です。あとの要素ほど上に重なります。
background: "{{ theme.paper }}"
let:
  points: "{{ card.points | default(0) }}"
elements:
  - {type: rect, box: [4.5, 4.5, 54, 79], radius: 4, fill: "{{ card.colour }}", stroke: "{{ theme.ink }}", stroke_width: 0.6}
  # `if` leaves an element out. Here it saves ink in the one-ink edition, --ink mono.
  # if で要素を省けます。ここでは、1色刷り（--ink mono）のインクを節約しています。
  - {type: ellipse, if: ink == 'color', box: [8.5, 14, 46, 46], fill: white, opacity: 0.6}
  # With no file ending, an SVG, PNG, JPEG or WebP will do.
  # 拡張子を書かなければ、SVG、PNG、JPEG、WebP のどれでも使えます。
  - {type: image, box: [11.5, 17, 40, 40], src: "art/{{ card.id }}"}

  - {type: ellipse, box: [7, 7, 12, 12], fill: white, stroke: "{{ theme.ink }}", stroke_width: 0.6}
  - type: text
    box: [7, 7, 12, 12]
    text: "{{ card.points | default('!') }}"
    font: rounded
    size: 22
    min_size: 12
    color: "{{ theme.ink }}"
    align: center
    valign: middle

  - {type: rect, box: [7, 62.5, 49, 18.5], radius: 2.5, fill: white}
  # Text shrinks as far as min_size to fit. markup turns on furigana, **bold** and [[pictures]].
  # 文字は min_size まで縮んで収まります。markup で、ふりがな、**太字**、[[絵]] が使えます。
  - type: text
    box: [8, 63.5, 47, 10]
    text: "{{ card.name }}"
    markup: true
    font: rounded
    size: 17
    min_size: 10
    color: "{{ theme.ink }}"
    align: center
    valign: middle
  # One dot for each point, centred, where there is room.
  # 場所があれば、点数と同じ数の丸を中央に並べます。
  - type: ellipse
    if: 0 < points <= 10 and card.text is undefined
    repeat: points
    step: [4.4, 0]
    box: ["{{ 32.1 - points * 2.2 }}", 75.5, 3.2, 3.2]
    fill: "{{ theme.cloth }}"
  - type: text
    if: card.text is defined
    box: [8, 73, 47, 7]
    text: "{{ card.text }}"
    markup: true
    bold: true
    size: 8.5
    min_size: 7
    color: "{{ theme.ink }}"
    align: center
    valign: middle
