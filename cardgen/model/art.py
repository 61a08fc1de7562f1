"""How a picture is framed. That belongs to the picture, so it holds wherever the picture prints."""

from typing import NamedTuple

from cardgen.model.units import Box, Size
from cardgen.runtime.diagnostics import NOWHERE, Place

# A window is a part of a picture, in shares of its width and height.
WHOLE = Box(0, 0, 1, 1)
MOST_ZOOM = 20


class Region(NamedTuple):
    """A part of a file, in its pixels or else as a window."""

    box: Box
    in_pixels: bool


class Framing(NamedTuple):
    """The picture is a `region` of its own file, or of the `sheet`, less its clear margins if `trim`.

    Its `focus`, in shares of what is left, stays as near the middle of a box as it can.
    """

    focus: tuple[float, float] | None = None
    zoom: float = 1.0
    trim: bool = False
    sheet: str = ""
    region: Region | None = None
    pixel_art: bool = False

    def shown(self, aspect: float, box: Size, cover: bool) -> tuple[Box, Size]:
        """The window that a box shows of a picture, and that window's size in the box."""
        widths = box.width, box.height * aspect
        width = self.zoom * (max(widths) if cover else min(widths))
        height = width / aspect
        size = Size(min(width, box.width), min(height, box.height))
        across, down = round(size.width / width, 9), round(size.height / height, 9)
        x, y = self.focus or (0.5, 0.5)
        return Box(min(max(x - across / 2, 0), 1 - across), min(max(y - down / 2, 0), 1 - down), across, down), size


class ArtEntry(NamedTuple):
    """What `art:` says of one picture or folder. `stated` has only the fields of `Framing` that were typed."""

    stated: dict[str, object]
    place: Place = NOWHERE


def within(outer: Box, window: Box) -> Box:
    """A window on a box, in the box's own units."""
    x, y, width, height = outer
    return Box(x + window.x * width, y + window.y * height, window.width * width, window.height * height)


def seen_from(outer: Box, box: Box) -> Box:
    """A box as a window on another."""
    x, y, width, height = outer
    return Box((box.x - x) / width, (box.y - y) / height, box.width / width, box.height / height)
