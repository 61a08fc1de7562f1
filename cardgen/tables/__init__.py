"""A table file's bytes, or pasted text, go in. Sheets of what a person sees in each cell come out.

`book.Book` reads them for games, kits and registers alike, and `vocabulary` has every heading that is known.
"""
