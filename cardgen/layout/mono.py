"""The one-ink form of a face or figure: white ground, black text, and outlines for all but small solids."""

from collections.abc import Iterable, Iterator

from cardgen.model.frame import BLACK, WHITE, Colour, Frame, Group, Item, Shape, Text
from cardgen.model.geometry import IDENTITY, Matrix, bounds, rectangle
from cardgen.model.units import Box

_LINE = 0.25
# In mm², mm and mm. A duplicator smears anything larger.
_LARGEST_SOLID, _THICKEST_BAR, _THICKEST_BORDER = 64, 1.5, 0.8


def one_ink(frame: Frame) -> Frame:
    return Frame(frame.size, _Inker(frame).items(frame.items, IDENTITY, 1))


def _lightness(colour: Colour) -> float:
    return (0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]) / 255


class _Inker:
    def __init__(self, frame: Frame) -> None:
        self.trim = frame.box
        self.background = frame.background or WHITE
        # What has been drawn so far, last on top: solid black, a picture, or white.
        self.grounds: list[tuple[Box, str]] = []

    def ground(self, box: Box) -> str:
        x, y = box.centre
        return next((kind for area, kind in self.grounds[:-65:-1] if area.holds(Box(x, y, 0, 0))), "")

    def items(self, items: Iterable[Item], matrix: Matrix, opacity: float) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Group):
                inside = self.items(item.items, item.matrix.then(matrix), opacity * item.opacity)
                yield Group(tuple(inside), item.matrix, item.clip)
            elif isinstance(item, Text):
                yield from self.text(item, matrix)
            elif isinstance(item, Shape):
                if matrix.zoom:
                    yield self.shape(item, matrix, opacity)
            # Pictures and small cards come in one ink already. At full strength a watermark would hide the text.
            elif opacity >= 0.5:
                self.grounds.append((matrix.box(item.box), "picture"))
                yield item

    def text(self, text: Text, matrix: Matrix) -> Iterator[Item]:
        ground, light = self.ground(matrix.box(text.box)), _lightness(text.colour) > 0.6
        if ground == "picture" and light:
            yield Shape(rectangle(text.box.grown(0.3)), WHITE)
        yield text._replace(colour=WHITE if ground == "solid" else BLACK)

    def shape(self, shape: Shape, matrix: Matrix, opacity: float) -> Shape:
        box, zoom = matrix.box(bounds(shape.path)), matrix.zoom
        on_solid = self.ground(box) == "solid"
        fill, stroke, width = None, None, shape.width
        if shape.stroke and width:
            unseen = shape.stroke == WHITE and (on_solid or self.background == WHITE)
            stroke = WHITE if unseen or (on_solid and _lightness(shape.stroke) > 0.6) else BLACK
            if () in (shape.path[0] if shape.path else ()) and min(box.size) > 20:
                width = min(width, _THICKEST_BORDER / zoom)
        if shape.fill:
            small = box.width * box.height <= _LARGEST_SOLID or min(box.size) <= _THICKEST_BAR
            # Only near-black stays solid at any size that could hold text, since text on it must be reversed.
            solid = small and opacity > 0.6 and _lightness(shape.fill) < (0.6 if min(box.size) < 3 else 0.25)
            fill = BLACK if solid else WHITE
            blends_in = on_solid or shape.fill == self.background == WHITE or box.holds(self.trim)
            if not solid and stroke != BLACK and not blends_in:
                stroke, width = BLACK, _LINE / zoom
            self.grounds.append((box, "solid" if solid else "white"))
        return shape._replace(fill=fill, stroke=stroke, width=width)
