"""An outline and a shadow. They are shapes under the text, so that it is still in the PDF once."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardgen.model.frame import Colour, Group, Item, Shape, Text, leaves
from cardgen.model.geometry import Matrix, Segment, move
from cardgen.model.units import PT
from cardgen.picture.path import moved


class Effects(NamedTuple):
    """`width` is how far the outline stands out from the letters, in mm."""

    outline: Colour | None
    width: float
    shadow: Colour | None
    offset: tuple[float, float]


def with_effects(items: list[Item], effects: Effects) -> list[Item]:
    path = tuple(contour for text, matrix in _texts(items) for contour in _contours(text, matrix))
    stroke = 2 * effects.width if effects.outline else 0.0
    under: list[Item] = []
    if effects.shadow:
        shadow = Shape(path, effects.shadow, effects.shadow if stroke else None, stroke, "round", "round")
        under.append(Group((shadow,), move(*effects.offset)))
    if not effects.outline or not stroke:
        return under + items
    under.append(Shape(path, effects.outline, effects.outline, stroke, "round", "round"))
    return under + [_haloed(item, effects.outline) for item in items]


def _texts(items: Iterable[Item]) -> Iterator[tuple[Text, Matrix]]:
    """An icon's own lettering is left alone."""
    for item in items:
        if isinstance(item, Text) or (isinstance(item, Group) and isinstance(item.items[-1], Text)):
            yield from ((leaf, matrix) for leaf, matrix in leaves([item]) if isinstance(leaf, Text))


def _contours(text: Text, matrix: Matrix) -> Iterator[tuple[Segment, ...]]:
    for glyph, x, y in text.origins():
        yield from moved(text.font.outlines[glyph], move(x, y, text.size * PT).then(matrix))


def _haloed(item: Item, colour: Colour) -> Item:
    if isinstance(item, Text):
        return item._replace(halo=colour)
    if isinstance(item, Group):
        return item._replace(items=tuple(_haloed(inner, colour) for inner in item.items))
    return item
