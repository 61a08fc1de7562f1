"""Pixels packed as a PNG file, or as a PDF takes them. Only zlib is needed."""

import struct
import zlib
from dataclasses import replace
from itertools import compress

from cardgen.model.frame import Colour, Raster
from cardgen.model.units import INCH
from cardgen.picture.imaging import imaging
from cardgen.picture.pixels import INVERSE, Pixels, difference, extremes
from cardgen.picture.png import SIGNATURE, raster

_COLOUR_TYPES = {"L": 0, "RGB": 2, "LA": 4, "RGBA": 6}
_UNFILTERED, _LESS_ROW_ABOVE = b"\0", b"\2"
_ROWS_AT_ONCE = 32
# Resampling leaves fainter pixels with any colour, and spreads the levels at an edge over this many.
_SHOWING = bytes(255 * (alpha >= 32) for alpha in range(256))
_RINGING = 32
_SAMPLE_STEP = 13


def pack(pixels: Pixels, lossy: bool = False, level: int = 3) -> Raster:
    """`lossy` suits a picture that came as a JPEG. `level` is zlib's, for one that has no alpha."""
    alpha = pixels.alpha()
    if alpha is not None:
        colour = pack(pixels.without_unseen().with_alpha(None), lossy)
        if alpha.count(255) == len(alpha):
            return colour
        mask = pack(Pixels(pixels.size, "L", alpha))
        return replace(colour, digest=colour.digest[:16] + mask.digest[:16], alpha=mask, ink=_only_ink(pixels, alpha))
    if lossy and (jpeg := imaging().as_jpeg(pixels)):
        return raster(*pixels.size, len(pixels.mode), "jpeg", jpeg)
    return raster(*pixels.size, len(pixels.mode), "png", _compressed(pixels, level))


def as_png(pixels: Pixels, dpi: float | None = None, level: int = 2) -> bytes:
    """`level` is zlib's: 1 is quickest, and 9 smallest."""
    chunks = [(b"IHDR", struct.pack(">IIBB3x", *pixels.size, 8, _COLOUR_TYPES[pixels.mode]))]
    if dpi:
        per_metre = round(dpi * 1000 / INCH)
        chunks.append((b"pHYs", struct.pack(">IIB", per_metre, per_metre, 1)))
    chunks += [(b"IDAT", _compressed(pixels, level)), (b"IEND", b"")]
    parts = [SIGNATURE]
    for kind, body in chunks:
        parts += [len(body).to_bytes(4), kind, body, zlib.crc32(body, zlib.crc32(kind)).to_bytes(4)]
    return b"".join(parts)


def _only_ink(pixels: Pixels, alpha: bytes) -> Colour | None:
    showing = alpha.translate(_SHOWING)
    first = showing.find(255)
    if first < 0:
        return None
    mask = int.from_bytes(showing)
    hidden = int.from_bytes(showing.translate(INVERSE))
    levels = []
    for band in pixels.colour_bands():
        number = int.from_bytes(band)
        low, high = extremes((number | hidden).to_bytes(len(band)))[0], extremes((number & mask).to_bytes(len(band)))[1]
        if high - low > _RINGING:
            return None
        some = bytes(compress(band[first::_SAMPLE_STEP], showing[first::_SAMPLE_STEP]))
        levels.append(max(range(low, high + 1), key=some.count))
    red, green, blue = levels if len(levels) == 3 else 3 * levels
    return red, green, blue


def _compressed(pixels: Pixels, level: int) -> bytes:
    """Flat colour packs best as it is, and a photograph as each row's difference from the one above."""
    packer = zlib.compressobj(level)
    stride = pixels.stride
    parts = []
    for top in range(0, pixels.height, _ROWS_AT_ONCE):
        strip = pixels.data[top * stride : (top + _ROWS_AT_ONCE) * stride]
        method = _UNFILTERED
        if level and len(zlib.compress(strip[-stride:], 1)) > stride / 2:
            above = pixels.row(top - 1) if top else bytes(stride)
            method, strip = _LESS_ROW_ABOVE, difference(strip, above + strip[:-stride])
        rows = [method + strip[start : start + stride] for start in range(0, len(strip), stride)]
        parts.append(packer.compress(b"".join(rows)))
    return b"".join([*parts, packer.flush()])
