"""Imposition: finished faces and a printer's settings go in, and pages ready to print come out.

`sheets` is the way in for cards, tokens and boards. The flat pieces of a box and the printer's test sheet are here too.
"""
