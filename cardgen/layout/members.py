"""A row's or a column's elements as members of a stack: what size each kind needs, and how it takes its place."""

import math

from cardgen.layout.context import DrawContext
from cardgen.layout.lettering import text_size
from cardgen.layout.stacks import ACROSS, DOWN
from cardgen.layout.walk import Spec
from cardgen.model.geometry import move
from cardgen.model.units import Box, Size

# In mm: more room than any text needs, and further than anything is drawn from its origin.
_ENDLESS = 100_000.0
# Added to a text's size, so that rounding never breaks its lines anew.
_HAIR = 0.002
# The least length of a picture or a shape that grows, so that it never vanishes unreported.
_LEAST = 2.0


def far_from_edges(spot: DrawContext) -> DrawContext:
    """For a trial drawing, which is only measured."""
    inland = move(_ENDLESS / 2, _ENDLESS / 2, spot.matrix.zoom)
    return spot._replace(trim=spot.trim.grown(_ENDLESS), cut=False, shape="card", matrix=inland)


def with_own_size(spec: Spec, size: Size) -> Size:
    """An element's `width` and `height` overrule what was measured."""
    width, height = spec["width"], spec["height"]
    return Size(size.width if width is None else width, size.height if height is None else height)


def line_axis(spec: Spec) -> int:
    return DOWN if spec["direction"] == "vertical" else ACROSS


def squeezed_size(spec: Spec, squeeze: float) -> float:
    """A text's size, that share of the way down to its `min_size`."""
    size: float = spec["size"]
    smallest: float = min(spec["min_size"] or size, size)
    return max(round(size - (size - smallest) * squeeze, 2), smallest)


def size_of_text(spec: Spec, spot: DrawContext, room: Size, squeeze: float) -> Size | None:
    box = Box(0, 0, room.width, _ENDLESS)
    if line_axis(spec) == DOWN:
        box = Box(0, 0, _ENDLESS, room.height)
    box = Box(0, 0, *with_own_size(spec, box.size))
    size = text_size({**spec, "box": box, "size": squeezed_size(spec, squeeze)}, spot)
    return size and with_own_size(spec, Size(size.width + _HAIR, size.height + _HAIR))


def size_of_box(spec: Spec, spot: DrawContext, room: Size, axis: int) -> Size:
    """A picture or a shape keeps its proportions. With no size of its own, it is as broad as the stack."""
    if spec["type"] == "rect" or spec["grow"]:
        return with_own_size(spec, Size(_LEAST, 0) if axis == ACROSS else Size(0, _LEAST))
    width, height = spec["width"], spec["height"]
    if width is not None and height is not None:
        return Size(width, height)
    if width is None and height is None:
        width, height = (None, room.height) if axis == ACROSS else (room.width, None)
    aspect = _aspect(spec, spot)
    if width is None:
        return Size(height * aspect, height)
    return Size(width, width / aspect)


def _aspect(spec: Spec, spot: DrawContext) -> float:
    materials = spot.materials
    if spec["type"] == "image" and (file := materials.pictures.find(spec["src"])):
        return materials.pictures.open(file).aspect
    if spec["type"] == "card" and spec["id"] in materials.cards:
        size = materials.game.deck_of(materials.cards[spec["id"]]).size
        return size.width / size.height
    return math.sqrt(3) / 2 if spec["type"] == "hexagon" else 1
