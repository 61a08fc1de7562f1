"""In: a game, and its faces and figures as drawn. Out: diagnostics. Nothing here changes what prints.

Checks on a frame see it as a `FlatScene` of marks. They prove what they can from geometry, then from the lightest and
darkest tone of a ground that is rendered once, and compare pixels only where that leaves a doubt.
"""
