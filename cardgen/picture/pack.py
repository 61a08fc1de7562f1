"""Pixels packed as a PDF takes them."""

import io
from dataclasses import replace

from PIL import Image

from cardgen.model.frame import Raster
from cardgen.picture.png import raster, split_png


def pack(image: Image.Image, lossy: bool = False) -> Raster:
    """Takes mode L, LA, RGB or RGBA. `lossy` suits a picture that came as a JPEG."""
    if image.mode.endswith("A"):
        colour, alpha = pack(image.convert(image.mode[:-1]), lossy), image.getchannel("A")
        if alpha.getextrema() == (255, 255):
            return colour
        mask = pack(alpha)
        return replace(colour, digest=colour.digest[:16] + mask.digest[:16], alpha=mask)
    if lossy and max(image.size) <= 65_500:
        file = io.BytesIO()
        image.save(file, "JPEG", quality=92, subsampling=0)
        return raster(*image.size, image.mode == "L", "jpeg", file.getvalue())
    return split_png(as_png(image)).raster()


def as_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=3, icc_profile=None)
    return file.getvalue()
