"""Whether one colour can be told from another."""

from typing import NamedTuple

from cardgen.model.frame import Colour
from cardgen.picture.pixels import Pixels, extremes

# As ratios of luminance, which is WCAG's measure. White on orange is legible, #ccc on white is only faint, and yellow
# on white is lost.
LEGIBLE, VISIBLE = 1.8, 1.35
# A shape needs only to differ from its ground, by this much in red, green or blue.
NOTICEABLE = 20
# Red on green shows by its hue alone.
_OTHER_HUE = 150
_LINEAR = [level / 255 / 12.92 if level < 11 else ((level / 255 + 0.055) / 1.055) ** 2.4 for level in range(256)]
_SHARES = 0.2126, 0.7152, 0.0722
# Each band's part of the luminance, of 255. The three never add up to more.
_PARTS = [bytes(round(255 * share * light) for light in _LINEAR) for share in _SHARES]
_ROUNDING = 1.5


class Tones(NamedTuple):
    """The least and the most luminance in an area."""

    darkest: float
    lightest: float

    def contrast(self, ink: Colour) -> float:
        """The least that an ink has with any of them."""
        own = luminance(ink) + 0.05
        return max(own / (self.lightest + 0.05), (self.darkest + 0.05) / own, 1)


def tones_of(pixels: Pixels) -> Tones:
    """Of RGB pixels. A band is added to the next as one very long number."""
    bands = pixels.colour_bands()
    total = sum(int.from_bytes(band.translate(part)) for band, part in zip(bands, _PARTS, strict=True))
    darkest, lightest = extremes(total.to_bytes(len(bands[0])))
    return Tones(max(darkest - _ROUNDING, 0) / 255, min(lightest + _ROUNDING, 255) / 255)


def luminance(colour: Colour) -> float:
    return 0.2126 * _LINEAR[colour[0]] + 0.7152 * _LINEAR[colour[1]] + 0.0722 * _LINEAR[colour[2]]


def contrast(one: Colour, other: Colour) -> float:
    """From 1 for equal luminance, to 21 for black on white."""
    ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05)
    return max(ratio, 1 / ratio)


def legible(ink: Colour, ground: Colour) -> bool:
    return contrast(ink, ground) >= LEGIBLE


def visible(ink: Colour, ground: Colour) -> bool:
    return contrast(ink, ground) >= VISIBLE or abs(ink[0] - ink[1] - ground[0] + ground[1]) >= _OTHER_HUE


def differs(one: Colour, other: Colour, by: int = NOTICEABLE) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]), abs(one[2] - other[2])) >= by


def blend(ink: Colour, ground: Colour, opacity: float) -> Colour:
    red, green, blue = (round(top * opacity + under * (1 - opacity)) for top, under in zip(ink, ground, strict=True))
    return red, green, blue
