"""The one-ink form of vector artwork: a colouring-book drawing."""

import math
from collections.abc import Iterable, Iterator

from cardgen.model.frame import BLACK, WHITE, Colour, Frame, Group, Item, Shape, Text, brightness, leaves
from cardgen.model.geometry import IDENTITY, Matrix, Path, bounds, extent
from cardgen.model.units import Box
from cardgen.picture.measure import is_rectangle, thickness

# Art that uses this colour was drawn for one ink: this turns black, all else white, and nothing is added.
OUTLINE: Colour = (0x4A, 0x2C, 0x20)
# Icons up to this size, in mm, keep their solids: hollowed, they could not be read.
_SMALL_PRINT = 8.0
# Paint of this opacity or less is left out, so as not to hide what shows through it.
_WASH = 0.6
# In segments. A clip is stored again for each shape that it outlines.
_LONGEST_CLIP = 500
# Only the latest areas are searched for what lies under a shape, so that a busy drawing stays quick.
_GROUNDS = 64


def line_art(frame: Frame, printed: float | None = None) -> Frame:
    """Dark paint turns black and the rest white. `printed` is the longer side on paper, if not the frame's own."""
    return Frame(frame.size, _Inker(frame, printed or max(frame.size)).items(frame.items, IDENTITY, 1))


class _Inker:
    def __init__(self, frame: Frame, printed: float) -> None:
        per_mm = max(frame.size) / printed
        self.box = frame.box
        self.line = per_mm * min(0.5, max(0.15, printed / 110))
        self.thickest = per_mm * max(2.5, printed / 16) if printed > _SMALL_PRINT else math.inf
        self.prepared = any(OUTLINE in (shape.fill, shape.stroke) for shape, _ in _shapes(frame))
        self.outlined = _has_outlines(frame)
        # The dark areas so far, and whether each stayed solid. None is a light area that covers a solid one.
        self.grounds: list[tuple[Box, bool | None]] = []

    def items(self, items: Iterable[Item], matrix: Matrix, opacity: float, clips: Path = ()) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Shape) and self.prepared:
                yield from _as_prepared(item, opacity)
            elif isinstance(item, Shape):
                yield from self.shape(item, matrix, opacity, clips)
            elif isinstance(item, Group):
                inner, edges = item.matrix.then(matrix), clips if item.matrix == IDENTITY else ()
                if item.clip and not self._is_backdrop(item.clip, inner.box(bounds(item.clip))):
                    edges += item.clip
                inside = self.items(item.items, inner, opacity * item.opacity, edges)
                yield Group(tuple(inside), item.matrix, item.clip)
            elif isinstance(item, Frame):
                yield Frame(item.size, self.items(item.items, matrix, opacity))
            else:
                yield item._replace(colour=BLACK) if isinstance(item, Text) else item

    def shape(self, shape: Shape, matrix: Matrix, opacity: float, clips: Path) -> Iterator[Item]:
        if not (zoom := matrix.zoom) or not opacity:
            return
        box, line = matrix.box(bounds(shape.path)), self.line / zoom
        on_solid = next((solid for ground, solid in reversed(self.grounds[-_GROUNDS:]) if ground.holds(box)), None)
        # Light paint needs a line of its own unless outlines, or black around it, show its shape.
        traced = not on_solid and (not self.outlined or on_solid is False)
        opaque = opacity > _WASH
        white = WHITE if opaque else None
        dark_stroke = opaque and _dark(shape.stroke)
        outline = Shape(shape.path, None, BLACK, line, "round", "round", even_odd=shape.even_odd)

        if shape.fill:
            dark = opaque and _dark(shape.fill)
            solid = dark and thickness(shape.path, shape.even_odd) * zoom <= self.thickest
            if dark:
                self.grounds.append((box, solid))
            elif on_solid and opaque:
                self.grounds.append((box, None))
            if not solid and not dark_stroke and (dark or traced) and not self._is_backdrop(shape.path, box):
                yield outline._replace(fill=white)
            elif fill := BLACK if solid else white:
                yield Shape(shape.path, fill, even_odd=shape.even_odd)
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

    def _is_backdrop(self, path: Path, box: Box) -> bool:
        return box.holds(self.box) and is_rectangle(path)


def _as_prepared(shape: Shape, opacity: float) -> Iterator[Shape]:
    if opacity > _WASH:
        fill, stroke = (paint and (BLACK if paint == OUTLINE else WHITE) for paint in (shape.fill, shape.stroke))
        yield shape._replace(fill=fill, stroke=stroke)


def _dark(colour: Colour | None) -> bool:
    return colour is not None and brightness(colour) <= 64 and max(colour) < 130


def _shapes(frame: Frame) -> Iterator[tuple[Shape, Matrix]]:
    return ((item, matrix) for item, matrix in leaves(frame.items) if isinstance(item, Shape))


def _has_outlines(frame: Frame) -> bool:
    """Whether dark strokes go round the drawing, unlike the lone smile on a flat face."""
    boxes = [(shape, matrix.box(bounds(shape.path))) for shape, matrix in _shapes(frame)]
    boxes = [(shape, box) for shape, box in boxes if not (box.holds(frame.box) and is_rectangle(shape.path))]
    stroked = [box for shape, box in boxes if _dark(shape.stroke)]
    if not stroked or 2 * len(stroked) < len(boxes):
        return False
    return math.prod(extent(stroked).size) >= 0.8 * math.prod(extent(box for _, box in boxes).size)
