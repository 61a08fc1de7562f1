"""The ways that equal pieces can be arranged in a rectangle. Pure geometry."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from cardgen.model.outline import corners
from cardgen.model.units import EPSILON, Size

# Between the rows of the closest packing of circles, in diameters.
_CLOSEST = math.sqrt(3) / 2


class Lattice(NamedTuple):
    """Places `pitch` apart. A `staggered` one uses only every other place, like the black squares of a chessboard."""

    columns: int
    rows: int
    pitch: Size
    staggered: bool = False

    @property
    def capacity(self) -> int:
        places = self.columns * self.rows
        return math.ceil(places / 2) if self.staggered else places

    def place(self, index: int) -> tuple[int, int]:
        """A piece's row and column. Pieces go in reading order."""
        if not self.staggered:
            return divmod(index, self.columns)
        pair, rest = divmod(index, self.columns)
        in_first_row = math.ceil(self.columns / 2)
        if rest < in_first_row:
            return 2 * pair, 2 * rest
        return 2 * pair + 1, 2 * (rest - in_first_row) + 1


def lattices(shape: str, cell: Size, gap: float, room: Size) -> Iterator[Lattice]:
    """The plainest comes first. `room` is what the cells themselves may take, and `gap` lies between neighbours."""
    spaced = Size(cell.width + gap, cell.height + gap)
    spare = Size(room.width - cell.width, room.height - cell.height)
    yield _filling(spare, spaced)
    if min(spare) < -EPSILON:
        return
    if shape == "hexagon":
        yield _filling(spare, _honeycomb(cell, gap), staggered=True)
    if shape == "circle":
        for pitch in _nestings(spaced, spare.width):
            yield _filling(spare, pitch, staggered=True)


def _filling(spare: Size, pitch: Size, *, staggered: bool = False) -> Lattice:
    """`spare` is the room that is left beside and below one piece."""
    columns = max(0, 1 + math.floor((spare.width + EPSILON) / pitch.width))
    rows = max(0, 1 + math.floor((spare.height + EPSILON) / pitch.height))
    return Lattice(columns, rows, pitch, staggered)


def _honeycomb(cell: Size, gap: float) -> Size:
    """From a hexagon to its neighbour below and to the right, which lies across one of its edges."""
    points = corners("hexagon", cell, gap / 2)
    (start_x, start_y), (end_x, end_y) = points[2], points[3]
    return Size(start_x + end_x - cell.width, start_y + end_y - cell.height)


def _nestings(spaced: Size, spare_width: float) -> Iterator[Size]:
    """Circles that spread to fill the width let the rows nest closer, which may win a row."""
    most_steps = math.floor((spare_width + EPSILON) / (spaced.width / 2))
    for steps in range(most_steps, 0, -1):
        across = min(spare_width / steps / spaced.width, _CLOSEST)
        down = math.sqrt(1 - across**2)
        yield Size(across * spaced.width, down * spaced.height)
        if across == _CLOSEST:
            return
