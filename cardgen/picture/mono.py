"""The one-ink form of vector artwork: a colouring-book drawing."""

import math
from collections.abc import Iterator
from itertools import pairwise

from cardgen.model.frame import BLACK, WHITE, Colour, Frame, Group, Item, Picture, Shape, Text, brightness, leaves
from cardgen.model.geometry import Matrix, Path, Point, Segment, around, bounds, extent, flattened
from cardgen.model.gradient import plain
from cardgen.model.units import Box
from cardgen.picture.inking import WASH, Grounds, Placing, inked

# Art that uses this colour was drawn for one ink: this turns black, all else white, and nothing is added.
OUTLINE: Colour = (0x4A, 0x2C, 0x20)
# Icons up to this size, in mm, keep their solids: hollowed, they could not be read.
_SMALL_PRINT = 8.0
# In segments. A clip is stored again for each shape that it outlines.
_LONGEST_CLIP = 500


def line_art(frame: Frame, printed: float | None = None) -> Frame:
    """Dark paint turns black and the rest white. `printed` is the longer side on paper, if not the frame's own."""
    return Frame(frame.size, inked(frame.items, _Tracing(frame, printed or max(frame.size))))


class _Tracing:
    """The treatment for artwork. Its grounds are dark areas, `solid` or `hollow`, and `light` ones on a solid."""

    def __init__(self, frame: Frame, printed: float) -> None:
        per_mm = max(frame.size) / printed
        self.box = frame.box
        self.line = per_mm * min(0.5, max(0.15, printed / 110))
        self.thickest = per_mm * max(2.5, printed / 16) if printed > _SMALL_PRINT else math.inf
        self.prepared = any(OUTLINE in (shape.fill, shape.stroke) for shape, _ in _shapes(frame))
        self.outlined = _has_outlines(frame)
        # A rectangle that has nothing on it is the drawing itself, and no backdrop.
        self.alone = sum(1 for _ in _shapes(frame)) == 1
        self.grounds: Grounds[str] = Grounds()

    def __call__(self, item: Shape | Text | Picture | Frame, placing: Placing) -> Iterator[Item]:
        if isinstance(item, Shape) and self.prepared:
            yield from _as_prepared(item, placing.opacity)
        elif isinstance(item, Shape):
            yield from self.shape(item, placing)
        elif isinstance(item, Frame):
            yield Frame(item.size, inked(item.items, self, placing._replace(clips=())))
        elif isinstance(item, Text):
            yield item._replace(colour=BLACK)
        else:
            yield item

    def shape(self, shape: Shape, placing: Placing) -> Iterator[Item]:
        matrix, opacity = placing.matrix, placing.opacity
        if not (zoom := matrix.zoom) or not opacity:
            return
        box, line = matrix.box(bounds(shape.path)), self.line / zoom
        ground = self.grounds.under(box)
        on_solid = ground == "solid"
        # Light paint needs a line of its own unless outlines, or black around it, show its shape.
        traced = not on_solid and (not self.outlined or ground == "hollow")
        opaque = opacity > WASH
        white = WHITE if opaque else None
        dark_stroke = opaque and _dark(shape.stroke)
        outline = Shape(shape.path, None, BLACK, line, "round", "round", even_odd=shape.even_odd)

        if shape.fill:
            dark = opaque and _dark(plain(shape.fill))
            solid = dark and _thickness(shape.path, shape.even_odd) * zoom <= self.thickest
            if dark:
                self.grounds.add(box, "solid" if solid else "hollow")
            elif on_solid and opaque:
                self.grounds.add(box, "light")
            if not solid and not dark_stroke and (dark or traced) and not self._is_backdrop(shape.path, box):
                yield outline._replace(fill=white)
            elif fill := BLACK if solid else white:
                yield Shape(shape.path, fill, even_odd=shape.even_odd)
            clips = self._clip_edges(placing)
            if 0 < sum(map(len, clips)) < _LONGEST_CLIP and not solid and (dark or traced):
                # Where a clip cuts the shape, the clip's edge is its outline. Only the inner half of the line shows.
                yield Group((outline._replace(path=clips, width=2 * line),), clip=shape.path)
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

    def _clip_edges(self, placing: Placing) -> Path:
        edges: Path = ()
        for clip in placing.clips:
            if not self._is_backdrop(clip, placing.matrix.box(bounds(clip))):
                edges += clip
        return edges

    def _is_backdrop(self, path: Path, box: Box) -> bool:
        return not self.alone and box.holds(self.box) and _is_rectangle(path)


def _as_prepared(shape: Shape, opacity: float) -> Iterator[Shape]:
    if opacity > WASH:
        fill, stroke = (paint and (BLACK if paint == OUTLINE else WHITE) for paint in (shape.fill, shape.stroke))
        yield shape._replace(fill=fill, stroke=stroke)


def _dark(colour: Colour | None) -> bool:
    return colour is not None and brightness(colour) <= 64 and max(colour) < 130


def _shapes(frame: Frame) -> Iterator[tuple[Shape, Matrix]]:
    return ((item, matrix) for item, matrix in leaves(frame.items) if isinstance(item, Shape))


def _has_outlines(frame: Frame) -> bool:
    """Whether dark strokes go round the drawing, unlike the lone smile on a flat face."""
    boxes = [(shape, matrix.box(bounds(shape.path))) for shape, matrix in _shapes(frame)]
    boxes = [(shape, box) for shape, box in boxes if not (box.holds(frame.box) and _is_rectangle(shape.path))]
    stroked = [box for shape, box in boxes if _dark(shape.stroke)]
    if not stroked or 2 * len(stroked) < len(boxes):
        return False
    return math.prod(extent(stroked).size) >= 0.8 * math.prod(extent(box for _, box in boxes).size)


def _is_rectangle(path: Path) -> bool:
    box = bounds(path)
    return len(path) == 1 and abs(_area(_polygon(path[0]))) > 0.999 * box.width * box.height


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


def _polygon(subpath: tuple[Segment, ...]) -> list[Point]:
    """It ends with its first point again."""
    points = flattened(subpath, 4)
    return points + points[:1]


def _area(polygon: list[Point]) -> float:
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise(polygon)) / 2
