"""Rough measures of a filled path."""

import math
from itertools import pairwise

from cardgen.model.geometry import Path, Point, Segment, around, bounds, flattened


def is_rectangle(path: Path) -> bool:
    box = bounds(path)
    return len(path) == 1 and abs(_area(_polygon(path[0]))) > 0.999 * box.width * box.height


def thickness(path: Path, even_odd: bool) -> float:
    """Twice the area over the perimeter: a band's width, or a disc's radius."""
    polygons = [_polygon(subpath) for subpath in path]
    perimeter = sum(math.dist(*side) for polygon in polygons for side in pairwise(polygon))
    areas = [_area(polygon) for polygon in polygons]
    if even_odd and len(polygons) < 200:
        # Direction means nothing here: a ring is a hole if an odd number of others are around it.
        boxes = [around(polygon) for polygon in polygons]
        areas = [abs(area) * (-1) ** sum(b.holds(box) for b in boxes) for area, box in zip(areas, boxes, strict=True)]
    return 2 * abs(sum(areas)) / perimeter if perimeter else 0


def _polygon(subpath: tuple[Segment, ...]) -> list[Point]:
    """It ends with its first point again."""
    points = flattened(subpath, 4)
    return points + points[:1]


def _area(polygon: list[Point]) -> float:
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(polygon)) / 2
