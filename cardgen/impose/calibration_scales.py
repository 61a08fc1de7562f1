"""The test sheet's measuring marks. `mm` is one true millimetre in the units of the sheet's design."""

from collections.abc import Sequence

from cardgen.model.frame import BLACK, Group, Item, Shape
from cardgen.model.geometry import Segment, centre_on, polyline
from cardgen.text.label import label

STEP = 0.5
READINGS = [step * STEP for step in range(-12, 13)]
PITCH = 4.6
# Wide enough to show through card, yet clear of the marks on either side of the right one.
LINE = 0.4


def signed(value: float) -> str:
    return f"{value:+g}".replace("-", "−") if value else "0"


def centred(text: str, x: float, y: float, size: float, *, bold: bool = False) -> Item:
    words = label(text, size, bold=bold)
    return Group(words.items, centre_on(words.size, x, y))


def staircase(
    centre: tuple[float, float], mm: float, readings: Sequence[float] = READINGS, *, upright: bool, sign: float = 1
) -> list[Item]:
    """A mark for each reading, that far from the centre line. They are strung out along it to leave room for numbers.

    A straight line meets only one of them, so unlike a vernier it has no false readings.
    """

    def point(across: float, along: float) -> tuple[float, float]:
        return (centre[0] + across, centre[1] + along) if upright else (centre[0] + along, centre[1] + across)

    reach = max(map(abs, readings)) * mm + 3
    number_reach = reach + (4.8 if upright else 2.4)
    items: list[Item] = []
    for index, reading in enumerate(readings):
        across = reading * sign * mm
        along = (index - (len(readings) - 1) / 2) * PITCH
        whole = reading % 1 == 0
        side = -1 if whole else 1
        items += [
            Shape(polyline(point(across, along - 1.9), point(across, along + 1.9)), None, BLACK, LINE * mm),
            Shape(polyline(point(across + side * 1.2, along), point(side * reach, along)), None, BLACK, 0.1),
            centred(signed(reading), *point(side * number_reach, along), 8, bold=whole),
        ]
    return items


def rule(x: float, y: float, mm: float) -> list[Item]:
    """100 mm long, so that its measured length is the scale in per cent."""
    lines: list[tuple[Segment, ...]] = [((x, y), (x + 100 * mm, y))]
    for n in range(101):
        lines.append(((x + n * mm, y), (x + n * mm, y - _tick_height(n))))
    numbers = [centred(str(n), x + n * mm, y - 6.5, 7, bold=n % 100 == 0) for n in range(0, 101, 10)]
    return [Shape(tuple(lines), None, BLACK, 0.15, "square"), *numbers]


def _tick_height(mm: int) -> float:
    if mm % 10 == 0:
        return 4.5
    return 3.2 if mm % 5 == 0 else 2
