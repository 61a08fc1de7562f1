"""Small marks added to a finished face: a pack's number, or a card's id."""

from cardgen.model.frame import BLACK, WHITE, Frame, Group, Shape
from cardgen.model.geometry import centre_on, rectangle
from cardgen.model.units import SAFE, Box, Size
from cardgen.text.fitting import label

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


def stamped(face: Frame, stamp: Frame, centre: tuple[float, float]) -> Frame:
    return Frame(face.size, [face, Group((stamp,), centre_on(stamp.size, *centre))])
