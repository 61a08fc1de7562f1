"""Text that would print, but could not be seen."""

from cardgen.model.frame import WHITE, Frame, Picture, Shape, Text, leaves
from cardgen.model.geometry import bounds
from cardgen.model.units import Box


def unseen_text(frame: Frame) -> str:
    """The first run in the background's own colour with nothing drawn behind it."""
    ground = frame.background or WHITE
    behind: list[Box] = []
    for item, matrix in leaves(frame.items):
        if isinstance(item, Picture):
            behind.append(matrix.box(item.box))
        elif isinstance(item, Shape) and {item.fill, item.stroke} - {None, ground}:
            behind.append(matrix.box(bounds(item.path).grown(item.width / 2)))
        elif isinstance(item, Text):
            box = matrix.box(item.box)
            if item.colour != ground:
                behind.append(box)
            elif item.string.strip() and not any(box.meets(other) for other in reversed(behind)):
                return item.string
    return ""
