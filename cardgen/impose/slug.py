"""The caption and check ruler, in whatever room the pieces leave."""

from functools import lru_cache
from typing import NamedTuple

from cardgen.impose.grid import SLUG_CLEARANCE, SLUG_DEPTH
from cardgen.model.frame import BLACK, Frame, Group, Item, Shape
from cardgen.model.geometry import Matrix, Segment, move, turn
from cardgen.model.units import Box, Size
from cardgen.runtime.messages import msg, worded
from cardgen.text.fonts import Fonts
from cardgen.text.label import label

_TYPE = 7.0
_SMALLEST = 0.6


class Captions(NamedTuple):
    """What all the captions of a job share."""

    title: str
    sheets: int
    language: str
    # The game's fonts, for a title in its own script.
    fonts: Fonts | None = None

    def of(self, name: str, number: int, *words: str) -> str:
        parts = [self.title[:60], name, msg("sheet {number} of {total}", number=number, total=self.sheets), *words]
        return "  ·  ".join(worded(part, self.language) for part in parts if part)


def strips(used: Box, printable: Box) -> list[tuple[Matrix, float]]:
    """The free strips around what is used, each as a transform and a length."""
    used = used.grown(SLUG_CLEARANCE)
    left, top, right, bottom = printable.x, printable.y, printable.right, printable.bottom
    level = []
    if used.y - top >= SLUG_DEPTH:
        level.append(move(left, top + _inset(used.y - top)))
    if bottom - used.bottom >= SLUG_DEPTH:
        level.append(move(left, bottom - SLUG_DEPTH - _inset(bottom - used.bottom)))
    # Level and upright strips would cross at the corners.
    if level:
        return [(matrix, printable.width) for matrix in level]
    upright = []
    if used.x - left >= SLUG_DEPTH:
        upright.append(left + _inset(used.x - left))
    if right - used.right >= SLUG_DEPTH:
        upright.append(right - SLUG_DEPTH - _inset(right - used.right))
    return [(turn(-90).then(move(x, bottom)), printable.height) for x in upright]


def _inset(room: float) -> float:
    """A strip stays a little inside the margin where it can, for printers that need more than they claim."""
    return min(room - SLUG_DEPTH, 2)


def slug(caption: str, ruler_language: str | None, used: Box, printable: Box, fonts: Fonts | None) -> list[Item]:
    """With no `ruler_language`, there is no ruler."""
    free = strips(used, printable)
    if not free:
        return []
    text = label(caption, _TYPE, fonts)
    matrix, length = free[0]
    room = length - 4
    scale = min(1, room / text.size.width)
    items: list[Item] = []
    if scale > _SMALLEST:
        items.append(Group(text.items, move(2, 0.25, scale).then(matrix)))
        if len(free) == 1:
            room -= text.size.width + 4
    fitting = fitting_ruler(room, ruler_language) if ruler_language else None
    if fitting:
        items.append(Group((fitting,), move(length - 2 - fitting.size.width, 0).then(free[-1][0])))
    return items


def fitting_ruler(room: float, language: str) -> Frame | None:
    """The longest, with the fullest note, that there is room for."""
    for note in msg("{length} mm when printed at 100%"), msg("{length} mm"):
        for length in 100, 50:
            frame = ruler(length, worded(note.given(length=length), language))
            if frame.size.width <= room:
                return frame
    return None


@lru_cache(maxsize=16)
def ruler(length: int, note: str) -> Frame:
    base = SLUG_DEPTH - 0.2
    lines: list[tuple[Segment, ...]] = [((0, base), (length, base))]
    for x in range(0, length + 1, 5):
        lines.append(((x, base), (x, base - _tick_height(x))))
    text = label(note, _TYPE)
    items: list[Item] = [Shape(tuple(lines), None, BLACK, 0.15), Group(text.items, move(length + 2, 0.25))]
    return Frame(Size(length + 2 + text.size.width, SLUG_DEPTH), items)


def _tick_height(mm: int) -> float:
    if mm % 50 == 0:
        return 2.6
    return 1.7 if mm % 10 == 0 else 0.9
