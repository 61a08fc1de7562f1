"""Bleed and cut marks, for the cells that hold a card."""

from collections.abc import Iterator, Sequence

from cardgen.impose.grid import Grid
from cardgen.model.frame import BLACK, WHITE, Shape
from cardgen.model.geometry import Path, Segment, extent, polyline
from cardgen.model.units import BLEED, Box

REACH = 5.0
HAIRLINE = 0.1
_CLEARANCE = 0.6
_TICK = 1.5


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
    return any((round(x + dx, 2), round(y + dy, 2)) in taken for dx in (-1e-4, 1e-4) for dy in (-1e-4, 1e-4))


def is_tight(cells: Sequence[Box], printable: Box) -> bool:
    """Whether some cut has too little room for a mark beyond the block."""
    return not printable.holds(extent(cells).grown(BLEED))


def cut_marks(cells: Sequence[Box], printable: Box, clearance: float = _CLEARANCE) -> Path:
    """Both ends of every cut, from `clearance` outside the cards to the edge of the printable area at most."""
    upright = _ends(cells, printable, clearance)
    level = _ends([_swapped(cell) for cell in cells], _swapped(printable), clearance)
    return (*(((x, a), (x, b)) for x, a, b in upright), *(((a, y), (b, y)) for y, a, b in level))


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
        yield from ((x, start, end) for start, end in (above, below) if end - start > 0.3)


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
    # It ends where the cut marks do, clear of the caption.
    start, end = max(printable.y, block.y - REACH), min(printable.bottom, block.bottom + REACH)
    spans = [(start, end)] if grid.gutter else [(start, block.y), (block.bottom, end)]
    lines = [polyline(*(((middle, y) if grid.across else (y, middle)) for y in span))[0] for span in spans]
    return Shape(tuple(lines), None, BLACK, 0.2, dash=(2, 1.2))


def inked(path: Path, halo: float) -> list[Shape]:
    """Black over white shows on any bleed."""
    black = Shape(path, None, BLACK, HAIRLINE)
    return [Shape(path, None, WHITE, halo), black] if path else []
