"""Paths and transforms."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from cardgen.model.units import Box, Size

# A segment's length tells its kind: () closes, (x, y) is a line and six numbers are a cubic curve.
# A path is a tuple of subpaths, and a subpath's first segment is its starting point.
Segment: TypeAlias = tuple[float, ...]
Path: TypeAlias = tuple[tuple[Segment, ...], ...]

# How far along its tangent a control point lies, for a curve that is a quarter of a circle.
KAPPA = 0.5522847498


class Matrix(NamedTuple):
    """x' = a·x + c·y + e and y' = b·x + d·y + f, as in SVG."""

    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def then(self, outer: "Matrix") -> "Matrix":
        if self is IDENTITY:
            return outer
        a, b, c, d, _, _ = outer
        return Matrix(
            a * self.a + c * self.b,
            b * self.a + d * self.b,
            a * self.c + c * self.d,
            b * self.c + d * self.d,
            *outer.point(self.e, self.f),
        )

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box(self, box: Box) -> Box:
        """The upright box around a moved one."""
        if self is IDENTITY:
            return box
        return around(self.point(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom))

    @property
    def zoom(self) -> float:
        return math.sqrt(abs(self.a * self.d - self.b * self.c))


IDENTITY = Matrix()


def move(x: float, y: float, scale: float = 1) -> Matrix:
    return Matrix(scale, 0, 0, scale, x, y)


def centre_on(size: Size, x: float, y: float, scale: float = 1) -> Matrix:
    """Puts the middle of a drawing of this size on a point."""
    return move(x - size.width * scale / 2, y - size.height * scale / 2, scale)


def turn(degrees: float, x: float = 0, y: float = 0) -> Matrix:
    """Clockwise about a point."""
    cos, sin = (round(ratio(math.radians(degrees)), 12) for ratio in (math.cos, math.sin))
    return Matrix(cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y)


def around(points: Iterable[Sequence[float]]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def extent(boxes: Iterable[Box]) -> Box:
    """The box around several."""
    return around(corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom)))


def bounds(path: Path) -> Box:
    """The box around a path and its control points."""
    points = [segment[i : i + 2] for subpath in path for segment in subpath for i in range(0, len(segment), 2)]
    return around(points or [(0, 0)])


def polyline(*points: tuple[float, float], closed: bool = False) -> Path:
    return ((*points, ()),) if closed else (points,)


def rectangle(box: Box, radius: float = 0, radius_y: float | None = None) -> Path:
    left, top, right, bottom = box.x, box.y, box.right, box.bottom
    if radius <= 0:
        return polyline((left, top), (right, top), (right, bottom), (left, bottom), closed=True)
    if radius_y is None:
        radius = radius_y = min(radius, box.width / 2, box.height / 2)
    rx, ry = min(radius, box.width / 2), min(radius_y, box.height / 2)
    kx, ky = rx * (1 - KAPPA), ry * (1 - KAPPA)
    return (
        (
            (left + rx, top),
            (right - rx, top),
            (right - kx, top, right, top + ky, right, top + ry),
            (right, bottom - ry),
            (right, bottom - ky, right - kx, bottom, right - rx, bottom),
            (left + rx, bottom),
            (left + kx, bottom, left, bottom - ky, left, bottom - ry),
            (left, top + ry),
            (left, top + ky, left + kx, top, left + rx, top),
            (),
        ),
    )


def ellipse(box: Box) -> Path:
    return rectangle(box, box.width / 2, box.height / 2)


def hatching(box: Box, pitch: float) -> Path:
    """Diagonal lines that cover a box. They run past its sides, so the caller clips them."""
    starts = (box.x - box.height + n * pitch for n in range(int((box.width + box.height) / pitch) + 1))
    return tuple(((x, box.bottom), (x + box.height, box.y)) for x in starts)
