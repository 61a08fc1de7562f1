"""A frame as a flat list of marks, bottom first, and what the checks remember from one frame to the next."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any, TypeVar

from cardgen.check.marks import Copy, Mark, Nesting, is_plain
from cardgen.check.rendering import RenderedArea, render
from cardgen.model.frame import Frame, Group, Item, Text
from cardgen.model.units import Box
from cardgen.runtime.diagnostics import Place

_T = TypeVar("_T")
_MARKS_KEPT = 2000
_VERDICTS_KEPT = 10_000
_RENDERINGS_KEPT = 12
# About 200 dpi. The eye blends finer detail.
_PER_MM = 8
# In mm². A larger face is rendered a part at a time.
_WHOLE = 20_000
# With more marks than this, those near a box are looked up in a grid.
_FEW = 40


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
        self._renderings: dict[tuple[Frame, Box], RenderedArea] = {}

    def of(self, frame: Frame) -> "FlatScene":
        if len(self._marks) > _MARKS_KEPT or len(self._verdicts) > _VERDICTS_KEPT:
            self._marks.clear()
            self._verdicts.clear()
            self.sound.clear()
        return FlatScene(frame, list(self._marks_in(frame.items, Nesting(), ())), self)

    def recall(self, judge: Callable[..., _T], *facts: Hashable) -> _T:
        """`judge(*facts)`, worked out once."""
        key = judge, facts
        if key not in self._verdicts:
            self._verdicts[key] = judge(*facts)
        verdict: _T = self._verdicts[key]
        return verdict

    def rendered(self, frame: Frame, wanted: Box) -> RenderedArea:
        """All of a card, since its other boxes will be asked for too, but of a board only what is `wanted`."""
        window = frame.box if frame.size.width * frame.size.height <= _WHOLE else wanted.grown(1)
        area = self._renderings.pop((frame, window), None) or render([frame], window, _PER_MM)[0]
        self._renderings[frame, window] = area
        if len(self._renderings) > _RENDERINGS_KEPT:
            del self._renderings[next(iter(self._renderings))]
        return area

    def _marks_in(self, items: Iterable[Item], outer: Nesting, trail: tuple[tuple[Place, int], ...]) -> Iterator[Mark]:
        for item in items:
            if isinstance(item, Frame):
                yield from self._marks_in(item.items, outer, trail)
            if not isinstance(item, Group):
                continue
            origin, nesting = item.origin, outer
            if origin and origin.allow:
                nesting = nesting._replace(allowed=nesting.allowed + origin.allow)
            if origin and origin.counted:
                copy = Copy(trail, origin.place, origin.turn, origin.counted, origin.field)
                still = nesting.still if nesting.copies else len(nesting.wraps)
                nesting = Nesting(nesting.wraps, nesting.allowed, (*nesting.copies, copy), still)
            key = id(item), nesting
            if key in self._marks:
                yield self._marks[key]
            elif origin and not _holds_elements(item):
                yield self._marks.setdefault(key, Mark(item, origin, nesting))
            else:
                if not is_plain(item):
                    nesting = nesting._replace(wraps=(*nesting.wraps, item._replace(items=(), origin=None)))
                yield from self._marks_in(
                    item.items, nesting, (*trail, (origin.place, origin.turn)) if origin else trail
                )


class FlatScene:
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

    def near(self, box: Box) -> list[int]:
        """The indexes of the marks whose boxes meet this one, in order."""
        marks = self.marks
        among: Iterable[int] = range(len(marks))
        if len(marks) > _FEW:
            among = sorted({index for cell in self._cells(box) for index in self._grid.get(cell, ())})
        return [index for index in among if box.meets(marks[index].box)]

    def around(self, box: Box, first: int, last: int) -> tuple[tuple[Mark, ...], tuple[Mark, ...]]:
        """The marks near a box that are drawn before one index, and those drawn after another."""
        marks, near = self.marks, self.near(box)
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


def design_of(frame: Frame) -> Hashable:
    """Equal for faces that differ only in the words of plain texts."""
    parts: list[Hashable] = [frame.size, frame.background]
    for item in frame.items:
        if type(item) is Group and (origin := item.origin) and origin.traits.words and not origin.counted:
            looks = [(run.colour, run.halo, run.size) for run in item.items if type(run) is Text]
            if origin.box and len(looks) == len(item.items):
                parts.append((origin.box, item[1:4], frozenset(looks)))
                continue
        parts.append(id(item))
    return tuple(parts)


def _holds_elements(group: Group) -> bool:
    """Whether it is such as a group or a part, whose items are elements of their own."""
    return any(item.origin or _holds_elements(item) for item in group.items if type(item) is Group)
