"""In: a game, an edition and a card or a figure's name. Out: a `Drawing`, with its frame, faults and what it read.

Start at `faces.py`. It walks a template by `drawing.py`, which has one module for each kind of element.
"""
