"""How a board that is larger than the paper is shared out over sheets. Pure geometry."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from cardgen.model.geometry import Matrix, move, turn
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED, EPSILON, Box, Size
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option

# How far the picture runs on under the next sheet, for the glue.
OVERLAP = 10.0
# The strip above each tile, for its name, caption and ruler.
HEAD = 9.0
_LEAST_TILE = 30.0


class Tile(NamedTuple):
    """One sheet's share, in the board's coordinates. `cell` shows in the end, and `window` is all that is printed."""

    row: int
    column: int
    cell: Box
    window: Box

    @property
    def name(self) -> str:
        return tile_name(self.row, self.column)


def tile_name(row: int, column: int) -> str:
    """As a spreadsheet names its cells."""
    letters = ""
    column += 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


@dataclass(frozen=True)
class Tiling:
    """Each tile takes the same `block` of its page, lying on its side if `turned`.

    `across` says that the sheet flips, or folds, from left to right.
    """

    paper: Size
    board: Size
    block: Box
    turned: bool
    columns: int
    rows: int
    across: bool
    folded: bool

    @property
    def area(self) -> Size:
        """The block, as seen with the board upright."""
        return self.block.size.turned() if self.turned else self.block.size

    @property
    def pose(self) -> Matrix:
        """From `area` to the page."""
        if self.turned:
            return turn(90).then(move(self.block.right, self.block.y))
        return move(self.block.x, self.block.y)

    @property
    def tiles(self) -> list[Tile]:
        """In reading order, which is also the order to glue them in. They are equal, so none is a sliver."""
        width, height = self.board.width / self.columns, self.board.height / self.rows
        tiles = []
        for row in range(self.rows):
            for column in range(self.columns):
                cell = Box(column * width, row * height, width, height)
                right = OVERLAP if column + 1 < self.columns else BLEED
                below = OVERLAP if row + 1 < self.rows else BLEED
                window = Box(cell.x - BLEED, cell.y - BLEED, BLEED + width + right, BLEED + height + below)
                tiles.append(Tile(row, column, cell, window))
        return tiles

    def sheets(self, pieces: int) -> int:
        """With the one that has the map."""
        return 1 + pieces * self.columns * self.rows if pieces else 0

    def cuts(self, pieces: int) -> int:
        """The top and left of each tile, and the board's own right and bottom."""
        return pieces * (2 * self.columns * self.rows + self.columns + self.rows)


def plan_tiling(board: Size, printer: Printer) -> Tiling:
    """The tiling with fewest sheets. Upright wins a tie."""
    block, across = _block(printer)
    tilings = []
    for turned, area in (False, block.size), (True, block.size.turned()):
        columns = _tiles_along(board.width, area.width)
        rows = _tiles_along(board.height, area.height - HEAD)
        if columns and rows:
            tilings.append(Tiling(printer.size, board, block, turned, columns, rows, across, printer.sides == "fold"))
    hint = msg("use larger paper, such as {paper}, or make the board smaller", paper=Option("paper", "a3"))
    if not tilings:
        message = msg("{paper} paper is too small to print a board in parts", paper=printer.paper_name)
        raise Fault("paper", message, hint)
    best = min(tilings, key=lambda tiling: tiling.columns * tiling.rows)
    if best.columns * best.rows > limits.BOARD_SHEETS.most:
        (found,) = limits.BOARD_SHEETS.fault().diagnostics
        raise Fault(found.code, found.message, hint)
    return best


def _block(printer: Printer) -> tuple[Box, bool]:
    printable = Box(0, 0, *printer.size).grown(-printer.margin)
    if printer.sides != "fold":
        return printable, printer.mirrors_across
    if printable.width > printable.height:
        return printable._replace(width=printable.width / 2 - 1), True
    return printable._replace(height=printable.height / 2 - 1), False


def _tiles_along(length: float, room: float) -> int:
    """0 if the room is too small to be worth gluing."""
    if length + 2 * BLEED <= room + EPSILON:
        return 1
    share = room - BLEED - OVERLAP
    if share < _LEAST_TILE:
        return 0
    return math.ceil(length / share - EPSILON)
