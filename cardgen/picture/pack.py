"""Pixels packed as a PNG file, or as a PDF takes them."""

import struct
import zlib
from dataclasses import replace
from itertools import compress

from cardgen.model.frame import Colour, Raster
from cardgen.model.units import INCH
from cardgen.picture.formats import PNG_SIGNATURE, raster
from cardgen.picture.imaging import imaging
from cardgen.picture.pixels import INVERSE, Pixels, either, extremes
from cardgen.runtime.spool import Spool

_COLOUR_TYPES = {"L": 0, "RGB": 2, "LA": 4, "RGBA": 6}
_UNFILTERED, _LESS_ROW_ABOVE = b"\0", b"\2"
# Resampling leaves fainter pixels with any colour, and spreads the levels at an edge over this many.
_FAINT = b"\xff" * 32 + bytes(224)
_RINGING = 32


def pack(pixels: Pixels, lossy: bool = False) -> Raster:
    """`lossy` suits a picture that came as a JPEG."""
    alpha = pixels.alpha()
    if alpha is not None:
        colour = pack(pixels.without_unseen().with_alpha(None), lossy)
        if alpha.count(255) == len(alpha):
            return colour
        mask = pack(Pixels(pixels.size, "L", alpha))
        return replace(colour, digest=colour.digest[:16] + mask.digest[:16], alpha=mask, ink=_only_ink(pixels, alpha))
    if lossy and (jpeg := imaging().as_jpeg(pixels)):
        return raster(*pixels.size, len(pixels.mode), "jpeg", jpeg)
    return raster(*pixels.size, len(pixels.mode), "png", _compressed(pixels))


def spooled(packed: Raster, spool: Spool | None) -> Raster:
    """With its data set aside, if there is a spool."""
    if spool is None:
        return packed
    alpha, cmyk = (part and spooled(part, spool) for part in (packed.alpha, packed.cmyk))
    return replace(packed, data=spool.kept(bytes(packed.data)), alpha=alpha, cmyk=cmyk)


def as_png(pixels: Pixels, dpi: float | None = None) -> bytes:
    chunks = [(b"IHDR", struct.pack(">IIBB3x", *pixels.size, 8, _COLOUR_TYPES[pixels.mode]))]
    if dpi:
        per_metre = round(dpi * 1000 / INCH)
        chunks.append((b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)))
    chunks += [(b"IDAT", _compressed(pixels)), (b"IEND", b"")]
    parts = [PNG_SIGNATURE]
    for kind, body in chunks:
        parts += [len(body).to_bytes(4), kind, body, zlib.crc32(body, zlib.crc32(kind)).to_bytes(4)]
    return b"".join(parts)


def _only_ink(pixels: Pixels, alpha: bytes) -> Colour | None:
    faint = alpha.translate(_FAINT)
    showing = faint.translate(INVERSE)
    if (first := faint.find(0)) < 0:
        return None
    levels = []
    for band in pixels.colour_bands():
        low = extremes(either(band, faint))[0]
        high = 255 - extremes(either(band.translate(INVERSE), faint))[0]
        if high - low > _RINGING:
            return None
        some = bytes(compress(band[first::13], showing[first::13]))
        levels.append(max(range(low, high + 1), key=some.count))
    red, green, blue = levels if len(levels) == 3 else 3 * levels
    return red, green, blue


def _compressed(pixels: Pixels) -> bytes:
    """By differences, which are quicker, unless a few strips of it pack far smaller as they are."""
    strip = 12 * pixels.stride
    starts = range(pixels.height // 8 * pixels.stride, len(pixels.data), max(strip, pixels.height // 4 * pixels.stride))
    levels = b"".join(pixels.data[start : start + strip] for start in starts)
    sample = Pixels((pixels.width, len(levels) // pixels.stride), pixels.mode, levels)
    is_flat = len(_deflated(sample, _UNFILTERED)) < 0.75 * len(_deflated(sample, _LESS_ROW_ABOVE))
    return _deflated(pixels, _UNFILTERED if is_flat else _LESS_ROW_ABOVE)


def _deflated(pixels: Pixels, method: bytes) -> bytes:
    """Flat colour suits a search for repeats. A photograph suits differences, in which that is slow and finds few."""
    if method == _UNFILTERED:
        levels, packer = memoryview(pixels.data), zlib.compressobj(2)
    else:
        levels, packer = memoryview(imaging().less_row_above(pixels)), zlib.compressobj(2, strategy=zlib.Z_RLE)
    stride = pixels.stride
    rows = (levels[start : start + stride] for start in range(0, len(levels), stride))
    return packer.compress(method.join([b"", *rows])) + packer.flush()
