"""`Imaging` on Pillow and resvg: files and markup go in, and `Pixels` come out. No other package imports them."""

from cardgen.picture.native.decode import decode, inspect
from cardgen.picture.native.pillow import as_jpeg, contrast, in_cmyk, in_rgb, on_white, scaled
from cardgen.picture.native.resvg import draw_svg

__all__ = ["as_jpeg", "contrast", "decode", "draw_svg", "in_cmyk", "in_rgb", "inspect", "on_white", "scaled"]
