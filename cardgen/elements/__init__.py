"""One module for each type of element, with its keys, label, traits, measuring and drawing.

A module adds a type by naming an `ElementType` as its `ELEMENT`. Nothing else lists the types, or asks for one by name.
`shape.py` and `stack.py` hold what several types share.
"""
