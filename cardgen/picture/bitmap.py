"""Artwork from a file of pixels."""

import math
import re
from collections.abc import Callable

from cardgen.model.frame import Raster
from cardgen.model.units import INCH
from cardgen.picture.artwork import PixelArtwork, pixel_size, stepped
from cardgen.picture.imaging import imaging
from cardgen.picture.jpeg import Jpeg, split_jpeg
from cardgen.picture.pixels import Pixels
from cardgen.picture.png import Png, split_png
from cardgen.runtime.limits import PIXELS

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
    "tiff": rb"II[*+]\0|MM\0[*+]",
    "psd": rb"8BPS",
}
_CONTAINERS: dict[str, Callable[[bytes], Png | Jpeg]] = {"png": split_png, "jpeg": split_jpeg}


def bitmap_format(data: bytes) -> str:
    """What a file's first bytes say that it is: a key of `_SIGNATURES`, or nothing."""
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return kind
    return ""


class Bitmap(PixelArtwork):
    def __init__(self, data: bytes, name: str, source: Callable[[], bytes]) -> None:
        super().__init__(name, source)
        self._format = bitmap_format(data)
        self.lossy = self._format in ("jpeg", "avif", "heif") or (self._format == "webp" and b"VP8L" not in data)
        container = _CONTAINERS[self._format](data) if self._format in _CONTAINERS else None
        header = imaging().inspect(data, self._format)
        self.resolution = self.width, self.height = header.width, header.height
        PIXELS.check(self.width * self.height)
        self.aspect = self.width / self.height
        self._is_cmyk = header.cmyk
        # Whether a PDF can take the file's data as it is.
        self._plain = False
        if container:
            container.check()
            self._plain = container.simple and (header.as_stored or not container.annotated)

    def dpi(self, width: float) -> float:
        return self.width * INCH / width if width else math.inf

    def side_for(self, needed: float, mono: bool) -> int:
        side = max(self.width, self.height)
        if mono:
            return math.ceil(stepped(needed, 4))
        if side > max(2 * needed, _SMALL):
            return math.ceil(stepped(max(needed, _SMALL / 2), 4))
        return side

    def pixels(self, side: int) -> Pixels:
        return imaging().decode(self._source(), self._format, pixel_size(self.aspect, side))

    def cmyk(self, side: int) -> Pixels | None:
        if not self._is_cmyk:
            return None
        return imaging().decode(self._source(), self._format, pixel_size(self.aspect, side), cmyk=True)

    def as_stored(self, side: int) -> Raster | None:
        if not self._plain or side != max(self.width, self.height):
            return None
        return _CONTAINERS[self._format](self._source()).raster()
