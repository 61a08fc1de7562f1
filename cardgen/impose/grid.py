"""Where each card lies on a sheet, and where its back must be to meet it. Pure geometry."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardgen.model.diagnostics import Fault
from cardgen.model.geometry import Matrix, move, turn
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED, EPSILON, PAPERS, Box, Size

# What else may make a card fit, besides other paper.
_REMEDIES: dict[str, dict[str, object]] = {
    "--margin 3": {"margin": 3},
    "leaving out --gaps": {"gaps": False},
    "--sides fronts": {"sides": "fronts"},
}


class Slot(NamedTuple):
    """A card's place on a page. It is drawn turned clockwise by `angle`."""

    cell: Box
    angle: int

    def matrix(self, card: Size) -> Matrix:
        if not self.angle:
            return move(self.cell.x, self.cell.y)
        return move(-card.width / 2, -card.height / 2).then(turn(self.angle)).then(move(*self.cell.centre))


@dataclass(frozen=True)
class Grid:
    """`across` says that the sheet flips, or folds, from left to right."""

    paper: Size
    cell: Size
    turned: bool
    columns: int
    rows: int
    gap: float
    across: bool
    folded: bool = False
    gutter: float = 0

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    def front(self, index: int) -> Slot:
        row, column = divmod(index, self.columns)
        pitch_x, pitch_y = self.cell.width + self.gap, self.cell.height + self.gap
        width, height = self.columns * pitch_x - self.gap, self.rows * pitch_y - self.gap
        left, top = (self.paper.width - width) / 2, (self.paper.height - height) / 2
        if self.folded and self.across:
            left = self.paper.width / 2 - self.gutter - width
        elif self.folded:
            top = self.paper.height / 2 - self.gutter - height
        return Slot(Box(left + column * pitch_x, top + row * pitch_y, *self.cell), 90 if self.turned else 0)

    def back(self, index: int) -> Slot:
        """The front's mirror image in the flip or fold, with its top at the same edge of the card."""
        cell, angle = self.front(index)
        if self.across:
            return Slot(cell._replace(x=self.paper.width - cell.right), -angle % 360)
        return Slot(cell._replace(y=self.paper.height - cell.bottom), (180 - angle) % 360)


def plan_grid(card: Size, printer: Printer) -> Grid:
    """The grid that holds most cards. Upright wins a tie."""
    grid = _best(card, printer)
    if grid.capacity:
        return grid
    ways = [f"--paper {name}" for name in PAPERS if fits(card, printer, paper=name)][:2]
    ways += [way for way, change in _REMEDIES.items() if fits(card, printer, **change)]
    extra = 2 * printer.margin + 2 * BLEED * printer.gaps
    width, height = card.width * (2 if printer.sides == "fold" else 1) + extra, card.height + extra
    folded = " folded" if printer.sides == "fold" else ""
    message = f"a {card} card does not fit on{folded} {printer.paper_name} paper with a {printer.margin:g} mm margin"
    raise Fault("paper", message, "it fits with " + ", or ".join(ways or [f"--paper {width:g}x{height:g}mm"]))


def fits(card: Size, printer: Printer, **changes: object) -> bool:
    """Whether a card would fit with these settings changed."""
    try:
        return _best(card, replace(printer, **changes)).capacity > 0  # type: ignore[arg-type]
    except Fault:
        return False


def _best(card: Size, printer: Printer) -> Grid:
    return max(_grids(card, printer), key=lambda grid: grid.capacity)


def _grids(card: Size, printer: Printer) -> Iterator[Grid]:
    paper, gap = printer.size, 2 * BLEED * printer.gaps
    folded = printer.sides == "fold"
    # A gutter keeps the crease out of the cards, where it costs none of them.
    gutters = (BLEED,) if printer.gaps else (BLEED, 0)
    folds = [(across, gutter) for gutter in gutters for across in (True, False)]
    for across, gutter in folds if folded else [(printer.mirrors_across, 0)]:
        width, height = (side - 2 * printer.margin for side in paper)
        if folded and across:
            width = width / 2 - gutter + gap / 2
        elif folded:
            height = height / 2 - gutter + gap / 2
        for turned, cell in (False, card), (True, card.turned()):
            columns, rows = (
                max(0, int((room + EPSILON) / (side + gap))) for room, side in zip((width, height), cell, strict=True)
            )
            yield Grid(paper, cell, turned, columns, rows, gap, across, folded, gutter)
