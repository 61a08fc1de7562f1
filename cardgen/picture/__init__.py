"""A picture file's bytes go in, and `Artwork` comes out: frames of vectors, or of pixels packed for a PDF.

`imaging` is the one door to the work that needs compiled libraries, which `native` does with Pillow and resvg.
"""
