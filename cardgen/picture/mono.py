"""The one-ink form of vector artwork: a colouring-book drawing."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from cardgen.model.frame import BLACK, WHITE, Colour, Frame, Group, Item, Shape, Text
from cardgen.model.geometry import IDENTITY, Matrix, Path, Segment, around, bounds
from cardgen.model.units import Box

# Art with strokes in this colour was drawn for one ink, and is taken at its word.
OUTLINE: Colour = (0x4A, 0x2C, 0x20)
# Icons up to this size, in mm, keep their solids: hollowed, they could not be read.
_SMALL_PRINT = 8.0


def line_art(frame: Frame, printed: float | None = None) -> Frame:
    """Dark paint turns black and the rest white. `printed` is the longer side on paper, if not the frame's own."""
    return Frame(frame.size, _Inker(frame, printed or max(frame.size)).items(frame.items, IDENTITY, 1))


class _Inker:
    def __init__(self, frame: Frame, printed: float) -> None:
        per_mm = max(frame.size) / printed
        self.box = frame.box
        self.line = per_mm * min(0.5, max(0.15, printed / 110))
        self.thickest = per_mm * max(2.5, printed / 16) if printed > _SMALL_PRINT else math.inf
        self.outlined = _has_outlines(frame)
        # The dark areas so far, and whether each stayed solid.
        self.grounds: list[tuple[Box, bool]] = []

    def items(self, items: Iterable[Item], matrix: Matrix, opacity: float) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Shape):
                yield from self.shape(item, matrix, opacity)
            elif isinstance(item, Group):
                inside = self.items(item.items, item.matrix.then(matrix), opacity * item.opacity)
                yield Group(tuple(inside), item.matrix, item.clip)
            elif isinstance(item, Frame):
                yield Frame(item.size, self.items(item.items, matrix, opacity))
            else:
                yield item._replace(colour=BLACK) if isinstance(item, Text) else item

    def shape(self, shape: Shape, matrix: Matrix, opacity: float) -> Iterator[Shape]:
        if not (zoom := matrix.zoom) or not opacity:
            return
        box, line = matrix.box(bounds(shape.path)), self.line / zoom
        on_solid = next((solid for ground, solid in self.grounds[:-65:-1] if ground.holds(box)), None)
        # Light paint needs a line of its own unless outlines, or black around it, show its shape.
        traced = not on_solid and (not self.outlined or on_solid is False)
        # A wash must not hide what shows through it.
        opaque = opacity > 0.6
        white = WHITE if opaque else None
        dark_stroke = opaque and _dark(shape.stroke)
        outline = Shape(shape.path, None, BLACK, line, "round", "round", even_odd=shape.even_odd)

        if shape.fill:
            dark = opaque and _dark(shape.fill)
            solid = dark and _thickness(shape.path, shape.even_odd) * zoom <= self.thickest
            if dark:
                self.grounds.append((box, solid))
            if not solid and not dark_stroke and (dark or traced) and not self._is_backdrop(shape.path, box):
                yield outline._replace(fill=white)
            elif fill := BLACK if solid else white:
                yield Shape(shape.path, fill, even_odd=shape.even_odd)
        if shape.stroke:
            stroke = shape._replace(fill=None, stroke=BLACK)
            if dark_stroke or (traced and not shape.fill):
                yield stroke
                if shape.width * zoom > self.thickest:
                    yield stroke._replace(stroke=WHITE, width=shape.width - 2 * line)
            elif white:
                if traced:
                    yield stroke._replace(width=shape.width + 2 * line)
                yield stroke._replace(stroke=WHITE)

    def _is_backdrop(self, path: Path, box: Box) -> bool:
        return box.holds(self.box) and _is_rectangle(path)


def _is_rectangle(path: Path) -> bool:
    box = bounds(path)
    return len(path) == 1 and abs(_area(_polygon(path[0]))) > 0.999 * box.width * box.height


def _dark(colour: Colour | None) -> bool:
    return colour is not None and 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2] <= 64 and max(colour) < 130


def _shapes(items: Iterable[Item], matrix: Matrix) -> Iterator[tuple[Shape, Matrix]]:
    for item in items:
        if isinstance(item, Shape):
            yield item, matrix
        elif isinstance(item, Group | Frame):
            yield from _shapes(item.items, item.matrix.then(matrix) if isinstance(item, Group) else matrix)


def _has_outlines(frame: Frame) -> bool:
    """Whether dark strokes go round the drawing, unlike the lone smile on a flat face."""
    shapes = list(_shapes(frame.items, IDENTITY))
    if any(shape.stroke == OUTLINE for shape, _ in shapes):
        return True
    boxes = [(shape, matrix.box(bounds(shape.path))) for shape, matrix in shapes]
    boxes = [(shape, box) for shape, box in boxes if not (box.holds(frame.box) and _is_rectangle(shape.path))]
    stroked = [box for shape, box in boxes if _dark(shape.stroke)]
    return 2 * len(stroked) >= len(boxes) > 0 and _extent(stroked) >= 0.8 * _extent([box for _, box in boxes])


def _extent(boxes: list[Box]) -> float:
    box = around(corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom)))
    return box.width * box.height


def _thickness(path: Path, even_odd: bool) -> float:
    """Twice the area over the perimeter: a band's width, or a disc's radius."""
    polygons = [_polygon(subpath) for subpath in path]
    perimeter = sum(math.dist(*side) for polygon in polygons for side in pairwise(polygon))
    areas = [_area(polygon) for polygon in polygons]
    if even_odd and len(polygons) < 200:
        # Direction means nothing here: a ring is a hole if an odd number of others are around it.
        boxes = [around(polygon) for polygon in polygons]
        areas = [abs(area) * (-1) ** sum(b.holds(box) for b in boxes) for area, box in zip(areas, boxes, strict=True)]
    return 2 * abs(sum(areas)) / perimeter if perimeter else 0


def _polygon(subpath: tuple[Segment, ...]) -> list[Segment]:
    """Points along a subpath, ending with the first again."""
    points: list[Segment] = []
    for segment in filter(None, subpath):
        if len(segment) == 6:
            (x0, y0), (x1, y1, x2, y2, x3, y3) = points[-1], segment
            for t in (0.25, 0.5, 0.75):
                a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
                points.append((a * x0 + b * x1 + c * x2 + d * x3, a * y0 + b * y1 + c * y2 + d * y3))
        points.append(segment[-2:])
    return points + points[:1]


def _area(polygon: list[Segment]) -> float:
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(polygon)) / 2
