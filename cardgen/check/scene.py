"""A frame as a flat list of marks, their pixels, and what the checks remember from one frame to the next."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from cardgen.check.marks import Copy, Mark, Nesting, Surroundings, Trail
from cardgen.model.frame import Colour, Frame, Group, Item
from cardgen.model.game import Card
from cardgen.model.geometry import move
from cardgen.model.gradient import Gradient
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.pixels import Pixels
from cardgen.runtime.codes import waives
from cardgen.runtime.diagnostics import Diagnostic, Place

_T = TypeVar("_T")
_MARKS_KEPT, _VERDICTS_KEPT, _RENDERINGS_KEPT = 2000, 10_000, 12
# About 200 dpi. The eye blends finer detail.
_PER_MM = 8
_MOST_PIXELS = 3_000_000
# In mm². A larger face is rendered a part at a time.
_WHOLE = 10_000
# With more marks than this, those near a box are looked up in a grid.
_FEW = 40


class Finding(NamedTuple):
    """What a check finds on a frame, before it is known whose frame that is."""

    code: str
    message: str
    hint: str
    mark: Mark


def as_warnings(findings: Iterable[Finding], card: Card | None = None) -> list[Diagnostic]:
    """Each is laid to its element and the card's field, unless the element allows it."""
    warnings = []
    for code, message, hint, mark in findings:
        if not waives(mark.allowed, code):
            found = Diagnostic(code, message, hint, mark.origin.place, "warning")
            warnings.append(card.blamed(found, mark.origin.field) if card else found)
    return warnings


class RenderedArea(NamedTuple):
    """A rendered `window` of a face, read by the face's own coordinates."""

    pixels: Pixels
    window: Box

    def at(self, x: float, y: float) -> Colour:
        return self.colours(Box(x, y, 0, 0), 1)[0]

    def colours(self, box: Box, count: int) -> list[Colour]:
        """At so many points each way, spread evenly over a box."""
        shares = [(step + 0.5) / count for step in range(count)]
        points = [self._pixel(box.x + share * box.width, box.y + share * box.height) for share in shares]
        data, width = self.pixels.data, self.pixels.width
        starts = [3 * (row * width + column) for _, row in points for column, _ in points]
        return [(data[at], data[at + 1], data[at + 2]) for at in starts]

    def part(self, box: Box) -> Pixels:
        (left, top), (right, bottom) = self._pixel(box.x, box.y), self._pixel(box.right, box.bottom)
        return self.pixels.cropped(Box(left, top, right + 1 - left, bottom + 1 - top))

    def _pixel(self, x: float, y: float) -> tuple[int, int]:
        """The column and row at a point, or the nearest."""
        window, (width, height) = self.window, self.pixels.size
        column, row = int((x - window.x) * width / window.width), int((y - window.y) * height / window.height)
        return min(max(column, 0), width - 1), min(max(row, 0), height - 1)


def render(frames: Sequence[Frame], window: Box, per_mm: float) -> list[RenderedArea]:
    """The same window on each frame."""
    from cardgen.export.render import render_faces

    per_mm = min(per_mm, (_MOST_PIXELS / (window.width * window.height)) ** 0.5)
    views = [Frame(window.size, [Group((frame,), move(-window.x, -window.y))]) for frame in frames]
    return [RenderedArea(pixels, window) for pixels in render_faces(views, per_mm * INCH)]


def stacked(size: Size, background: Colour | Gradient | None, marks: Iterable[Mark]) -> Frame:
    """A frame with just these marks."""
    return Frame(size, _wrapped(marks, 0), background)


def _wrapped(marks: Iterable[Mark], depth: int) -> Iterator[Item]:
    """Neighbours go back into one group, since its opacity applies to them as one."""
    for wraps, some in groupby(marks, lambda mark: mark.wraps[depth : depth + 1]):
        if wraps:
            yield wraps[0]._replace(items=tuple(_wrapped(some, depth + 1)))
        else:
            yield from (mark.group for mark in some)


class Scenes:
    """Cards share most of their elements, and with them what is known of those. Each verdict's key holds all that it
    depends on, so remembering changes nothing but time.
    """

    def __init__(self) -> None:
        # A mark holds its group, so that the id stays the group's own.
        self._marks: dict[tuple[int, Nesting], Mark] = {}
        self._verdicts: dict[Hashable, Any] = {}
        # The designs seen. One with nothing to find, whatever its words, holds a frame, so that its ids stay taken.
        self.sound: dict[Hashable, Frame | None] = {}
        self._render = lru_cache(_RENDERINGS_KEPT)(render)

    def of(self, frame: Frame) -> "FlatScene":
        if len(self._marks) > _MARKS_KEPT or len(self._verdicts) > _VERDICTS_KEPT:
            self._marks.clear()
            self._verdicts.clear()
            self.sound.clear()
        return FlatScene(frame, list(self._marks_in(frame.items, ((), (), ()), Surroundings(), ())), self)

    def recall(self, judge: Callable[..., _T], *facts: object) -> _T:
        """`judge(*facts)`, worked out once."""
        key = judge, facts
        if key not in self._verdicts:
            self._verdicts[key] = judge(*facts)
        verdict: _T = self._verdicts[key]
        return verdict

    def rendered(self, frame: Frame, wanted: Box) -> RenderedArea:
        """All of a card, since its other boxes will be asked for too, but of a board only what is `wanted`."""
        # At the very edge, each reflection of a picture in the bleed would be decoded too.
        window = frame.box.grown(-0.5)
        if window.width * window.height > _WHOLE or not window.holds(wanted):
            window = wanted.grown(0.5)
        return self._render((frame,), window, _PER_MM)[0]

    def _marks_in(self, items: Iterable[Item], outer: Nesting, setting: Surroundings, trail: Trail) -> Iterator[Mark]:
        for item in items:
            if isinstance(item, Frame):
                yield from self._marks_in(item.items, outer, setting, trail)
            if not isinstance(item, Group):
                continue
            origin, (wraps, allowed, copies) = item.origin, outer
            if origin:
                allowed += origin.allow
            if origin and origin.counted:
                is_filling = origin.counted == "filling"
                copies += (Copy(trail, origin.place, origin.turn, is_filling, origin.field, len(setting.clips)),)
            if origin and not origin.traits.holds:
                key = id(item), (wraps, allowed, copies)
                if key not in self._marks:
                    self._marks[key] = Mark(item, origin, key[1], setting)
                yield self._marks[key]
                continue
            if (inner := setting.inside(item)) is not setting:
                wraps += (Group((), item.matrix, item.clip, item.opacity),)
            further = (*trail, (origin.place, origin.turn)) if origin else trail
            yield from self._marks_in(item.items, (wraps, allowed, copies), inner, further)


class FlatScene:
    """`marks` go from the bottom up."""

    def __init__(self, frame: Frame, marks: list[Mark], known: Scenes) -> None:
        self.frame = frame
        self.marks = marks
        self.known = known

    @cached_property
    def times(self) -> Counter[Place]:
        """How many marks each element made."""
        return Counter(mark.origin.place for mark in self.marks)

    @cached_property
    def times_said(self) -> Counter[tuple[Place, str]]:
        return Counter((mark.origin.place, mark.words) for mark in self.marks if mark.is_text)

    def around(self, box: Box, first: int, last: int) -> tuple[tuple[Mark, ...], tuple[Mark, ...]]:
        """The marks whose boxes meet this one, and that are drawn before one index, and those drawn after another."""
        marks = self.marks
        among: Iterable[int] = range(len(marks))
        if len(marks) > _FEW:
            among = sorted({index for cell in self._cells(box) for index in self._grid.get(cell, ())})
        near = [index for index in among if box.meets(marks[index].box)]
        return tuple([marks[at] for at in near if at < first]), tuple([marks[at] for at in near if at > last])

    @cached_property
    def _grid(self) -> dict[tuple[int, int], list[int]]:
        grid: dict[tuple[int, int], list[int]] = {}
        for index, mark in enumerate(self.marks):
            for cell in self._cells(mark.box):
                grid.setdefault(cell, []).append(index)
        return grid

    def _cells(self, box: Box) -> list[tuple[int, int]]:
        """What lies off the frame counts as in its outermost cells."""
        count = int(len(self.marks) ** 0.5 / 2)
        width, height = self.frame.size
        left, right = (int(min(max(x / (width or 1), 0), 1) * count) for x in (box.x, box.right))
        top, bottom = (int(min(max(y / (height or 1), 0), 1) * count) for y in (box.y, box.bottom))
        return [(column, row) for column in range(left, right + 1) for row in range(top, bottom + 1)]
