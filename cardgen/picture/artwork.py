"""What layout needs of a picture, whatever its file format, and what all that print as pixels share."""

import copy
import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple, Self

from cardgen.model.art import WHOLE, seen_from, within
from cardgen.model.frame import Colour, Frame, Group, Item, Picture, Raster
from cardgen.model.geometry import rectangle
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.cropping import Mask, masked, sliver
from cardgen.picture.faults import naming
from cardgen.picture.formats import Jpeg, Png, bitmap_format
from cardgen.picture.imaging import imaging
from cardgen.picture.pack import pack, spooled
from cardgen.picture.pixels import Header, Pixels
from cardgen.runtime.diagnostics import Diagnostic
from cardgen.runtime.limits import PIXELS
from cardgen.runtime.spool import Spool

PRINT_DPI = 300
# The longer side of every artwork's frame, in mm.
SIDE = 100.0
# A bitmap of up to this many pixels a side costs little, and whole it serves every size.
_SMALL = 1024
# Past this many a side, as on a board, spare pixels would take seconds, or pass the limit.
_LARGE = 4096
_FRAMES_KEPT = 256
_INK_SEARCH_SIDE = 1200
# An eraser and a soft shadow both leave alpha that is too faint to print.
_FAINTEST_INK = 8


class View(NamedTuple):
    """A `window` on a picture, printed at `size`. With `mono` it is black on white. A `tint` recolours it first."""

    size: Size
    mono: bool = False
    tint: Colour | None = None
    window: Box = WHOLE
    pixel_art: bool = False

    @property
    def whole(self) -> Size:
        """How large all of the picture would print."""
        return Size(self.size.width / self.window.width, self.size.height / self.window.height)

    def longer_side(self, aspect: float) -> float:
        """In mm, of a picture that covers the `whole`."""
        width, height = self.whole
        return max(width, height, width / aspect, height * aspect, 0.1)


class Artwork:
    # Width over height, the right way up.
    aspect: float
    # The width and height of a file of pixels.
    resolution: tuple[int, int] | None = None
    # Where the print differs from the file, as when a bundled font stands in for another.
    warnings: tuple[Diagnostic, ...] = ()

    def dpi(self, width: float) -> float:
        """The source's resolution when all of it is printed `width` mm wide: infinite for pure vectors."""
        return self.resolution[0] * INCH / width if self.resolution and width else math.inf

    def inked(self, window: Box) -> Box:
        """The window less its clear margins."""
        raise NotImplementedError

    def frame(self, view: View) -> Frame:
        """It has the window's aspect but any size, so that one can serve many. It has no items if all is clear."""
        raise NotImplementedError


class PixelStore:
    """Where an edition's finished pixels wait, and the one picture that it holds decoded, for its next part."""

    def __init__(self, spool: Spool | None = None) -> None:
        self.spool = spool
        self._latest: tuple[object, Pixels] | None = None

    def decoded(self, key: object, decode: Callable[[], Pixels]) -> Pixels:
        latest = self._latest
        if latest is None or latest[0] != key:
            self._latest = None
            self._latest = latest = key, decode()
        return latest[1]


class PixelArtwork(Artwork):
    """Holds only rasters of print size, with none of the pixels that a window or a mask leaves out.

    It asks its source for the file again, so that many photographs fit in memory.
    """

    # Whether the file came as a JPEG or the like, so that packing it as one loses nothing more.
    lossy = False

    def __init__(self, name: str, source: Callable[[], bytes]) -> None:
        self.name, self._source = name, source
        self._store = PixelStore()
        self._frames: dict[tuple[object, ...], Frame] = {}

    def reading(self, source: Callable[[], bytes], store: PixelStore) -> Self:
        """The same picture, sharing its rasters, with another way to the same bytes."""
        twin = copy.copy(self)
        twin._source, twin._store = source, store
        return twin

    def pixels(self, side: int) -> Pixels:
        """All of it, upright and in sRGB, with `side` of them along the longer side."""
        raise NotImplementedError

    def cmyk(self, side: int) -> Pixels | None:
        """The same pixels in the file's own inks, if it is CMYK."""
        return None

    def as_stored(self, side: int) -> Raster | None:
        """The file's own data, if a PDF can take that for these pixels."""
        return None

    def side_for(self, needed: float, mono: bool) -> int:
        """How many pixels to print along the longer side, where 300 dpi takes `needed`."""
        return math.ceil(stepped(needed) if needed < _LARGE else needed)

    def inked(self, window: Box) -> Box:
        with naming(self.name):
            whole = self._decoded(math.ceil(min(_INK_SEARCH_SIDE / max(window.size), 4 * _INK_SEARCH_SIDE)))
        part = _pixel_box(window, whole.size)
        ink = whole.cropped(part).inked(_FAINTEST_INK)
        if ink is None or ink.size == part.size:
            return window
        return seen_from(Box(0, 0, *whole.size), Box(part.x + ink.x, part.y + ink.y, *ink.size))

    def frame(self, view: View, mask: Mask | None = None) -> Frame:
        """`mask` says which parts of the window show."""
        size, window = view.size, view.window
        whole, needed = view.whole, view.longer_side(self.aspect) / INCH * PRINT_DPI
        side = self.side_for(needed, view.mono)
        if view.pixel_art and self.resolution and needed > max(self.resolution):
            # By a whole number, so that every pixel is as large as the next.
            side = max(self.resolution) * math.ceil(stepped(needed / max(self.resolution), 1))
        hidden = Size(max(window.x, 1 - window.right) * whole.width, max(window.y, 1 - window.bottom) * whole.height)
        kept = WHOLE if max(hidden) <= sliver(size) else window
        key = side, view[1:], kept, mask
        if key not in self._frames:
            if len(self._frames) >= _FRAMES_KEPT:
                self._frames.clear()
            with naming(self.name):
                self._frames[key] = self._framed(view, side, kept, mask)
        return self._frames[key]

    def _decoded(self, side: int) -> Pixels:
        if self.resolution:
            side = min(side, max(self.resolution))
        return self._store.decoded((self, side), lambda: self.pixels(side))

    def _framed(self, view: View, side: int, kept: Box, mask: Mask | None) -> Frame:
        window = view.window
        size = frame_size(self.aspect * window.width / window.height)
        raster = self.as_stored(side) if kept == WHOLE and not (view.mono or view.tint or mask) else None
        if raster is None:
            if mask:
                kept = within(window, mask.extent)
            raster, kept = self._raster(view, side, kept, mask)
        if raster is None:
            return Frame(size)
        box = within(Box(0, 0, *size), seen_from(window, kept))
        item: Item = Picture(spooled(raster, self._store.spool), box)
        if not Box(0, 0, *size).holds(box):
            item = Group((item,), clip=rectangle(Box(0, 0, *size)))
        return Frame(size, [item])

    def _raster(self, view: View, side: int, kept: Box, mask: Mask | None) -> tuple[Raster | None, Box]:
        """With the window that it covers, which ends on whole pixels."""
        whole = self._decoded(side)
        part = _pixel_box(kept, whole.size)
        kept = seen_from(Box(0, 0, *whole.size), part)

        def hidden_out(pixels: Pixels) -> Pixels:
            return masked(pixels, mask, seen_from(view.window, kept)) if mask else pixels

        pixels = _enlarged(whole.cropped(part), side / max(whole.size), view.pixel_art)
        if pixels.is_clear():
            return None, kept
        if view.tint:
            from cardgen.picture.tint import tinted_pixels

            pixels = tinted_pixels(pixels, view.tint)
        if view.mono:
            from cardgen.picture.mono import sketch, thumbnail

            pixels = hidden_out(sketch(pixels))
            return replace(pack(pixels), thumbnail=thumbnail(pixels)), kept
        raster = pack(hidden_out(pixels), self.lossy and not view.pixel_art)
        if not view.tint and (inks := self.cmyk(max(whole.size))):
            inks = _enlarged(inks.cropped(part), side / max(whole.size), view.pixel_art)
            raster = replace(raster, cmyk=pack(hidden_out(inks)))
        return raster, kept


class Bitmap(PixelArtwork):
    """Artwork from a file of pixels."""

    def __init__(self, data: bytes, name: str, source: Callable[[], bytes]) -> None:
        super().__init__(name, source)
        self._format = kind = bitmap_format(data)
        self.lossy = kind in ("jpeg", "avif", "heif") or (kind == "webp" and b"VP8L" not in data)
        file = Png(data) if kind == "png" else Jpeg(data) if kind == "jpeg" else None
        if isinstance(file, Png) and not file.annotated:
            header = Header(file.width, file.height)
        else:
            header = imaging().inspect(data, kind)
        self.resolution = self.width, self.height = header.width, header.height
        PIXELS.check(self.width * self.height)
        self.aspect = self.width / self.height
        self._is_cmyk = header.cmyk
        if file:
            file.check()
        # Whether a PDF can take the file's data as it is.
        self._plain = file is not None and file.simple and (header.as_stored or not file.annotated)

    def side_for(self, needed: float, mono: bool) -> int:
        side = max(self.width, self.height)
        if mono:
            # Edges are found at about the print's resolution, and scaling takes as long as finding them.
            if 0.9 <= side / needed <= 1.25:
                return side
            return min(math.ceil(stepped(needed, 4)), max(side, _LARGE))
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
        return (Png if self._format == "png" else Jpeg)(self._source()).raster()


def frame_size(aspect: float) -> Size:
    return Size(SIDE, SIDE / aspect) if aspect > 1 else Size(SIDE * aspect, SIDE)


def pixel_size(aspect: float, side: int) -> tuple[int, int]:
    """With `side` pixels along the longer side."""
    width, height = (max(1, round(side * length / SIDE)) for length in frame_size(aspect))
    PIXELS.check(width * height)
    return width, height


def stepped(amount: float, steps: int = 2) -> float:
    """Round up to one of so many steps to each doubling, so that nearby sizes share one frame."""
    return math.pow(2, math.ceil(steps * math.log2(amount)) / steps)


def _enlarged(pixels: Pixels, times: float, hard_edges: bool) -> Pixels:
    if times <= 1:
        return pixels
    size = round(pixels.width * times), round(pixels.height * times)
    PIXELS.check(math.prod(size))
    return pixels.repeated(round(times)) if hard_edges else imaging().scaled(pixels, size)


def _pixel_box(window: Box, size: tuple[int, int]) -> Box:
    """The whole pixels that a window touches."""
    box = within(Box(0, 0, *size), window)
    left, top = min(math.floor(box.x + 1e-4), size[0] - 1), min(math.floor(box.y + 1e-4), size[1] - 1)
    right, bottom = min(math.ceil(box.right - 1e-4), size[0]), min(math.ceil(box.bottom - 1e-4), size[1])
    return Box(left, top, max(right - left, 1), max(bottom - top, 1))
