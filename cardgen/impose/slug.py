"""The caption and check ruler, in whatever room the cards leave."""

from collections.abc import Callable
from functools import lru_cache

from cardgen.impose.marks import REACH
from cardgen.model.frame import BLACK, Frame, Group, Item, Shape
from cardgen.model.geometry import Matrix, move, turn
from cardgen.model.units import Box, Size
from cardgen.text.label import label

_DEPTH = 3.0
_TYPE = 7.0


def strips(block: Box, printable: Box) -> list[tuple[Matrix, float]]:
    """The free strips around the block and its marks, each as a transform and a length."""
    used = block.grown(REACH + 0.3)
    left, top, right, bottom = printable.x, printable.y, printable.right, printable.bottom
    # A strip stays a little inside the margin where it can, for printers that need more than they claim.
    candidates: list[tuple[float, Callable[[float], Matrix], float]] = [
        (used.y - top, lambda inset: move(left, top + inset), printable.width),
        (bottom - used.bottom, lambda inset: move(left, bottom - _DEPTH - inset), printable.width),
        (used.x - left, lambda inset: turn(-90).then(move(left + inset, bottom)), printable.height),
        (right - used.right, lambda inset: turn(-90).then(move(right - _DEPTH - inset, bottom)), printable.height),
    ]
    found = [(at(min(room - _DEPTH, 2)), length) for room, at, length in candidates if room >= _DEPTH]
    level = sum(room >= _DEPTH for room, _, _ in candidates[:2])
    # Level and upright strips would cross at the corners.
    return found[:level] if level else found


def slug(caption: str, ruler_note: str, block: Box, printable: Box) -> list[Item]:
    if not (free := strips(block, printable)):
        return []
    text = label(caption, _TYPE)
    matrix, length = free[0]
    scale = min(1, (length - 4) / text.size.width)
    items: list[Item] = [Group(text.items, move(2, 0.25, scale).then(matrix))] if scale > 0.6 else []
    if not ruler_note:
        return items
    room = length - 4 - (text.size.width + 4 if len(free) == 1 and items else 0)
    matrix = free[-1][0]
    rulers = (ruler(mm, note.format(mm)) for note in (ruler_note, "{} mm") for mm in (100, 50))
    if fitting := next((frame for frame in rulers if frame.size.width <= room), None):
        items.append(Group((fitting,), move(length - 2 - fitting.size.width, 0).then(matrix)))
    return items


@lru_cache(maxsize=16)
def ruler(length: int, note: str) -> Frame:
    base = _DEPTH - 0.2
    ticks = (
        ((x, base), (x, base - (2.6 if x % 50 == 0 else 1.7 if x % 10 == 0 else 0.9))) for x in range(0, length + 1, 5)
    )
    lines = Shape((((0, base), (length, base)), *ticks), None, BLACK, 0.15)
    text = label(note, _TYPE)
    return Frame(Size(length + 2 + text.size.width, _DEPTH), [lines, Group(text.items, move(length + 2, 0.25))])
