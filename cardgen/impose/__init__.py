"""Imposition: finished faces and a printer's settings go in, and pages ready to print come out.

`sheets` is the way in for cards, tokens and boards. Booklets and the flat pieces of a box are here too.
"""
