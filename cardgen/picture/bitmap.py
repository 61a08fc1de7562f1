"""Artwork from a file of pixels."""

import copy
import math
import re
from collections.abc import Callable
from dataclasses import replace

from cardgen.model.frame import Colour, Frame, Picture, Raster
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.faults import naming
from cardgen.picture.imaging import imaging
from cardgen.picture.jpeg import Jpeg, split_jpeg
from cardgen.picture.pack import pack
from cardgen.picture.pixels import Pixels
from cardgen.picture.png import Png, split_png
from cardgen.picture.sketch import sketch
from cardgen.picture.tint import tinted_pixels
from cardgen.runtime.limits import PIXELS
from cardgen.runtime.spool import Spool

PRINT_DPI = 300
# The longer side of every artwork's frame, in mm.
SIDE = 100.0
# A picture of up to this many pixels a side costs little, and whole it serves every size.
_SMALL = 1024
_SIGNATURES = {
    "png": rb"\x89PNG\r\n\x1a\n",
    "jpeg": rb"\xff\xd8\xff",
    "webp": rb"RIFF....WEBP",
    "avif": rb"....ftyp(....){0,8}avi[fs]",
    "heif": rb"....ftyp(....){0,8}(hei[cxms]|hev[cx]|m[is]f1)",
    "gif": rb"GIF8[79]a",
    "bmp": rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0",
}
_CONTAINERS: dict[str, Callable[[bytes], Png | Jpeg]] = {"png": split_png, "jpeg": split_jpeg}


def bitmap_format(data: bytes) -> str:
    """What a file's first bytes say that it is: a key of `_SIGNATURES`, or nothing."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return kind
    return ""


def frame_size(aspect: float) -> Size:
    return Size(SIDE, SIDE / aspect) if aspect > 1 else Size(SIDE * aspect, SIDE)


def pixel_size(aspect: float, side: int) -> tuple[int, int]:
    """With `side` pixels along the longer side."""
    width, height = (max(1, round(side * length / SIDE)) for length in frame_size(aspect))
    PIXELS.check(width * height)
    return width, height


def printed_side(size: Size, aspect: float) -> float:
    """The longer side, in mm, of a picture that covers `size`."""
    return max(size.width, size.height, size.width / aspect, size.height * aspect, 0.1)


def stepped(amount: float, steps: int = 2) -> float:
    """Round up to one of so many steps to each doubling, so that nearby sizes share one frame."""
    return math.pow(2, math.ceil(steps * math.log2(amount)) / steps)


def framed(raster: Raster, aspect: float) -> Frame:
    size = frame_size(aspect)
    return Frame(size, [Picture(raster, Box(0, 0, *size))])


def finished(pixels: Pixels, mono: bool, tint: Colour | None, lossy: bool = False) -> Raster:
    if tint:
        pixels = tinted_pixels(pixels, tint)
    if mono:
        return pack(sketch(pixels))
    return pack(pixels, lossy)


class Bitmap:
    """Holds only rasters of print size. It asks `source` for the file again, so that many photographs fit in memory."""

    warnings = ()

    def __init__(self, data: bytes, name: str, source: Callable[[], bytes]) -> None:
        self._name, self._source, self._format = name, source, bitmap_format(data)
        self._spool: Spool | None = None
        self._frames: dict[tuple[bool, Colour | None, int], Frame] = {}
        self._lossy = self._format in ("jpeg", "avif", "heif") or (self._format == "webp" and b"VP8L" not in data)
        self.width, self.height, as_stored = imaging().inspect(data, self._format)
        PIXELS.check(self.width * self.height)
        # Whether a PDF can take the file's data as it is.
        self._plain = False
        if self._format in _CONTAINERS:
            container = _CONTAINERS[self._format](data)
            container.check()
            self._plain = container.simple and (as_stored or not container.annotated)

    def reading(self, source: Callable[[], bytes], spool: Spool | None = None) -> "Bitmap":
        """The same picture, sharing its rasters, with another way to the same bytes. New rasters go on the `spool`."""
        twin = copy.copy(self)
        twin._source, twin._spool = source, spool
        return twin

    @property
    def aspect(self) -> float:
        return self.width / self.height

    def dpi(self, width: float) -> float:
        return self.width * INCH / width if width else math.inf

    def frame(self, size: Size, mono: bool, tint: Colour | None = None) -> Frame:
        needed = printed_side(size, self.aspect) / INCH * PRINT_DPI
        side = max(self.width, self.height)
        if mono:
            side = math.ceil(stepped(needed))
        elif side > max(2 * needed, _SMALL):
            side = math.ceil(stepped(max(needed, _SMALL / 2), 4))
        key = mono, tint, side
        if key not in self._frames:
            with naming(self._name):
                self._frames[key] = framed(self._kept(self._raster(*key)), self.aspect)
        return self._frames[key]

    def pixels(self, side: int) -> Pixels:
        """Upright and in sRGB, with `side` of them along the longer side."""
        return imaging().decode(self._source(), self._format, pixel_size(self.aspect, side))

    def _kept(self, raster: Raster) -> Raster:
        if self._spool is None:
            return raster
        alpha = raster.alpha and self._kept(raster.alpha)
        return replace(raster, data=self._spool.kept(bytes(raster.data)), alpha=alpha)

    def _raster(self, mono: bool, tint: Colour | None, side: int) -> Raster:
        if self._plain and not mono and not tint and side == max(self.width, self.height):
            return _CONTAINERS[self._format](self._source()).raster()
        return finished(self.pixels(side), mono, tint, self._lossy)
