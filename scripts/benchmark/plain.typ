// The benchmark's fronts in Typst: shaped text and line-breaking rules, but no checks, cut marks or captions.
#set page(width: 210mm, height: 297mm, margin: (left: 10.5mm, top: 16.5mm, rest: 0mm))
#set text(font: "BIZ UDPGothic", lang: "ja")

#let line-at(y, size, words) = place(top + center, dy: y, text(size: size, words))

#let front(row) = block(width: 63mm, height: 88mm)[
  #place(center + horizon, rect(width: 59mm, height: 84mm, radius: 3mm, stroke: (paint: rgb(row.colour), thickness: 1mm)))
  #line-at(4mm, 12pt, row.name)
  #line-at(10mm, 36pt, row.value)
  #place(top + center, dy: 25mm, image(row.art, width: 38mm))
  #place(dx: 4mm, dy: 66mm, block(width: 55mm, text(size: 8pt, row.text)))
]

#for rows in csv("cards.csv", row-type: dictionary).chunks(9) {
  pagebreak(weak: true)
  grid(columns: (63mm,) * 3, ..rows.map(front))
}
