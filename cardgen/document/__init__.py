"""In: a document's Markdown with Jinja, an edition's materials and a paper. Out: its pages, faults and reads.

`source` runs the Jinja, `markdown` reads blocks, the `galley` sets them as slices, and `pagination` fills `pages`.
"""
