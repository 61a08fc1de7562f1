"""Bleed, cut marks and fold lines, for the cells that hold a piece."""

from collections.abc import Iterator, Sequence
from itertools import product

from cardgen.impose.grid import Grid
from cardgen.model.frame import BLACK, WHITE, Frame, Shape
from cardgen.model.geometry import Path, Segment, extent, rectangle
from cardgen.model.outline import is_shaped
from cardgen.model.units import BLEED, Box, Size

REACH = 5.0
HAIRLINE = 0.1
_CLEARANCE = 0.6
_TICK = 1.5
# The room that a game leaves at its `pack_mark`.
_PACK_MARK = Size(5, 3.6)


def bleed_windows(cells: Sequence[Box]) -> list[Box]:
    """Each cell, with bleed on the sides where it has no neighbour to share a cut with."""
    taken = {(round(cell.x, 2), round(cell.y, 2)) for cell in cells}
    windows = []
    for x, y, width, height in cells:
        neighbours = (x - width, y), (x, y - height), (x + width, y), (x, y + height)
        left, top, right, bottom = (0 if _near(taken, *corner) else BLEED for corner in neighbours)
        windows.append(Box(x - left, y - top, width + left + right, height + top + bottom))
    return windows


def _near(taken: set[tuple[float, float]], x: float, y: float) -> bool:
    """A length that lies half way between two roundings may have gone either way."""
    nudges = product((-1e-4, 1e-4), repeat=2)
    return any((round(x + dx, 2), round(y + dy, 2)) in taken for dx, dy in nudges)


def is_tight(cells: Sequence[Box], printable: Box) -> bool:
    """Whether some cut has too little room for a mark beyond the block."""
    return not printable.holds(extent(cells).grown(BLEED))


def cut_marks(cells: Sequence[Box], printable: Box, clearance: float = _CLEARANCE) -> Path:
    """Both ends of every cut, from `clearance` outside the cards to the edge of the printable area at most."""
    lines: list[tuple[Segment, ...]] = []
    for x, start, end in _ends(cells, printable, clearance):
        lines.append(((x, start), (x, end)))
    for y, start, end in _ends([_swapped(cell) for cell in cells], _swapped(printable), clearance):
        lines.append(((start, y), (end, y)))
    return tuple(lines)


def _swapped(box: Box) -> Box:
    return Box(box.y, box.x, box.height, box.width)


def _ends(cells: Sequence[Box], printable: Box, clearance: float) -> Iterator[tuple[float, float, float]]:
    cuts: dict[float, tuple[float, float]] = {}
    for cell in cells:
        for x in round(cell.x, 4), round(cell.right, 4):
            top, bottom = cuts.get(x, (cell.y, cell.bottom))
            cuts[x] = min(top, cell.y), max(bottom, cell.bottom)
    for x, (top, bottom) in cuts.items():
        above = max(top - REACH, printable.y), top - clearance
        below = bottom + clearance, min(bottom + REACH, printable.bottom)
        for start, end in above, below:
            if end - start > 0.3:
                yield x, start, end


def corner_ticks(cells: Sequence[Box]) -> Path:
    """Short lines that lie on the cuts themselves, so that the blade takes them away."""
    ticks: dict[tuple[Segment, ...], None] = {}
    for cell in cells:
        for x, inward_x in (cell.x, _TICK), (cell.right, -_TICK):
            for y, inward_y in (cell.y, _TICK), (cell.bottom, -_TICK):
                ticks[(x + inward_x, y), (x, y), (x, y + inward_y)] = None
    return tuple(ticks)


def fold_line(grid: Grid, cells: Sequence[Box], printable: Box) -> Shape:
    """Dashed, and kept off the cards where they meet at the fold."""
    block = extent(cells)
    if not grid.across:
        block, printable = _swapped(block), _swapped(printable)
    middle = printable.centre[0]
    # It ends where the cut marks or the bleed do, clear of the caption.
    reach = grid.gap / 2 if is_shaped(grid.shape) else REACH
    start, end = max(printable.y, block.y - reach), min(printable.bottom, block.bottom + reach)
    spans = [(start, end)] if grid.gutter else [(start, block.y), (block.bottom, end)]
    if grid.across:
        return dashed(tuple(((middle, top), (middle, bottom)) for top, bottom in spans))
    return dashed(tuple(((left, middle), (right, middle)) for left, right in spans))


def dashed(path: Path) -> Shape:
    return Shape(path, None, BLACK, 0.2, dash=(2, 1.2))


def inked(path: Path, halo: float) -> list[Shape]:
    """Black over white shows on any bleed."""
    if not path:
        return []
    return [Shape(path, None, WHITE, halo), Shape(path, None, BLACK, HAIRLINE)]


def empty_pack_mark() -> Frame:
    """A place to write or colour a pack's mark by hand, where every pack is run from the same masters."""
    box = Box(0, 0, *_PACK_MARK)
    return Frame(box.size, [Shape(rectangle(box, box.height / 2), WHITE, BLACK, 0.15)])
