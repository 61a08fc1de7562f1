"""Lengths are millimetres everywhere, with y pointing down. Only type sizes are points."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.messages import joined, msg

INCH = 25.4
PT = INCH / 72
BLEED = 3.0
SAFE = 3.0
EPSILON = 1e-6


class Size(NamedTuple):
    width: float
    height: float

    def turned(self) -> "Size":
        return Size(self.height, self.width)

    def __str__(self) -> str:
        return f"{self.width:g}×{self.height:g} mm"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, by: float) -> "Box":
        x, y, width, height = self
        return Box(x - by, y - by, width + 2 * by, height + 2 * by)

    def meets(self, other: "Box") -> bool:
        x, y, width, height = self
        left, top, across, down = other
        return y < top + down and top < y + height and x < left + across and left < x + width

    def holds(self, other: "Box") -> bool:
        slack = 0.01
        return (
            other.x >= self.x - slack
            and other.y >= self.y - slack
            and other.right <= self.right + slack
            and other.bottom <= self.bottom + slack
        )


CARD_SIZES = {
    "poker": Size(63, 88),
    "bridge": Size(57, 89),
    "mini": Size(44, 63),
    "tarot": Size(70, 120),
    "square": Size(63, 63),
    "business": Size(91, 55),
}
# B4 and B5 are the JIS sizes that Japanese schools stock, not the ISO ones.
PAPERS = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "b4": Size(257, 364),
    "b5": Size(182, 257),
    "a3": Size(297, 420),
}
_MM_IN = {"mm": 1.0, "cm": 10.0, "in": INCH, "inch": INCH, "inches": INCH, '"': INCH, "”": INCH, "′′": INCH, "pt": PT}
_UNIT = "|".join(_MM_IN)
_FIGURES = r"\d{1,6}(?:\.\d{1,6})?|\.\d{1,6}"
_LENGTH = re.compile(rf"([-+]?(?:{_FIGURES})) ?({_UNIT})")
_SIZE = re.compile(rf"(?:({_FIGURES}) ?({_UNIT})? ?[x×*] ?)?({_FIGURES}) ?({_UNIT})")


def parse_length(text: str) -> float | None:
    """The mm in a number that has a unit, such as `0.125in` or `9pt`."""
    match = _LENGTH.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    if not match:
        return None
    return _in_mm(match[1], match[2])


def parse_size(text: str, names: Mapping[str, Size]) -> Size:
    """Read a name, a name followed by `landscape`, a size such as `70x120mm` or `2.5x3.5in`, or a square's side."""
    word = unicodedata.normalize("NFKC", text).strip().lower()
    name = word.removesuffix("landscape").rstrip(" -")
    if name in names:
        size = names[name]
        if word.endswith("landscape") and size.height > size.width:
            return size.turned()
        return size
    match = _SIZE.fullmatch(word)
    if not match:
        choices = msg("use one of {names}, or a width and height such as 70x120mm or 2.5x3.5in", names=joined(names))
        raise Fault("size", msg("'{text}' is not a size", text=text), did_you_mean(word, names, choices))
    width, width_unit, height, unit = match.groups()
    size = Size(_in_mm(width or height, width_unit or unit), _in_mm(height, unit))
    if min(size) < 10 or max(size) > 2000:
        raise Fault("size", msg("{size} is out of range", size=size), msg("each side must be from 10 to 2000 mm"))
    return size


def _in_mm(figures: str, unit: str) -> float:
    # Rounded, so that 3.5in is 88.9 and not a hair under it.
    return round(float(figures) * _MM_IN[unit], 9)
