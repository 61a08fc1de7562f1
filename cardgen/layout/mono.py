"""The one-ink form of a face or figure: white ground, black text, and shapes that keep dark apart from light."""

from collections.abc import Iterable, Iterator

from cardgen.model.frame import BLACK, WHITE, Colour, Frame, Group, Item, Shape, Text, brightness, layers
from cardgen.model.geometry import IDENTITY, Matrix, bounds, hatching, rectangle
from cardgen.model.units import Box

_LINE, _HATCH_PITCH = 0.25, 1.1
# In mm². A duplicator smears a larger solid, and a larger hatch would be a background.
_LARGEST_SOLID, _LARGEST_HATCH = 64, 400
_THICKEST_BAR, _THICKEST_BORDER = 1.5, 0.8
# Below these opacities, paint is a watermark, and then a wash that hides nothing.
_FAINT, _WASH = 0.25, 0.6
# Only the latest areas are searched for what lies under an item, so that a busy face stays quick.
_GROUNDS = 64


def one_ink(frame: Frame) -> Frame:
    return Frame(frame.size, _Inker(frame).items(frame.items, IDENTITY, 1))


def _is_dark(colour: Colour) -> bool:
    return brightness(colour) < 150


class _Inker:
    def __init__(self, frame: Frame) -> None:
        self.trim = frame.box
        self.background = frame.background or WHITE
        self.texts = [matrix.box(item.box) for item, matrix, _ in layers(frame.items) if isinstance(item, Text)]
        # What has been drawn so far, last on top: solid black, a picture, or white.
        self.grounds: list[tuple[Box, str]] = []

    def ground(self, box: Box) -> str:
        return next((kind for area, kind in reversed(self.grounds[-_GROUNDS:]) if area.holds(_middle(box))), "")

    def items(self, items: Iterable[Item], matrix: Matrix, opacity: float) -> Iterator[Item]:
        if opacity < _FAINT or not matrix.zoom:
            return
        for item in items:
            if isinstance(item, Group):
                inside = self.items(item.items, item.matrix.then(matrix), opacity * item.opacity)
                yield Group(tuple(inside), item.matrix, item.clip, origin=item.origin)
            elif isinstance(item, Text):
                yield from self.text(item, matrix)
            elif isinstance(item, Shape):
                yield from self.shape(item, matrix, opacity)
            # Pictures and small cards come in one ink already. At full strength a pale one would hide the text.
            elif opacity >= 0.5:
                self.grounds.append((matrix.box(item.box), "picture"))
                yield item

    def text(self, text: Text, matrix: Matrix) -> Iterator[Item]:
        ground = self.ground(matrix.box(text.box))
        if ground == "picture" and not _is_dark(text.colour):
            yield Shape(rectangle(text.box.grown(0.3)), WHITE)
        yield text._replace(colour=WHITE if ground == "solid" else BLACK)

    def shape(self, shape: Shape, matrix: Matrix, opacity: float) -> Iterator[Item]:
        box, zoom = matrix.box(bounds(shape.path)), matrix.zoom
        on_solid = self.ground(box) == "solid"
        fill, stroke, width, tone = None, None, shape.width, ""
        if shape.stroke and width:
            unseen = shape.stroke == WHITE and self.background == WHITE
            stroke = WHITE if unseen or (on_solid and not _is_dark(shape.stroke)) else BLACK
            closed = bool(shape.path) and () in shape.path[0]
            if closed and min(box.size) > 20:
                width = min(width, _THICKEST_BORDER / zoom)
        if shape.fill:
            tone = "wash" if opacity <= _WASH else self.tone(box) if _is_dark(shape.fill) else "white"
            fill = {"solid": BLACK, "wash": None}.get(tone, WHITE)
            blends_in = on_solid or shape.fill == self.background == WHITE or box.holds(self.trim)
            if tone != "solid" and stroke != BLACK and not blends_in:
                stroke, width = BLACK, _LINE / zoom
            if fill:
                self.grounds.append((box, tone))
        yield shape._replace(fill=fill, stroke=stroke, width=width)
        if tone == "hatched":
            yield _hatched(shape, zoom)

    def tone(self, box: Box) -> str:
        """For a dark fill. Text can be reversed out of a solid only if it lies wholly on it."""
        if min(box.size) <= _THICKEST_BAR and not any(box.holds(_middle(text)) for text in self.texts):
            return "solid"
        area = box.width * box.height
        if area > _LARGEST_HATCH:
            return "white"
        texts = [text for text in self.texts if text.meets(box.grown(-0.3))]
        if area > _LARGEST_SOLID:
            return "white" if texts else "hatched"
        inside = all(box.holds(_middle(text)) and text.width <= box.width + 0.5 for text in texts)
        return "solid" if inside else "white"


def _middle(box: Box) -> Box:
    x, y = box.centre
    return Box(x, y, 0, 0)


def _hatched(shape: Shape, zoom: float) -> Item:
    lines = hatching(bounds(shape.path), _HATCH_PITCH / zoom)
    return Group((Shape(lines, None, BLACK, 0.8 * _LINE / zoom),), clip=shape.path)
