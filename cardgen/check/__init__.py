"""In: a game, and its faces and figures as drawn. Out: diagnostics. Nothing here changes what prints.

Checks on a frame know no element type. They see `marks`, decide by geometry where that is enough, and else by `proofs`.
"""
