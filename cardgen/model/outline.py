"""The line that a piece is cut along, in its face's own coordinates.

A circle fills its box, so unequal sides give an oval. A hexagon fills its box too: flat-topped if the box is wider than
tall, else pointy-topped. In a square box it is regular, and stands in the middle. Any other shape is the box itself.

`grown` moves the line outwards by that many mm, or inwards if it is negative: `BLEED` gives the bleed's edge, and
`-SAFE` the safe area.
"""

import math

from cardgen.model.geometry import Path, Point, ellipse, polyline
from cardgen.model.units import Box, Size

_CIRCLE_CORNERS = 72
_SLACK = 0.01


def is_shaped(shape: str) -> bool:
    """Whether the cut is anything but the face's own box."""
    return shape in ("circle", "hexagon")


def cut_box(shape: str, size: Size) -> Box:
    """The box round the cut. Only a regular hexagon leaves some of its face outside it."""
    if shape == "hexagon" and size.width == size.height:
        width = size.height * math.sqrt(3) / 2
        return Box((size.width - width) / 2, 0, width, size.height)
    return Box(0, 0, *size)


def outline(shape: str, size: Size, grown: float = 0) -> Path:
    if shape == "circle":
        return ellipse(Box(0, 0, *size).grown(grown))
    return polyline(*corners(shape, size, grown), closed=True)


def corners(shape: str, size: Size, grown: float = 0) -> list[Point]:
    """The outline as a convex polygon, clockwise. A circle gets many corners."""
    if shape == "hexagon":
        return _offset(_hexagon(cut_box(shape, size)), grown)
    box = Box(0, 0, *size).grown(grown)
    if shape == "circle":
        x, y = box.centre
        angles = [math.tau * step / _CIRCLE_CORNERS for step in range(_CIRCLE_CORNERS)]
        return [(x + box.width / 2 * math.cos(angle), y + box.height / 2 * math.sin(angle)) for angle in angles]
    return [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)]


def beyond(shape: str, size: Size, point: Point) -> float:
    """How many mm a point lies outside the cut. It is negative inside."""
    if shape == "circle" and size.width == size.height:
        radius = size.width / 2
        return math.dist(point, (radius, radius)) - radius
    x, y = point
    polygon = corners(shape, size)
    distances = []
    for (start_x, start_y), (out_x, out_y) in zip(polygon, _normals(polygon), strict=True):
        distances.append((x - start_x) * out_x + (y - start_y) * out_y)
    return max(distances)


def holds(shape: str, size: Size, box: Box, grown: float = 0) -> bool:
    """Whether all of a box lies within the outline."""
    if not is_shaped(shape):
        return max(-box.x, -box.y, box.right - size.width, box.bottom - size.height) <= grown + _SLACK
    points = [(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]
    return all(beyond(shape, size, point) <= grown + _SLACK for point in points)


def _hexagon(box: Box) -> list[Point]:
    if box.width > box.height:
        fractions = [(0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1), (0, 0.5)]
    else:
        fractions = [(0.5, 0), (1, 0.25), (1, 0.75), (0.5, 1), (0, 0.75), (0, 0.25)]
    return [(box.x + across * box.width, box.y + down * box.height) for across, down in fractions]


def _normals(polygon: list[Point]) -> list[Point]:
    """For the edge that leaves each corner, one mm straight outwards."""
    normals = []
    for start, end in zip(polygon, [*polygon[1:], polygon[0]], strict=True):
        length = math.dist(start, end)
        normals.append(((end[1] - start[1]) / length, (start[0] - end[0]) / length))
    return normals


def _offset(polygon: list[Point], by: float) -> list[Point]:
    """Each edge moved outwards, with mitred corners."""
    normals = _normals(polygon)
    moved = []
    for index, (x, y) in enumerate(polygon):
        (before_x, before_y), (after_x, after_y) = normals[index - 1], normals[index]
        reach = by / (1 + before_x * after_x + before_y * after_y)
        moved.append((x + reach * (before_x + after_x), y + reach * (before_y + after_y)))
    return moved
