"""What a sheet has beside its pieces: cut marks, fold lines, letters, a caption and a ruler."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from cardgen.impose.grid import SLUG_CLEARANCE, SLUG_DEPTH, Grid
from cardgen.impose.pieces import Half, Piece
from cardgen.model.frame import BLACK, WHITE, Frame, Group, Item, Shape
from cardgen.model.geometry import Matrix, Path, Segment, centre_on, extent, move, rectangle, turn
from cardgen.model.outline import is_shaped
from cardgen.model.units import SAFE, Box, Size
from cardgen.runtime.messages import msg, worded
from cardgen.text.fitting import label
from cardgen.text.fonts import Fonts

HAIRLINE = 0.1
# The room that a game leaves at its `pack_mark`.
PACK_MARK = Size(5, 3.6)
_REACH = 5.0
_TICK = 1.5
_TAG_HEIGHT = 2.2
_SMALLEST_CAPTION = 0.6


def reach(grid: Grid) -> float:
    """How far the cut marks, or else the bleed, go beyond the pieces."""
    return grid.gap / 2 if is_shaped(grid.shape) else _REACH


def cut_marks(cells: Sequence[Box], printable: Box, clearance: float) -> list[Shape]:
    """Both ends of every cut, from `clearance` outside the cards to the edge of the printable area at most."""
    upright = [((x, start), (x, end)) for x, start, end in _ends(cells, printable, clearance)]
    ends = _ends([_swapped(cell) for cell in cells], _swapped(printable), clearance)
    return inked((*upright, *(((start, y), (end, y)) for y, start, end in ends)), 0.4)


def _swapped(box: Box) -> Box:
    return Box(box.y, box.x, box.height, box.width)


def _ends(cells: Sequence[Box], printable: Box, clearance: float) -> Iterator[tuple[float, float, float]]:
    cuts: dict[float, tuple[float, float]] = {}
    for cell in cells:
        for x in round(cell.x, 4), round(cell.right, 4):
            top, bottom = cuts.get(x, (cell.y, cell.bottom))
            cuts[x] = min(top, cell.y), max(bottom, cell.bottom)
    for x, (top, bottom) in cuts.items():
        above = max(top - _REACH, printable.y), top - clearance
        below = bottom + clearance, min(bottom + _REACH, printable.bottom)
        yield from ((x, start, end) for start, end in (above, below) if end - start > 0.3)


def corner_ticks(cells: Sequence[Box]) -> list[Shape]:
    """Short lines that lie on the cuts themselves, so that the blade takes them away."""
    lines: list[tuple[Segment, ...]] = []
    for cell in cells:
        for x, inward_x in (cell.x, _TICK), (cell.right, -_TICK):
            for y, inward_y in (cell.y, _TICK), (cell.bottom, -_TICK):
                lines.append(((x + inward_x, y), (x, y), (x, y + inward_y)))
    return inked(tuple(lines), 0.25)


def fold_line(grid: Grid, cells: Sequence[Box], printable: Box) -> Shape:
    """Kept off the cards where they meet at the fold. It ends where the other marks do, clear of the caption."""
    block = extent(cells)
    if not grid.across:
        block, printable = _swapped(block), _swapped(printable)
    middle = printable.centre[0]
    start, end = max(printable.y, block.y - reach(grid)), min(printable.bottom, block.bottom + reach(grid))
    spans = [(start, end)] if grid.gutter else [(start, block.y), (block.bottom, end)]
    if grid.across:
        return dashed(tuple(((middle, top), (middle, bottom)) for top, bottom in spans))
    return dashed(tuple(((left, middle), (right, middle)) for left, right in spans))


def dashed(path: Path) -> Shape:
    return Shape(path, None, BLACK, 0.2, dash=(2, 1.2))


def inked(path: Path, halo: float) -> list[Shape]:
    """Black over white shows on any bleed."""
    return [Shape(path, None, WHITE, halo), Shape(path, None, BLACK, HAIRLINE)] if path else []


def empty_pack_mark() -> Frame:
    """A place to write or colour a pack's mark by hand, where every pack is run from the same masters."""
    return Frame(PACK_MARK, [Shape(rectangle(Box(0, 0, *PACK_MARK), PACK_MARK.height / 2), WHITE, BLACK, 0.15)])


def letter_tag(piece: Piece | Half, cut: Box) -> tuple[Group, ...]:
    """At the foot, between the safe area and the cut, where a face has no text."""
    if not isinstance(piece, Half) or piece.hidden:
        return ()
    tag = _tag(piece.letter)
    return (Group((tag,), centre_on(tag.size, cut.centre[0], cut.bottom - SAFE + _TAG_HEIGHT / 2)),)


@lru_cache(maxsize=1024)
def _tag(letter: str) -> Frame:
    text = label(letter, 5.5, bold=True)
    box = Box(0, 0, text.size.width + 1.4, _TAG_HEIGHT)
    return Frame(box.size, [Shape(rectangle(box, 0.7), WHITE), Group(text.items, centre_on(text.size, *box.centre))])


class Captions(NamedTuple):
    """What all the captions of a job share. `fonts` are the game's, for a title in its own script."""

    title: str
    sheets: int
    language: str
    fonts: Fonts | None

    def of(self, name: str, number: int, words: Sequence[str], size: float = 7) -> Frame:
        parts = [self.title[:60], name, msg("sheet {number} of {total}", number=number, total=self.sheets), *words]
        return label("  ·  ".join(worded(part, self.language) for part in parts if part), size, self.fonts)


def slug(caption: Frame, ruler_language: str | None, used: Box, printable: Box) -> list[Item]:
    """A caption and a ruler, in whatever room the pieces leave. With no `ruler_language`, there is no ruler."""
    strips, length = _strips(used.grown(SLUG_CLEARANCE), printable)
    room = length - 4
    scale = min(1, room / caption.size.width)
    items: list[Item] = []
    if strips and scale > _SMALLEST_CAPTION:
        items.append(Group(caption.items, move(2, 0.25, scale).then(strips[0])))
        if len(strips) == 1:
            room -= caption.size.width + 4
    if strips and ruler_language and (fitting := fitting_ruler(room, ruler_language)):
        items.append(Group((fitting,), move(length - 2 - fitting.size.width, 0).then(strips[-1])))
    return items


def _strips(used: Box, printable: Box) -> tuple[list[Matrix], float]:
    """The free strips round what is used, and their length. Level and upright ones would cross at the corners."""
    if level := _free_rows(used, printable):
        return [move(printable.x, y) for y in level], printable.width
    upright = _free_rows(_swapped(used), _swapped(printable))
    return [turn(-90).then(move(x, printable.bottom)) for x in upright], printable.height


def _free_rows(used: Box, printable: Box) -> list[float]:
    """A strip stays a little inside the margin where it can, for printers that need more than they claim."""
    above, below = used.y - printable.y - SLUG_DEPTH, printable.bottom - used.bottom - SLUG_DEPTH
    tops = (above, printable.y + min(above, 2)), (below, printable.bottom - SLUG_DEPTH - min(below, 2))
    return [top for spare, top in tops if spare >= 0]


@lru_cache(maxsize=16)
def fitting_ruler(room: float, language: str) -> Frame | None:
    """The longest, with the fullest note, that there is room for."""
    notes = msg("{length} mm when printed at 100%"), msg("{length} mm")
    rulers = (ruler(length, worded(note.given(length=length), language)) for note in notes for length in (100, 50))
    return next((frame for frame in rulers if frame.size.width <= room), None)


@lru_cache(maxsize=16)
def ruler(length: int, note: str) -> Frame:
    text = label(note, 7)
    lines = ticks(0, SLUG_DEPTH - 0.2, length, {5: 0.9, 10: 1.7, 50: 2.6})
    items: list[Item] = [Shape(lines, None, BLACK, 0.15), Group(text.items, move(length + 2, 0.25))]
    return Frame(Size(length + 2 + text.size.width, SLUG_DEPTH), items)


def ticks(x: float, y: float, length: int, heights: dict[int, float], mm: float = 1) -> Path:
    """A ruler's lines. `heights` has that of a tick at every so many mm."""
    lines: list[tuple[Segment, ...]] = [((x, y), (x + length * mm, y))]
    for at in range(0, length + 1, min(heights)):
        height = max(height for every, height in heights.items() if at % every == 0)
        lines.append(((x + at * mm, y), (x + at * mm, y - height)))
    return tuple(lines)
