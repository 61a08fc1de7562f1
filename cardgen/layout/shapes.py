"""The mark of a draft."""

from cardgen.layout.context import DrawContext
from cardgen.model.frame import BLACK, Shape
from cardgen.model.geometry import rectangle
from cardgen.model.units import Box

_RED = (220, 30, 30)


def draft_mark(box: Box, spot: DrawContext) -> Shape:
    """The dashed box round what does not fit, in a draft."""
    colour = BLACK if spot.materials.edition.mono else _RED
    return Shape(rectangle(box), None, colour, 0.4, dash=(1.5, 1.0))
