"""Cards from a plain list. A grid of cells, a kit and a few choices go in, and a game in memory comes out.

The kits themselves are data, in templates/kits/. Nothing here names one.
"""
