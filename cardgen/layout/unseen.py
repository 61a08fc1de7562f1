"""Text that would print, but could not be seen."""

from cardgen.model.frame import WHITE, Colour, Frame, Shape, Text, layers
from cardgen.model.geometry import bounds
from cardgen.model.units import Box


def unseen_text(frame: Frame) -> Text | None:
    """The first run that has nothing but its own colour behind it."""
    # Each area drawn so far, with its colour if it is flat and opaque.
    behind: list[tuple[Box, Colour | None]] = []
    for item, matrix, opacity in layers(frame.items):
        if isinstance(item, Shape):
            box = matrix.box(bounds(item.path).grown(item.width / 2))
            # An outline round the text is not behind it, but a thick line may be.
            if item.fill or item.width * matrix.zoom > 2:
                behind.append((box, item.fill if opacity == 1 and len(item.path) == 1 else None))
            continue
        box = matrix.box(item.box)
        if isinstance(item, Text) and item.string.strip():
            below = (area for area in reversed(behind) if area[0].meets(box))
            area, colour = next(below, (box, frame.background or WHITE))
            if colour == item.colour and area.holds(box):
                return item
        behind.append((box, None))
    return None
