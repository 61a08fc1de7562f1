"""In: a document's Markdown with Jinja, an edition's materials and a paper. Out: its pages, faults and reads.

`source` gives blocks, the `galley` sets them as slices, `pagination` pours those into columns, and `pages` leads.
"""
