"""An outline and a shadow. They are shapes under the text, so that it is still in the PDF once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardgen.model.frame import Colour, Frame, Group, Item, Shape, Text, Typeface, leaves
from cardgen.model.geometry import IDENTITY, Matrix, extent, move
from cardgen.model.units import PT, Box
from cardgen.picture.path import moved
from cardgen.runtime.ledger import Memo


class Outlines(Frame):
    """The shapes under a text's letters. Unlike any other frame in a text, it is no icon."""

    __slots__ = ()

    def __reduce__(self) -> tuple[object, ...]:
        return Outlines, (self.size, self.items)


class Effects(NamedTuple):
    """`width` is how far the outline stands out from the letters, in mm."""

    outline: Colour | None
    width: float
    shadow: Colour | None
    offset: tuple[float, float]


def with_effects(items: list[Item], effects: Effects, glyphs: Memo) -> list[Item]:
    """`glyphs` keeps each letter's shape as a frame, which a PDF then stores once."""
    texts = list(_texts(items))
    stroke = 2 * effects.width if effects.outline else 0.0
    under: list[Item] = []
    if texts and effects.shadow:
        under.append(_under(texts, effects.shadow, stroke, effects.offset, glyphs))
    if not texts or not effects.outline or not stroke:
        return under + items
    under.append(_under(texts, effects.outline, stroke, (0, 0), glyphs))
    return under + [_haloed(item, effects.outline) for item in items]


def _texts(items: Iterable[Item]) -> Iterator[tuple[Text, Matrix]]:
    """An icon's own lettering is left alone."""
    for item in items:
        if isinstance(item, Text) or (isinstance(item, Group) and isinstance(item.items[-1], Text)):
            yield from ((leaf, matrix) for leaf, matrix in leaves([item]) if isinstance(leaf, Text))


def _under(
    texts: list[tuple[Text, Matrix]], colour: Colour, stroke: float, offset: tuple[float, float], glyphs: Memo
) -> Group:
    box = extent(matrix.box(text.box) for text, matrix in texts).grown(stroke / 2)
    letters = []
    for text, matrix in texts:
        look = text.font, text.size, matrix[:4], colour, stroke
        shapes: dict[int, tuple[Frame, Box] | None] = glyphs.get((repr(text.font), *look[1:]), dict)
        for glyph, x, y in text.origins():
            if glyph not in shapes:
                shapes[glyph] = _letter(glyph, *look)
            if shape := shapes[glyph]:
                frame, ink = shape
                if matrix is not IDENTITY:
                    x, y = matrix.point(x, y)
                letters.append(Group((frame,), move(x + ink.x - box.x, y + ink.y - box.y)))
    return Group((Outlines(box.size, letters),), move(box.x + offset[0], box.y + offset[1]))


def _letter(
    glyph: int, font: Typeface, size: float, turn: tuple[float, ...], colour: Colour, stroke: float
) -> tuple[Frame, Box] | None:
    """Its frame, and where that lies from the glyph's origin."""
    ink = font.inks[glyph]
    if ink is None:
        return None
    matrix = move(0, 0, size * PT).then(Matrix(*turn))
    box = matrix.box(Box(*ink)).grown(stroke / 2)
    path = moved(font.outlines[glyph], matrix.then(move(-box.x, -box.y)))
    return Frame(box.size, [Shape(path, colour, colour if stroke else None, stroke, "round", "round")]), box


def _haloed(item: Item, colour: Colour) -> Item:
    if isinstance(item, Text):
        return item._replace(halo=colour)
    if isinstance(item, Group):
        return item._replace(items=tuple(_haloed(inner, colour) for inner in item.items))
    return item
