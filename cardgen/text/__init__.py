"""Type. Marked-up words, a style and a game's fonts go in; positioned runs of glyphs come out.

`markup` reads the words, `runs` gives each stretch a font and has HarfBuzz shape it, `paragraph` fills lines,
`setting` places the runs across or down the page, and `fitting` finds the size.
"""
