"""Pixels of some of a face's marks, for what geometry cannot decide."""

from collections.abc import Iterable, Iterator, Sequence
from contextvars import Context
from itertools import groupby

from cardgen.check.marks import Mark
from cardgen.model.frame import Colour, Frame, Group, Item
from cardgen.model.geometry import move
from cardgen.model.gradient import Gradient
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.pixels import Pixels

_MOST_PIXELS = 3_000_000


class RenderedArea:
    """A rendered `window` of a face, read by the face's own coordinates."""

    def __init__(self, pixels: Pixels, window: Box) -> None:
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
        top, left, bottom, right = self._sides(box)
        for row in range(top, bottom + 1, max((bottom - top) // most, 1)):
            start = row * self.pixels.width
            yield from range(start + left, start + right + 1, max((right - left) // most, 1))

    def part(self, box: Box) -> Pixels:
        top, left, bottom, right = self._sides(box)
        return self.pixels.cropped(Box(left, top, right + 1 - left, bottom + 1 - top))

    def _sides(self, box: Box) -> tuple[int, int, int, int]:
        width = self.pixels.width
        return *divmod(self.index(box.x, box.y), width), *divmod(self.index(box.right, box.bottom), width)


def render(frames: Sequence[Frame], window: Box, per_mm: float) -> list[RenderedArea]:
    """The same window on each frame."""
    from cardgen.export.render import render_faces

    per_mm = min(per_mm, (_MOST_PIXELS / (window.width * window.height)) ** 0.5)
    views = [Frame(window.size, [Group((frame,), move(-window.x, -window.y))]) for frame in frames]
    # An empty context has no listener, so these few pages do not interrupt the job's progress.
    rendered = Context().run(lambda: list(render_faces(views, per_mm * INCH)))
    return [RenderedArea(pixels, window) for pixels in rendered]


def stacked(size: Size, background: Colour | Gradient | None, marks: Iterable[Mark]) -> Frame:
    """A frame with just these marks."""
    return Frame(size, _wrapped(list(marks), 0), background)


def _wrapped(marks: list[Mark], depth: int) -> Iterator[Item]:
    """Neighbours go back into one group, since its opacity applies to them as one."""
    for wraps, some in groupby(marks, lambda mark: mark.nesting.wraps[depth : depth + 1]):
        if wraps:
            yield wraps[0]._replace(items=tuple(_wrapped(list(some), depth + 1)))
        else:
            yield from (mark.group for mark in some)
