"""Whether one colour can be told from another."""

from functools import lru_cache

from cardgen.model.frame import Colour

# As a ratio of luminance, which is WCAG's measure. It passes white on orange, and fails #ccc on white.
LEGIBLE = 1.8
# A shape needs only to differ from its ground, by this much in red, green or blue.
_NOTICEABLE = 20


@lru_cache(maxsize=4096)
def _luminance(colour: Colour) -> float:
    total = 0.0
    for level, share in zip(colour, (0.2126, 0.7152, 0.0722), strict=True):
        value = level / 255
        total += share * (value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4)
    return total


def contrast(one: Colour, other: Colour) -> float:
    """From 1 for equal luminance, to 21 for black on white."""
    ratio = (_luminance(one) + 0.05) / (_luminance(other) + 0.05)
    return max(ratio, 1 / ratio)


@lru_cache(maxsize=4096)
def legible(ink: Colour, ground: Colour) -> bool:
    return contrast(ink, ground) >= LEGIBLE


def differs(one: Colour, other: Colour) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2])) >= _NOTICEABLE


def blend(ink: Colour, ground: Colour, opacity: float) -> Colour:
    red, green, blue = (round(top * opacity + under * (1 - opacity)) for top, under in zip(ink, ground, strict=True))
    return red, green, blue
