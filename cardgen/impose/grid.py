"""Where each piece lies on a sheet, and where its back must be to meet it. Pure geometry."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from cardgen.model.geometry import Matrix, centre_on, move, turn
from cardgen.model.outline import corners, cut_box, is_shaped
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED, EPSILON, PAPERS, Box, Size
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.options import Option

# The depth of the strip that holds a sheet's caption or ruler, and how far it keeps from the marks.
SLUG_DEPTH = 3.0
SLUG_CLEARANCE = 0.3
_LEAST_BESIDE_A_RULER = 0.9
# Between the rows of the closest packing of circles, in diameters.
_CLOSEST = math.sqrt(3) / 2


class Slot(NamedTuple):
    """A piece's place on a page: `cell` is the box round its cut. It is drawn turned clockwise by `angle`."""

    cell: Box
    angle: int

    def matrix(self, face: Size) -> Matrix:
        return centre_on(face, 0, 0).then(turn(self.angle)).then(move(*self.cell.centre))


class Grid(NamedTuple):
    """Places `pitch` apart. A `staggered` grid uses only every other place, like the black squares of a chessboard.

    `across` says that the sheet flips, or folds, from left to right. `gutter` lies on each side of a fold.
    """

    paper: Size
    shape: str
    cell: Size
    turned: bool
    columns: int
    rows: int
    pitch: Size
    staggered: bool
    gap: float
    across: bool
    folded: bool
    gutter: float

    @property
    def capacity(self) -> int:
        places = self.columns * self.rows
        return math.ceil(places / 2) if self.staggered else places

    @property
    def block(self) -> Box:
        """The box round the fronts of a full sheet."""
        width = (self.columns - 1) * self.pitch.width + self.cell.width
        height = (self.rows - 1) * self.pitch.height + self.cell.height
        left, top = (self.paper.width - width) / 2, (self.paper.height - height) / 2
        if self.folded and self.across:
            left = self.paper.width / 2 - self.gutter - width
        elif self.folded:
            top = self.paper.height / 2 - self.gutter - height
        return Box(left, top, width, height)

    def front(self, index: int) -> Slot:
        """Pieces go in reading order."""
        row, column = divmod(index, self.columns)
        if self.staggered:
            # Each two rows hold as many as one plain row would.
            second, nth = divmod(column, math.ceil(self.columns / 2))
            row, column = 2 * row + second, 2 * nth + second
        block = self.block
        cell = Box(block.x + column * self.pitch.width, block.y + row * self.pitch.height, *self.cell)
        return Slot(cell, 90 if self.turned else 0)

    def back(self, index: int) -> Slot:
        """The front's mirror image in the flip or fold, with its top at the same edge of the piece."""
        cell, angle = self.front(index)
        return Slot(flipped(self.paper, self.across).box(cell), -angle if self.across else 180 - angle)

    def window(self, index: int, pieces: int) -> Box:
        """What prints of a front, on a sheet of so many pieces: it has bleed wherever it shares no cut."""
        cell = self.front(index).cell
        if self.gap:
            return cell.grown(self.gap / 2)
        row, column = divmod(index, self.columns)
        left = cell.x - (0 if column else BLEED)
        top = cell.y - (0 if row else BLEED)
        right = cell.right + (0 if column + 1 < self.columns and index + 1 < pieces else BLEED)
        bottom = cell.bottom + (0 if index + self.columns < pieces else BLEED)
        if self.folded and self.across:
            right = min(right, self.paper.width / 2)
        elif self.folded:
            bottom = min(bottom, self.paper.height / 2)
        return Box(left, top, right - left, bottom - top)

    def sheets(self, pieces: int) -> int:
        return math.ceil(pieces / self.capacity)

    def cuts(self, pieces: int) -> int:
        """A straight cut across a sheet counts once, as does each circle and each side of a hexagon."""
        if is_shaped(self.shape):
            return pieces if self.shape == "circle" else 6 * pieces
        full, rest = divmod(pieces, self.capacity)
        return full * self._straight_cuts(self.capacity) + (self._straight_cuts(rest) if rest else 0)

    def _straight_cuts(self, pieces: int) -> int:
        lines = min(pieces, self.columns) + math.ceil(pieces / self.columns)
        return 2 * lines if self.gap else lines + 2


def flipped(paper: Size, across: bool) -> Matrix:
    """From a point on one side of a sheet to the point behind it."""
    return Matrix(-1, 0, 0, 1, paper.width, 0) if across else Matrix(1, 0, 0, -1, 0, paper.height)


def scaled(size: Size, scale: float) -> Size:
    return Size(size.width * scale, size.height * scale)


def printable_area(printer: Printer) -> Box:
    return Box(0, 0, *printer.size).grown(-printer.margin)


def best_grid(card: Size, printer: Printer, shape: str) -> Grid:
    """The grid that holds most pieces, which may be none. Upright wins a tie."""
    grids = list(_grids(card, printer, shape))
    fullest = max(grids, key=lambda grid: grid.capacity)
    if not is_shaped(shape):
        return fullest
    # Tokens and tiles can fill a sheet to its margins, and then nothing would show that it had printed at true size.
    strip = _edge_with_slug(printer, shape)
    least = _LEAST_BESIDE_A_RULER * fullest.capacity
    ruled = [grid for grid in grids if grid.capacity >= least and max(grid.block.x, grid.block.y) >= strip]
    return max(ruled, key=lambda grid: grid.capacity, default=fullest)


def fits(card: Size, printer: Printer, shape: str = "card", **changes: Any) -> bool:
    """Whether a piece would fit with these settings changed."""
    try:
        return best_grid(card, replace(printer, **changes), shape).capacity > 0
    except Fault:
        return False


def thrifty_scales(size: Size, printer: Printer, shape: str, least: float) -> dict[float, int]:
    """From 1 down to `least` in whole per cents, each scale at which a sheet first holds more, and how many."""
    found: dict[float, int] = {}
    for percent in range(100, round(least * 100) - 1, -1):
        capacity = best_grid(scaled(size, percent / 100), printer, shape).capacity
        if capacity > max(found.values(), default=0):
            found[percent / 100] = capacity
    return found


def too_large(card: Size, printer: Printer, shape: str) -> Fault:
    papers = [name for name in PAPERS if fits(card, printer, shape, paper=name)]
    ways: list[str] = [Option("paper", name) for name in papers[:2]]
    if fits(card, printer, shape, margin=3):
        ways.append(Option("margin", 3))
    if fits(card, printer, shape, gaps=False):
        ways.append(msg("leaving out {option}", option=Option("gaps")))
    if fits(card, printer, shape, sides="fronts"):
        ways.append(Option("sides", "fronts"))
    message = msg("a {card} card does not fit on {paper} paper with a {margin:g} mm margin")
    extra = 2 * printer.margin + _gap(printer, shape)
    width = card.width + extra
    if printer.sides == "fold":
        message = msg("a {card} card does not fit on folded {paper} paper with a {margin:g} mm margin")
        width += card.width + _gap(printer, shape)
    either = joined(ways or [Option("paper", f"{width:g}x{card.height + extra:g}mm")], msg(", or "))
    hint = msg("it fits with {ways}", ways=either)
    return Fault("paper", message.given(card=card, paper=printer.paper_name, margin=printer.margin), hint)


def _gap(printer: Printer, shape: str) -> float:
    """Cards share their cuts. Other shapes cannot, so each has at least half the usual bleed."""
    if printer.gaps:
        return 2 * BLEED
    return BLEED if is_shaped(shape) else 0


def _edge_with_slug(printer: Printer, shape: str) -> float:
    return printer.margin + SLUG_DEPTH + SLUG_CLEARANCE + _gap(printer, shape) / 2


def _grids(card: Size, printer: Printer, shape: str) -> Iterator[Grid]:
    gap, folded = _gap(printer, shape), printer.sides == "fold"
    upright = cut_box(shape, card).size
    for room, across, gutter in _rooms(printer, shape):
        for turned, cell in (False, upright), (True, upright.turned()):
            spare = Size(room.width - cell.width + EPSILON, room.height - cell.height + EPSILON)
            for pitch, staggered in _pitches(shape, cell, gap, spare):
                columns = max(0, 1 + math.floor(spare.width / pitch.width))
                rows = max(0, 1 + math.floor(spare.height / pitch.height))
                yield Grid(
                    printer.size, shape, cell, turned, columns, rows, pitch, staggered, gap, across, folded, gutter
                )


def _rooms(printer: Printer, shape: str) -> Iterator[tuple[Size, bool, float]]:
    """What the fronts' cuts may take, with each way that the sheet may flip or fold, and its gutter."""
    # Only bleed that was asked for must lie inside the margin too.
    edge = printer.margin + (BLEED if printer.gaps else 0)
    edges = [(edge, edge)]
    if is_shaped(shape):
        # Circles spread to fill their room, so they try first to leave some for the caption.
        wide = _edge_with_slug(printer, shape) + 0.01
        edges = [(edge, wide), (wide, edge), *edges]
    rooms = [Size(printer.size.width - 2 * x, printer.size.height - 2 * y) for x, y in edges]
    if printer.sides != "fold":
        yield from ((room, printer.mirrors_across, 0) for room in rooms)
        return
    # A full gutter keeps the crease out of the pieces, where it costs none of them.
    for gutter in BLEED, _gap(printer, shape) / 2:
        yield from ((Size(width / 2 - gutter, height), True, gutter) for width, height in rooms)
        yield from ((Size(width, height / 2 - gutter), False, gutter) for width, height in rooms)


def _pitches(shape: str, cell: Size, gap: float, spare: Size) -> Iterator[tuple[Size, bool]]:
    """Each with whether it is staggered, plainest first. `spare` is the room beside and below one piece."""
    spaced = Size(cell.width + gap, cell.height + gap)
    yield spaced, False
    if shape == "hexagon":
        # Its neighbour below and to the right lies across one of its edges.
        (start_x, start_y), (end_x, end_y) = corners("hexagon", cell, gap / 2)[2:4]
        yield Size(start_x + end_x - cell.width, start_y + end_y - cell.height), True
    if shape == "circle":
        # Circles that spread to fill the width let the rows nest closer, which may win a row.
        for steps in range(math.floor(spare.width / (spaced.width / 2)), 0, -1):
            across = min((spare.width - EPSILON) / steps / spaced.width, _CLOSEST)
            yield Size(across * spaced.width, math.sqrt(1 - across**2) * spaced.height), True
            if across == _CLOSEST:
                return
