"""Text that would print, but could not be seen."""

from collections.abc import Iterable, Iterator

from cardgen.layout.spot import Spot
from cardgen.model.diagnostics import Diagnostic
from cardgen.model.frame import WHITE, Colour, Frame, Group, Item, Origin, Picture, Shape, Text
from cardgen.model.geometry import IDENTITY, Matrix, bounds
from cardgen.model.ledger import note
from cardgen.model.messages import msg
from cardgen.model.units import Box


def check_unseen(frame: Frame, spot: Spot) -> None:
    """Warns of the first run that has nothing but its own colour behind it."""
    # Each area drawn so far, with its colour if it is flat and opaque.
    behind: list[tuple[Box, Colour | None]] = []
    painted = list(_painted(frame.items, IDENTITY, 1, None))
    grounds = {item.fill for item, *_ in painted if isinstance(item, Shape)} | {frame.background or WHITE}
    if not any(isinstance(item, Text) and item.colour in grounds for item, *_ in painted):
        return
    for item, matrix, opacity, origin in painted:
        if isinstance(item, Shape):
            box = matrix.box(bounds(item.path).grown(item.width / 2))
            # An outline round the text is not behind it, but a thick line may be.
            if item.fill or item.width * matrix.zoom > 2:
                behind.append((box, item.fill if opacity == 1 and len(item.path) == 1 else None))
            continue
        box = matrix.box(item.box)
        if origin and isinstance(item, Text) and item.string.strip():
            below = (area for area in reversed(behind) if area[0].meets(box))
            area, colour = next(below, (box, frame.background or WHITE))
            if colour == item.colour and area.holds(box):
                message = msg("the text '{text}' is the same colour as what is behind it", text=item.string[:20])
                found = Diagnostic("unseen", message, msg("give it another `color`"), severity="warning")
                note([spot.located(found, origin.place, origin.field)])
                return
        behind.append((box, None))


def _painted(
    items: Iterable[Item], matrix: Matrix, opacity: float, origin: Origin | None
) -> Iterator[tuple[Shape | Text | Picture | Frame, Matrix, float, Origin | None]]:
    for item in items:
        if isinstance(item, Group):
            inner = matrix if item.matrix is IDENTITY else item.matrix.then(matrix)
            yield from _painted(item.items, inner, opacity * item.opacity, item.origin or origin)
        else:
            yield item, matrix, opacity, origin
