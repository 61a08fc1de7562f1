"""Small marks added to a finished face: a pack's number, or a card's id."""

from collections.abc import Iterable

from cardgen.model.frame import BLACK, WHITE, Frame, Group, Shape, Text, leaves
from cardgen.model.geometry import centre_on, rectangle
from cardgen.model.units import SAFE, Box, Size
from cardgen.text.label import label

_HEIGHT = 3.6


def _lozenge(text: str, widest: float) -> Frame:
    words = label(text, 6, bold=True)
    scale = min(1, (widest - 1.2) / words.size.width)
    box = Box(0, 0, max(_HEIGHT, words.size.width * scale + 1.2), _HEIGHT)
    at = centre_on(words.size, *box.centre, scale)
    return Frame(box.size, [Shape(rectangle(box, _HEIGHT / 2), WHITE, BLACK, 0.15), Group(words.items, at)])


def number_stamp(number: int) -> Frame:
    return _lozenge(str(number), 5)


def name_stamp(name: str, card: Size) -> Frame:
    return _lozenge(name, card.width - 2 * SAFE)


def clear_point(faces: Iterable[Frame], card: Size) -> tuple[float, float]:
    """The place along the safe edge where a stamp covers the least text."""
    inset = SAFE + _HEIGHT / 2
    xs, ys = (card.width / 2, card.width - inset - 0.7, inset + 0.7), (card.height - inset, inset, card.height / 2)
    points = [(x, y) for y in ys for x in xs if (x, y) != (xs[0], ys[2])]
    texts = {matrix.box(item.box) for face in faces for item, matrix in leaves(face.items) if isinstance(item, Text)}
    return min(points, key=lambda point: sum(Box(point[0], point[1], 0, 0).grown(2.5).meets(text) for text in texts))


def stamped(face: Frame, stamp: Frame, centre: tuple[float, float] | None = None) -> Frame:
    """With no `centre`, the stamp goes at the foot or the head, whichever covers less."""
    x, y = centre or (face.size.width / 2, clear_point([face], face.size)[1])
    if centre is None and y == face.size.height / 2:
        y = face.size.height - SAFE - _HEIGHT / 2
    return Frame(face.size, [face, Group((stamp,), centre_on(stamp.size, x, y))])
