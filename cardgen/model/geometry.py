"""Paths and transforms."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple, TypeAlias

from cardgen.model.units import Box, Size

Point: TypeAlias = tuple[float, float]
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
        a, b, c, d, e, f = outer
        p, q, r, s, x, y = self
        return Matrix(a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, a * x + c * y + e, b * x + d * y + f)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def box(self, box: Box) -> Box:
        """The upright box around a moved one."""
        if self is IDENTITY:
            return box
        a, b, c, d, e, f = self
        left, top, width, height = box
        right, bottom = left + width, top + height
        xs = a * left + c * top, a * left + c * bottom, a * right + c * top, a * right + c * bottom
        ys = b * left + d * top, b * left + d * bottom, b * right + d * top, b * right + d * bottom
        x, y = min(xs) + e, min(ys) + f
        return Box(x, y, max(xs) + e - x, max(ys) + f - y)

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
    return _spanning(xs, ys)


def _spanning(xs: Sequence[float], ys: Sequence[float]) -> Box:
    x, y = min(xs), min(ys)
    return Box(x, y, max(xs) - x, max(ys) - y)


def extent(boxes: Iterable[Box]) -> Box:
    """The box around several."""
    return around(corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom)))


def bounds(path: Path) -> Box:
    """The box around a path and its control points."""
    numbers = list(chain.from_iterable(chain.from_iterable(path))) or [0, 0]
    return _spanning(numbers[::2], numbers[1::2])


def flattened(subpath: tuple[Segment, ...], chords: int) -> list[Point]:
    """Points along a subpath, with each curve cut into so many straight lines."""
    x, y = start = subpath[0][0], subpath[0][1]
    points = [start]
    for segment in subpath[1:]:
        if len(segment) == 6:
            x1, y1, x2, y2, x3, y3 = segment
            for a, b, c, d in _pulls(chords):
                points.append((a * x + b * x1 + c * x2 + d * x3, a * y + b * y1 + c * y2 + d * y3))
        x, y = segment[-2:] or start
        points.append((x, y))
    return points


@cache
def _pulls(chords: int) -> list[tuple[float, float, float, float]]:
    """The pull of a curve's four points, where each of its chords ends."""
    shares = [number / chords for number in range(1, chords)]
    return [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in shares]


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
