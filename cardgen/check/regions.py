"""How a path lies against a box: the geometry that spares most checks from rendering."""

from enum import Enum
from itertools import pairwise

from cardgen.model.geometry import Matrix, Path, Point, flattened
from cardgen.model.units import Box

_CHORDS = 8


class Cover(Enum):
    """How much of a box something lies on."""

    NONE = 0
    PART = 1
    ALL = 2


class FlatPath:
    """A path with its curves cut into straight edges."""

    def __init__(self, path: Path, matrix: Matrix, even_odd: bool = False) -> None:
        self._even_odd = even_odd
        self._edges: list[tuple[Point, Point]] = []
        closings = []
        a, b, c, d, e, f = matrix
        for subpath in path:
            points = [(a * x + c * y + e, b * x + d * y + f) for x, y in flattened(subpath, _CHORDS)]
            self._edges += pairwise(points)
            closings.append((points[-1], points[0]))
        # A fill closes an open line, and a stroke does not.
        self._fill_edges = self._edges + closings

    def fill_covers(self, box: Box) -> Cover:
        edges = self._fill_edges
        if _any_crosses(edges, box):
            return Cover.PART
        winding = _winding(edges, box.centre)
        if self._even_odd:
            winding %= 2
        return Cover.ALL if winding else Cover.NONE

    def stroke_covers(self, box: Box, width: float) -> Cover:
        return Cover.PART if _any_crosses(self._edges, box.grown(width / 2)) else Cover.NONE


def shared_area(one: Box, other: Box) -> float:
    width = min(one.right, other.right) - max(one.x, other.x)
    height = min(one.bottom, other.bottom) - max(one.y, other.y)
    return max(width, 0) * max(height, 0)


def _any_crosses(edges: list[tuple[Point, Point]], box: Box) -> bool:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    for (x0, y0), (x1, y1) in edges:
        if (x0 < left and x1 < left) or (x0 > right and x1 > right):
            continue
        if (y0 < top and y1 < top) or (y0 > bottom and y1 > bottom):
            continue
        # It misses only if all four corners are on one side of it.
        sides = [(x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) for x in (left, right) for y in (top, bottom)]
        if min(sides) <= 0 <= max(sides):
            return True
    return False


def _winding(edges: list[tuple[Point, Point]], point: Point) -> int:
    x, y = point
    winding = 0
    for (x0, y0), (x1, y1) in edges:
        if (y0 <= y) != (y1 <= y) and x0 + (y - y0) * (x1 - x0) / (y1 - y0) > x:
            winding += 1 if y1 > y0 else -1
    return winding
