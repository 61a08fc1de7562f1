"""What can be taken hold of on a drawn face: each element, where it lies, and where it was typed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cardgen.model.frame import Colour, Group, Item, Origin, Shape, Text
from cardgen.model.geometry import IDENTITY, Matrix, around, bounds
from cardgen.model.gradient import plain
from cardgen.model.units import Box


class Handle(NamedTuple):
    """`matrix` leads from the `box` to the face, and `outer` from the coordinates of whatever holds the element."""

    origin: Origin
    box: Box
    matrix: Matrix
    outer: Matrix
    depth: int
    colour: Colour | None


def handles_of(items: Iterable[Item], outer: Matrix = IDENTITY, depth: int = 0) -> Iterator[Handle]:
    """In the order that they are drawn. A card that is shown on a card is one thing."""
    for item in items:
        if not isinstance(item, Group):
            continue
        matrix, origin = item.matrix.then(outer), item.origin
        if origin and (box := origin.box or _extent(item.items)):
            yield Handle(origin, box, matrix, outer, depth, _colour(item.items))
        if not (origin and origin.kind in ("image", "card", "text")):
            yield from handles_of(item.items, matrix, depth + bool(origin))


def _extent(items: Iterable[Item]) -> Box | None:
    boxes = [box for box in map(_box_of, items) if box]
    if not boxes:
        return None
    return around(corner for box in boxes for corner in ((box.x, box.y), (box.right, box.bottom)))


def _box_of(item: Item) -> Box | None:
    if isinstance(item, Shape):
        return bounds(item.path) if item.path else None
    if isinstance(item, Group):
        box = (item.origin and item.origin.box) or _extent(item.items)
        return item.matrix.box(box) if box else None
    return item.box


def _colour(items: Iterable[Item]) -> Colour | None:
    """Where a colour picker starts."""
    for item in reversed(list(items)):
        if isinstance(item, Text):
            return item.colour
        if isinstance(item, Shape):
            return plain(item.fill) if item.fill else item.stroke
    return None
