"""Artwork from a PNG, JPEG or WebP file."""

import math
from typing import TYPE_CHECKING

from cardgen.model.frame import Frame, Picture, Raster
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.faults import naming
from cardgen.picture.png import SIGNATURE, split_png

if TYPE_CHECKING:
    from PIL.Image import Image

PRINT_DPI = 300
# The longer side of every artwork's frame, in mm.
SIDE = 100.0


def bitmap_format(data: bytes) -> str:
    """`png`, `jpeg`, `webp` or nothing."""
    if data.startswith(SIGNATURE):
        return "png"
    if data.startswith(b"\xff\xd8\xff"):
        return "jpeg"
    return "webp" if data[:4] == b"RIFF" and data[8:12] == b"WEBP" else ""


def frame_size(aspect: float) -> Size:
    return Size(SIDE, SIDE / aspect) if aspect > 1 else Size(SIDE * aspect, SIDE)


def printed_side(size: Size, aspect: float) -> float:
    """The longer side, in mm, of a picture that covers `size`."""
    return max(size.width, size.height, size.width / aspect, size.height * aspect, 0.1)


def stepped(amount: float) -> float:
    """Round up to a power of √2, so that nearby sizes share one frame."""
    return math.pow(2, math.ceil(2 * math.log2(amount)) / 2)


def framed(raster: Raster, aspect: float) -> Frame:
    size = frame_size(aspect)
    return Frame(size, [Picture(raster, Box(0, 0, *size))])


class Bitmap:
    """Holds the file, not its pixels, so that a deck of photographs fits in memory."""

    warnings = ()

    def __init__(self, data: bytes, name: str) -> None:
        self._data, self._name, self._format = data, name, bitmap_format(data)
        self._frames: dict[tuple[bool, int], Frame] = {}
        self._plain: Raster | None = None
        if self._format == "png":
            png = split_png(data)
            png.check_rows()
            self._plain = png.raster() if png.plain else None
        elif self._format == "jpeg":
            from cardgen.picture.jpeg import checked_jpeg

            self._plain = checked_jpeg(data)
        if self._plain:
            self.width, self.height = self._plain.width, self._plain.height
        else:
            from cardgen.picture.decode import upright_size

            self.width, self.height = upright_size(data, self._format)

    @property
    def aspect(self) -> float:
        return self.width / self.height

    def dpi(self, width: float) -> float:
        return self.width * INCH / width if width else math.inf

    def frame(self, size: Size, mono: bool) -> Frame:
        needed = printed_side(size, self.aspect) / INCH * PRINT_DPI
        side = max(self.width, self.height)
        if mono:
            side = math.ceil(stepped(needed))
        else:
            # A small picture costs little, and whole it serves every size.
            while side > max(2 * needed, 1024):
                side = math.ceil(side / 2)
        if (mono, side) not in self._frames:
            with naming(self._name):
                self._frames[mono, side] = framed(self.raster(side, mono), self.aspect)
        return self._frames[mono, side]

    def image(self, side: int | None = None) -> "Image":
        """The pixels, upright and in sRGB, with `side` of them along the longer side."""
        from cardgen.picture.decode import decode

        return decode(self._data, self._format, side)

    def raster(self, side: int, mono: bool) -> Raster:
        if self._plain and not mono and side == max(self.width, self.height):
            return self._plain
        from cardgen.picture.pack import pack
        from cardgen.picture.sketch import sketch

        if mono:
            return pack(sketch(self.image(side)))
        lossy = self._format == "jpeg" or (self._format == "webp" and b"VP8L" not in self._data)
        return pack(self.image(side), lossy)
