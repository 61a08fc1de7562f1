"""Colours as CSS writes them, and as a press mixes them."""

import math
import re
from collections.abc import Iterable
from itertools import product
from typing import Self

from cardgen.model.frame import BLACK, WHITE, Colour

# Most files name no others, and so never wait for the parser to load.
_COMMON = {"black": BLACK, "white": WHITE}
_CMYK = re.compile(r"(device-)?cmyk\(([^()]*)\)")
_AMOUNT = re.compile(r"(\d*\.?\d+)(%?)", re.ASCII)
# How the bundled profile shows each mix of solid inks, counting in binary with black as the lowest bit.
_SOLIDS = bytes.fromhex(
    "ffffff 1f1f1d ffed00 1e1f00 e6007e 270004 e40916 240200 009fe3 001120 009641 001600 302983 09000e 333332 030100"
)


class Cmyk(tuple[int, int, int]):
    """A colour as a screen shows it, with the `inks` that a press is to use for it, each from 0 to 1.

    One that is a `spot` has a plate of that name, and `inks` only show it.
    """

    inks: tuple[float, ...]
    spot: str

    def __new__(cls, shown: Iterable[int], inks: tuple[float, ...] = (), spot: str = "") -> Self:
        colour = super().__new__(cls, shown)
        colour.inks, colour.spot = inks, spot
        return colour

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self) and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self[:])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self[:]}, {self.inks}, {self.spot!r})"


class Separated(Cmyk):
    """A PDF gets its inks, where it gets any other colour as RGB."""


REGISTRATION = Cmyk(BLACK, (1, 1, 1, 1), "All")
DIE_LINE = Cmyk(BLACK, (0, 1, 0, 0), "Dieline")


def as_hex(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def css_colour(text: str) -> tuple[Colour, float] | None:
    """The colour and opacity of a name, a hex code, `rgb()`, `hsl()`, `hwb()` or `cmyk()`."""
    if text in _COMMON:
        return _COMMON[text], 1.0
    if len(text) == 7 and text[0] == "#" and not text[1:].strip("0123456789abcdefABCDEF"):
        red, green, blue = bytes.fromhex(text[1:])
        return (red, green, blue), 1.0
    if found := _CMYK.fullmatch(text):
        colour = _typed_inks(found[2], 1 if found[1] else 100)
        return colour and (colour, 1.0)
    from tinycss2.color4 import Color, parse_color

    try:
        parsed = parse_color(text)
        if not isinstance(parsed, Color):
            return None
        red, green, blue = (min(255, max(0, round(255 * level))) for level in parsed.to("srgb").coordinates)
    except (NotImplementedError, ValueError, OverflowError, RecursionError):
        return None
    return (red, green, blue), parsed.alpha


def _typed_inks(text: str, full: float) -> Colour | None:
    """A bare number is a percentage, as designers write it, or else a share of 1, as in CSS's `device-cmyk()`."""
    amounts = [_AMOUNT.fullmatch(word) for word in text.replace(",", " ").split()]
    inks = tuple(float(found[1]) / (100 if found[2] else full) for found in amounts if found)
    if len(amounts) != 4 or len(inks) != 4 or max(inks) > 1:
        return None
    if not any(inks):
        return WHITE
    if not any(inks[:3]):
        # A true grey, so that a home printer too uses its black alone.
        return Cmyk([round(255 * (1 - inks[3]))] * 3, inks)
    # The share of the paper that each mix of dots covers.
    shares = [math.prod(mix) for mix in product(*((1 - ink, ink) for ink in inks))]
    return Cmyk((round(sum(map(math.prod, zip(shares, _SOLIDS[band::3], strict=True)))) for band in range(3)), inks)
