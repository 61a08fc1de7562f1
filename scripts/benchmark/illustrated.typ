// The illustrated fronts in Typst, with no checks, bleed, cut marks or captions.
#set page(width: 210mm, height: 297mm, margin: (left: 10.5mm, top: 16.5mm, rest: 0mm))
#set text(font: "Fira Sans")

#let drop = image("icons/drop.svg", height: 0.95em)
#let marked(words) = {
  show "[[drop]]": box(drop)
  show regex("\*\*[^*]+\*\*"): found => strong(found.text.trim("*"))
  words
}

#let front(row) = block(width: 63mm, height: 88mm, clip: true)[
  #place(dx: -3mm, dy: -3mm, image("art/" + row.id + ".jpg", width: 69mm, height: 94mm))
  #place(dx: -3mm, dy: -3mm, image("borders/" + row.clan + ".png", width: 69mm, height: 94mm))
  #place(dx: 6mm, dy: 6mm, text(size: 13pt, weight: "bold", fill: white, stroke: 0.2mm + black, row.name))
  #for n in range(int(row.water)) { place(dx: 6mm, dy: 16mm + n * 5.5mm, image("icons/drop.svg", width: 5mm)) }
  #place(dx: 7mm, dy: 59mm, block(width: 49mm, text(size: 8pt, marked(row.rules))))
  #place(dx: 7mm, dy: 78mm, text(size: 7pt, upper(row.clan) + " · " + str(int(row.water) * 2 + 1) + " points"))
]

#for rows in csv("cards.csv", row-type: dictionary).chunks(9) {
  pagebreak(weak: true)
  grid(columns: (63mm,) * 3, ..rows.map(front))
}
