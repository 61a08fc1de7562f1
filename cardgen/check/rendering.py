"""Pixels of a part of a face, with some of its marks left out, for what geometry cannot decide."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextvars import Context
from typing import TYPE_CHECKING

from cardgen.check.marks import Mark, holds_elements
from cardgen.model.frame import Colour, Frame, Group, Item
from cardgen.model.geometry import move
from cardgen.model.units import INCH, Box

if TYPE_CHECKING:
    from cardgen.picture.pixels import Pixels

_MOST_PIXELS = 3_000_000


class RenderedArea:
    """A rendered `window` of a face, read by the face's own coordinates."""

    def __init__(self, pixels: "Pixels", window: Box) -> None:
        self.pixels = pixels
        self._window = window
        self._across = pixels.width / window.width
        self._down = pixels.height / window.height

    def __getitem__(self, index: int) -> Colour:
        data = self.pixels.data
        return data[3 * index], data[3 * index + 1], data[3 * index + 2]

    def index(self, x: float, y: float) -> int:
        """Of the pixel at a point, or of the nearest."""
        column = min(max(int((x - self._window.x) * self._across), 0), self.pixels.width - 1)
        row = min(max(int((y - self._window.y) * self._down), 0), self.pixels.height - 1)
        return row * self.pixels.width + column

    def grid(self, box: Box, most: int) -> Iterator[int]:
        """Pixels spread evenly over a box, about `most` each way."""
        top, left = divmod(self.index(box.x, box.y), self.pixels.width)
        bottom, right = divmod(self.index(box.right, box.bottom), self.pixels.width)
        for row in range(top, bottom + 1, max((bottom - top) // most, 1)):
            start = row * self.pixels.width
            yield from range(start + left, start + right + 1, max((right - left) // most, 1))


def pull(frames: Sequence[Frame], window: Box, per_mm: float) -> list[RenderedArea]:
    """The same window on each frame."""
    from cardgen.export.render import render_faces

    per_mm = min(per_mm, (_MOST_PIXELS / (window.width * window.height)) ** 0.5)
    views = [Frame(window.size, [Group((frame,), move(-window.x, -window.y))]) for frame in frames]
    # An empty context has no listener, so these few pages do not interrupt the job's progress.
    rendered = Context().run(lambda: list(render_faces(views, per_mm * INCH)))
    return [RenderedArea(pixels, window) for pixels in rendered]


def only(frame: Frame, marks: Iterable[Mark]) -> Frame:
    """The frame with just these marks on its background."""
    return Frame(frame.size, _kept(frame.items, {id(mark.group) for mark in marks}), frame.background)


def _kept(items: Iterable[Item], wanted: Collection[int]) -> Iterator[Item]:
    for item in items:
        if id(item) in wanted:
            yield item
        elif isinstance(item, Group) and holds_elements(item):
            yield item._replace(items=tuple(_kept(item.items, wanted)))
