"""Imposition: finished faces and a printer's settings go in, and pages ready to print come out.

`sheets.impose` is the way in for cards, round and hexagonal pieces and boards, and `plan` says what a layout costs
before anything is drawn. The flat pieces of a box and the printer's test sheet are here too. All of it is pure.
"""
