"""The one-ink form of a face or figure: white ground, black text, and shapes that keep dark apart from light."""

from collections.abc import Iterable, Iterator
from itertools import product

from cardgen.model.frame import BLACK, WHITE, Frame, Group, Item, Picture, Shape, Text, brightness, layers, leaves
from cardgen.model.geometry import bounds, hatching, rectangle
from cardgen.model.gradient import Gradient, plain
from cardgen.model.units import Box
from cardgen.picture.mono import WASH, Inking, Placing

_LINE, _HATCH_PITCH = 0.25, 1.1
# In mm². A duplicator smears a larger solid, and a larger hatch would be a background.
_LARGEST_SOLID, _LARGEST_HATCH = 64, 400
_THICKEST_BAR, _THICKEST_BORDER = 1.5, 0.8
# Below these opacities, paint is a watermark, and a picture at full strength would hide the text on it.
_FAINT, _FAINT_PICTURE = 0.25, 0.5
_LIGHT = 150
_SQUARES = 12


def one_ink(frame: Frame) -> Frame:
    return Frame(frame.size, _plates_first(_Toning(frame).inked(frame.items, Placing())))


class _Plate(Shape):
    """White under a run of text."""


def _plates_first(items: Iterable[Item]) -> tuple[Item, ...]:
    """So that none covers the run before it."""
    plates: list[Item] = []
    rest: list[Item] = []
    for item in items:
        if isinstance(item, _Plate):
            plates.append(Shape(*item))
        else:
            rest.append(item._replace(items=_plates_first(item.items)) if isinstance(item, Group) else item)
    return (*plates, *rest)


class _Toning(Inking):
    """Treats a template's elements. Each area becomes `solid`, `hatched` or `white`, or is a `picture` or `bitmap`."""

    def __init__(self, frame: Frame) -> None:
        super().__init__()
        self.trim = frame.box
        self.background = plain(frame.background or WHITE)
        self.texts: dict[tuple[int, int], list[Box]] = {}
        for item, matrix, _ in layers(frame.items):
            if isinstance(item, Text):
                box = matrix.box(item.box)
                for square in self.squares(box):
                    self.texts.setdefault(square, []).append(box)

    def treated(self, item: Shape | Text | Picture | Frame, placing: Placing) -> Iterator[Item]:
        if placing.opacity < _FAINT or not placing.matrix.zoom:
            return
        if isinstance(item, Text):
            yield from self.text(item, placing)
        elif isinstance(item, Shape):
            yield from self.shape(item, placing)
        elif placing.opacity >= _FAINT_PICTURE:
            # Pictures and small cards come in one ink already.
            is_bitmap = any(isinstance(leaf, Picture) for leaf, _ in leaves([item]))
            self.grounds.append((placing.matrix.box(item.box), "bitmap" if is_bitmap else "picture"))
            yield item

    def text(self, text: Text, placing: Placing) -> Iterator[Item]:
        ground = self.under(_middle(placing.matrix.box(text.box)))
        # A bitmap has become black lines, which would run through black letters.
        if ground == "bitmap" or (ground == "picture" and brightness(text.colour) >= _LIGHT):
            yield _Plate(rectangle(text.box.grown(0.4)), WHITE)
            yield text._replace(colour=BLACK, halo=WHITE)
        else:
            yield text._replace(colour=WHITE if ground == "solid" else BLACK)

    def shape(self, shape: Shape, placing: Placing) -> Iterator[Item]:
        box, zoom = placing.matrix.box(bounds(shape.path)), placing.matrix.zoom
        on_solid = self.under(_middle(box)) == "solid"
        fill, stroke, width, tone = None, None, shape.width, ""
        if shape.stroke and width:
            unseen = shape.stroke == WHITE and self.background == WHITE
            reversed_out = on_solid and brightness(shape.stroke) >= _LIGHT
            stroke = WHITE if unseen or reversed_out else BLACK
            closed = bool(shape.path) and () in shape.path[0]
            if closed and min(box.size) > 20:
                width = min(width, _THICKEST_BORDER / zoom)
        opacity = placing.opacity
        if isinstance(shape.fill, Gradient):
            opacity *= shape.fill.mean_opacity
        if shape.fill and opacity >= _FAINT:
            colour = plain(shape.fill)
            if opacity > WASH:
                tone = self.tone(box) if brightness(colour) < _LIGHT else "white"
                fill = BLACK if tone == "solid" else WHITE
                self.grounds.append((box, tone))
            blends_in = on_solid or colour == self.background == WHITE or box.holds(self.trim)
            if tone != "solid" and stroke != BLACK and not blends_in:
                stroke, width = BLACK, _LINE / zoom
        yield shape._replace(fill=fill, stroke=stroke, width=width)
        if tone == "hatched":
            yield _hatched(shape, zoom)

    def squares(self, box: Box) -> Iterator[tuple[int, int]]:
        """Those of a grid over the face that a box meets, so that a shape looks only at the texts near it."""

        def span(start: float, end: float, whole: float) -> range:
            first, last = (min(max(int(edge / whole * _SQUARES), 0), _SQUARES) for edge in (start, end))
            return range(first, last + 1)

        return product(span(box.x, box.right, self.trim.width), span(box.y, box.bottom, self.trim.height))

    def tone(self, box: Box) -> str:
        """For a dark fill. Text can be reversed out of a solid only if it lies wholly on it."""
        near = [text for square in self.squares(box) for text in self.texts.get(square, ())]
        if min(box.size) <= _THICKEST_BAR and not any(box.holds(_middle(text)) for text in near):
            return "solid"
        area = box.width * box.height
        if area > _LARGEST_HATCH:
            return "white"
        texts = [text for text in near if text.meets(box.grown(-0.3))]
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
