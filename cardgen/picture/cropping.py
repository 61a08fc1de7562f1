"""Which parts of a picture a drawing shows, so that the rest can be left out of every file.

A clip only hides pixels, and anyone can take the whole photograph out of the PDF.
"""

import math
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import pairwise
from operator import and_, is_, or_
from typing import NamedTuple

from cardgen.model.frame import Frame, Group, Item
from cardgen.model.geometry import IDENTITY, Matrix, Path, Point, around, flattened
from cardgen.model.units import Box, Size
from cardgen.picture.pixels import Pixels

# Hidden parts this near to what shows may stay, in mm and as a share of the picture. That spares a JPEG with round
# corners, or one a little too wide, from being packed a second time.
_SLIVER, _SLIVER_SHARE = 1.5, 0.04
_CELLS_IN_A_SLIVER = 3
_MOST_CELLS = 600

Clips = tuple[tuple[Path, Matrix], ...]


class Showing(NamedTuple):
    """One place where a frame is drawn. Each clip comes with its own way to the paper."""

    matrix: Matrix
    clips: Clips


class Mask(NamedTuple):
    """A grid over a frame. Each row is a number, whose lowest bit is its first cell, and is set if that cell shows."""

    columns: int
    rows: tuple[int, ...]

    @property
    def extent(self) -> Box:
        """The window round all that shows."""
        shown = [index for index, row in enumerate(self.rows) if row]
        across = reduce(or_, self.rows)
        left, count = (across & -across).bit_length() - 1, len(self.rows)
        width, height = across.bit_length() - left, shown[-1] + 1 - shown[0]
        return Box(left / self.columns, shown[0] / count, width / self.columns, height / count)

    def grown(self, cells: int) -> "Mask":
        rows, full = self.rows, (1 << self.columns) - 1
        for _ in range(cells):
            wider = [0, *((row | row << 1 | row >> 1) & full for row in rows), 0]
            rows = tuple(wider[index] | wider[index + 1] | wider[index + 2] for index in range(len(rows)))
        return Mask(self.columns, rows)


def sliver(printed: Size) -> float:
    return min(_SLIVER, _SLIVER_SHARE * min(printed))


def showings(
    items: Iterable[Item], frames: Container[Frame], clips: Clips, matrix: Matrix = IDENTITY
) -> Iterator[tuple[Frame, Showing]]:
    """Where each of some frames is drawn, even inside another, such as a card that is shown small."""
    for item in items:
        if type(item) is Group:
            inner = matrix if item.matrix is IDENTITY else item.matrix.then(matrix)
            clip = item.clip if item.opacity else ()
            yield from showings(item.items, frames, clips if clip is None else (*clips, (clip, inner)), inner)
        elif type(item) is Frame and item in frames:
            yield item, Showing(matrix, clips)
        elif type(item) is Frame:
            yield from showings(item.items, frames, clips, matrix)


def replaced(items: Sequence[Item], frames: Mapping[Frame, Frame]) -> Sequence[Item]:
    """Groups and frames that hold none of them stay the same objects."""
    changed: list[Item] = []
    for item in items:
        if type(item) is Frame and item in frames:
            item = frames[item]
        elif type(item) is Frame and (inner := replaced(item.items, frames)) is not item.items:
            item = Frame(item.size, inner, item.background)
        elif type(item) is Group and (inner := replaced(item.items, frames)) is not item.items:
            item = item._replace(items=tuple(inner))
        changed.append(item)
    return items if all(map(is_, changed, items)) else changed


def mask_of(size: Size, places: Sequence[Showing]) -> Mask | None:
    """What these places show of a frame between them, with a cell to spare. None if that is all but a sliver."""
    zoom = max(place.matrix.zoom for place in places)
    printed = Size(size.width * zoom, size.height * zoom)
    cell = max(sliver(printed) / _CELLS_IN_A_SLIVER, max(printed) / _MOST_CELLS, 1e-6)
    columns, count = (max(1, math.floor(length / cell)) for length in printed)
    to_grid = Matrix(columns / size.width, 0, 0, count / size.height)
    full = [(1 << columns) - 1] * count
    rows = [0] * count
    for matrix, clips in places:
        if not matrix.zoom:
            continue
        from_paper = _inverse(matrix).then(to_grid)
        shown = full
        for path, to_paper in clips:
            rings = [[to_paper.then(from_paper).point(*point) for point in flattened(part, 12)] for part in path]
            if not _is_box_round(rings, Box(0, 0, columns, count).grown(-1)):
                shown = list(map(and_, shown, _filled(rings, columns, count)))
        rows = list(map(or_, rows, shown))
        if rows == full:
            return None
    mask = Mask(columns, tuple(rows))
    return None if list(mask.grown(_CELLS_IN_A_SLIVER).rows) == full else mask.grown(1)


def masked(pixels: Pixels, mask: Mask, window: Box) -> Pixels:
    """Blank wherever the mask hides them. They cover this window on it.

    A pixel beside one that shows stays too, since a viewer blends the two.
    """
    step, count = len(pixels.mode), len(mask.rows)
    blank = {"L": b"\xff", "RGB": b"\xff\xff\xff", "LA": b"\xff\0", "RGBA": b"\xff\xff\xff\0", "CMYK": bytes(4)}
    data = bytearray(blank[pixels.mode] * (pixels.width * pixels.height))
    per_cell, per_row = pixels.width / window.width / mask.columns, window.height * count / pixels.height
    origin = -window.x * pixels.width / window.width
    for y in range(pixels.height):
        top = window.y * count + (y - 1) * per_row
        cells = reduce(or_, mask.rows[max(0, math.floor(top)) : max(0, math.ceil(top + 3 * per_row))], 0)
        for run in re.finditer("1+", f"{cells:b}"[::-1]):
            left = max(0, math.floor(origin + run.start() * per_cell) - 1)
            right = min(pixels.width, math.ceil(origin + run.end() * per_cell) + 1)
            span = slice((y * pixels.width + left) * step, (y * pixels.width + max(left, right)) * step)
            data[span] = pixels.data[span]
    return Pixels(pixels.size, pixels.mode, bytes(data))


def _inverse(matrix: Matrix) -> Matrix:
    a, b, c, d, e, f = matrix
    area = a * d - b * c
    return Matrix(d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area)


def _is_box_round(rings: Sequence[Sequence[Point]], box: Box) -> bool:
    """The usual clip, which needs no filling."""
    if len(rings) != 1 or len(set(rings[0])) != 4:
        return False
    upright = all(a[0] == b[0] or a[1] == b[1] for a, b in pairwise([*rings[0], rings[0][0]]))
    return upright and around(rings[0]).holds(box)


def _filled(rings: Iterable[Sequence[Point]], columns: int, count: int) -> list[int]:
    """The cells that are inside by the nonzero rule, or that an edge touches."""

    def cells(left: float, right: float) -> int:
        first, end = max(0, math.floor(left)), min(columns, math.floor(right) + 1)
        return (1 << end) - (1 << first) if first < end else 0

    rows = [0] * count
    crossings: list[list[tuple[float, int]]] = [[] for _ in rows]
    for ring in rings:
        for start, end in pairwise([*ring, ring[0]]):
            (x, top), (end_x, bottom) = (start, end) if start[1] <= end[1] else (end, start)
            slope = (end_x - x) / (bottom - top) if bottom > top else 0
            for row in range(max(0, math.floor(top)), min(count, math.floor(bottom) + 1)):
                enters = x + slope * max(0, row - top)
                leaves = end_x - slope * max(0, bottom - row - 1)
                rows[row] |= cells(min(enters, leaves), max(enters, leaves))
                if top <= row + 0.5 < bottom:
                    crossings[row].append((x + slope * (row + 0.5 - top), 1 if start[1] < end[1] else -1))
    for row, found in enumerate(crossings):
        winding = 0
        for (left, turn), (right, _) in pairwise(sorted(found)):
            winding += turn
            if winding:
                rows[row] |= cells(left, right)
    return rows
