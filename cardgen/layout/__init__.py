"""In: a game, an edition and a card or a figure's name. Out: a `Drawing`, with its frame, faults and what it read.

Start at `faces.py`. `walk.py` works out a template's elements, and hands each to its type.
"""
