"""Where each piece lies on a sheet, and where its back must be to meet it. Pure geometry."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from cardgen.impose.lattice import Lattice, lattices
from cardgen.model.geometry import Matrix, move, turn
from cardgen.model.outline import cut_box, is_shaped
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED, PAPERS, Box, Size
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.options import Option

# The depth of the strip that holds a sheet's caption or ruler, and how far it keeps from the marks.
SLUG_DEPTH = 3.0
SLUG_CLEARANCE = 0.3
_LEAST_BESIDE_A_RULER = 0.9


class Slot(NamedTuple):
    """A piece's place on a page: `cell` is the box round its cut. It is drawn turned clockwise by `angle`."""

    cell: Box
    angle: int

    def matrix(self, face: Size) -> Matrix:
        if not self.angle:
            return move(self.cell.x - (face.width - self.cell.width) / 2, self.cell.y)
        return move(-face.width / 2, -face.height / 2).then(turn(self.angle)).then(move(*self.cell.centre))


@dataclass(frozen=True)
class Grid:
    """`across` says that the sheet flips, or folds, from left to right. `gutter` lies on each side of a fold."""

    paper: Size
    shape: str
    cell: Size
    turned: bool
    lattice: Lattice
    gap: float
    across: bool
    folded: bool = False
    gutter: float = 0

    @property
    def capacity(self) -> int:
        return self.lattice.capacity

    @property
    def block(self) -> Box:
        """The box round the fronts of a full sheet."""
        columns, rows, pitch, _ = self.lattice
        width = (columns - 1) * pitch.width + self.cell.width
        height = (rows - 1) * pitch.height + self.cell.height
        left, top = (self.paper.width - width) / 2, (self.paper.height - height) / 2
        if self.folded and self.across:
            left = self.paper.width / 2 - self.gutter - width
        elif self.folded:
            top = self.paper.height / 2 - self.gutter - height
        return Box(left, top, width, height)

    def front(self, index: int) -> Slot:
        row, column = self.lattice.place(index)
        block, pitch = self.block, self.lattice.pitch
        cell = Box(block.x + column * pitch.width, block.y + row * pitch.height, *self.cell)
        return Slot(cell, 90 if self.turned else 0)

    def back(self, index: int) -> Slot:
        """The front's mirror image in the flip or fold, with its top at the same edge of the piece."""
        cell, angle = self.front(index)
        if self.across:
            return Slot(cell._replace(x=self.paper.width - cell.right), -angle % 360)
        return Slot(cell._replace(y=self.paper.height - cell.bottom), (180 - angle) % 360)

    def sheets(self, pieces: int) -> int:
        return math.ceil(pieces / self.capacity)

    def cuts(self, pieces: int) -> int:
        """A straight cut across a sheet counts once, as does each circle and each side of a hexagon."""
        if self.shape == "circle":
            return pieces
        if self.shape == "hexagon":
            return 6 * pieces
        full, rest = divmod(pieces, self.capacity)
        return full * self._straight_cuts(self.capacity) + self._straight_cuts(rest)

    def _straight_cuts(self, pieces: int) -> int:
        if not pieces:
            return 0
        columns = min(pieces, self.lattice.columns)
        rows = math.ceil(pieces / self.lattice.columns)
        if self.gap:
            return 2 * (columns + rows)
        return columns + rows + 2


def flipped(paper: Size, across: bool) -> Matrix:
    """From a point on one side of a sheet to the point behind it."""
    if across:
        return Matrix(-1, 0, 0, 1, paper.width, 0)
    return Matrix(1, 0, 0, -1, 0, paper.height)


def plan_grid(card: Size, printer: Printer, shape: str = "card") -> Grid:
    """The grid that holds most pieces. Upright wins a tie."""
    grid = best_grid(card, printer, shape)
    if not grid.capacity:
        raise _too_large(card, printer, shape)
    return grid


def fits(card: Size, printer: Printer, shape: str = "card", **changes: Any) -> bool:
    """Whether a piece would fit with these settings changed."""
    try:
        return best_grid(card, replace(printer, **changes), shape).capacity > 0
    except Fault:
        return False


def best_grid(card: Size, printer: Printer, shape: str) -> Grid:
    """It may hold nothing."""
    grids = list(_grids(card, printer, shape))
    fullest = max(grids, key=lambda grid: grid.capacity)
    if not is_shaped(shape):
        return fullest
    # Tokens and tiles can fill a sheet to its margins, and then nothing would show that it had printed at true size.
    least = _LEAST_BESIDE_A_RULER * fullest.capacity
    ruled = [grid for grid in grids if grid.capacity >= least and _leaves_a_strip(grid, printer)]
    return max(ruled, key=lambda grid: grid.capacity, default=fullest)


def _leaves_a_strip(grid: Grid, printer: Printer) -> bool:
    used = grid.block.grown(grid.gap / 2 + SLUG_CLEARANCE)
    return max(used.x, used.y) - printer.margin >= SLUG_DEPTH


def _too_large(card: Size, printer: Printer, shape: str) -> Fault:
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
    if not ways:
        ways.append(Option("paper", f"{width:g}x{card.height + extra:g}mm"))
    either = joined(ways, msg(", or "))
    hint = msg("it fits with {ways}", ways=either)
    return Fault("paper", message.given(card=card, paper=printer.paper_name, margin=printer.margin), hint)


def _gap(printer: Printer, shape: str) -> float:
    """Cards share their cuts. Other shapes cannot, so each has at least half the usual bleed."""
    if printer.gaps:
        return 2 * BLEED
    return BLEED if is_shaped(shape) else 0


def _grids(card: Size, printer: Printer, shape: str) -> Iterator[Grid]:
    gap = _gap(printer, shape)
    folded = printer.sides == "fold"
    upright = cut_box(shape, card).size
    for across, gutter in _flips(printer, gap):
        for room in _rooms(printer, shape, across, gutter):
            for turned, cell in (False, upright), (True, upright.turned()):
                for lattice in lattices(shape, cell, gap, room):
                    yield Grid(printer.size, shape, cell, turned, lattice, gap, across, folded, gutter)


def _flips(printer: Printer, gap: float) -> Iterator[tuple[bool, float]]:
    """Each way that the sheet may flip or fold, with its gutter."""
    if printer.sides != "fold":
        yield printer.mirrors_across, 0
        return
    # A full gutter keeps the crease out of the pieces, where it costs none of them.
    for gutter in BLEED, gap / 2:
        yield True, gutter
        yield False, gutter


def _rooms(printer: Printer, shape: str, across: bool, gutter: float) -> Iterator[Size]:
    """What the fronts' cuts may take. Only bleed that was asked for must lie inside the margin too."""
    inset = printer.margin + (BLEED if printer.gaps else 0)
    strips = [Size(0, 0)]
    if is_shaped(shape):
        # Circles spread to fill their room, so they try first to leave some for the caption.
        strip = printer.margin + _gap(printer, shape) / 2 + SLUG_CLEARANCE + SLUG_DEPTH - inset + 0.01
        strips = [Size(0, strip), Size(strip, 0), *strips]
    for strip_width, strip_height in strips:
        width = printer.size.width - 2 * (inset + strip_width)
        height = printer.size.height - 2 * (inset + strip_height)
        if printer.sides != "fold":
            yield Size(width, height)
        elif across:
            yield Size(width / 2 - gutter, height)
        else:
            yield Size(width, height / 2 - gutter)
