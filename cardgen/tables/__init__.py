"""A table file's bytes, or pasted text, go in. Sheets of the text that a person sees in each cell come out.

`book.Book` picks the reader. Nothing here knows what a card is.
"""
