"""The one-ink form of a bitmap: black edges over a light tone."""

from collections.abc import Callable
from functools import cache

from cardgen.model.units import Box
from cardgen.picture.imaging import imaging
from cardgen.picture.pixels import Pixels, extremes, highest, mean

# Shares of full ink over the whole picture.
_ALL_INK = 0.11
_EDGE_INK = 0.09
_DARKEST_TONE = 0.25
# A tone within so many levels of white is left white.
_PALEST = 40
# Stretched further, the grain of plain paper would turn into lines.
_MOST_STRETCH = 1.25
# The least blur, in pixels, that still gives lines a printer can hold.
_FINEST = 1.2
_FLOORS = (4, 8, 12)
# How many strips of a picture, of how many rows, show how busy it is.
_STRIPS, _STRIP_ROWS = 3, 16


def sketch(picture: Pixels) -> Pixels:
    """Takes a picture at about 300 dpi. Gives mode L, or LA if the picture has alpha."""
    flat = imaging().on_white(picture)
    grey = flat.grey()
    low, high = extremes(grey)
    gain = 255 / max(high - low, 255 / _MOST_STRETCH)
    edges = _edges(flat, gain)
    # One flat tone has no contrast to stretch.
    white, slope = (high, gain) if low < high else (255, 1)
    tones = curve(lambda level: ((white - level) * slope - _PALEST) * 255 / (255 - _PALEST))
    strength = min(_DARKEST_TONE, (_ALL_INK - mean(edges)) / max(mean(grey, tones), 1e-6))
    # Sixteen levels of each are plenty. With the two in one byte, a table finds the darker for every pixel at once.
    both = int.from_bytes(edges.translate(_HIGH_HALF)) | int.from_bytes(grey.translate(tones.translate(_LOW_HALF)))
    paper = curve(lambda halves: 255 - max(halves >> 4, (halves & 15) * strength) * 17)
    alpha = picture.alpha()
    sketched = Pixels(picture.size, "L", both.to_bytes(len(grey)).translate(paper))
    return sketched.with_alpha(alpha and highest(alpha, edges))


def thumbnail(picture: Pixels) -> bytes:
    """32×32 grey levels, on white."""
    return imaging().on_white(imaging().scaled(picture, (32, 32))).grey()


def curve(new_level: Callable[[int], float]) -> bytes:
    """A table for `bytes.translate`."""
    return bytes(min(255, max(0, int(new_level(level)))) for level in range(256))


_LOW_HALF = curve(lambda level: round(level / 17))
_HIGH_HALF = curve(lambda level: 16 * round(level / 17))


def _edges(picture: Pixels, gain: float) -> bytes:
    """Ink where any channel is darker than its surroundings: thin lines stay whole, and solids become outlines.

    A busy picture gets finer lines, then loses its faintest, and at last has them all paler.
    """
    inks = [_inking(round(gain, 1), floor) for floor in _FLOORS]
    radius = min(4.0, max(_FINEST, max(picture.size) / 220))
    while radius > _FINEST and _busyness(picture, radius, inks[-1]) > _EDGE_INK:
        radius = max(_FINEST, radius / 1.5)
    contrast = imaging().contrast(picture, 0.4 * radius, radius)
    ink = next((ink for ink in inks if mean(contrast, ink) <= _EDGE_INK), inks[-1])
    paling = min(1, _EDGE_INK / max(mean(contrast, ink), 1e-6))
    return contrast.translate(ink if paling == 1 else curve(lambda level: ink[level] * paling))


@cache
def _inking(gain: float, floor: int) -> bytes:
    return curve(lambda level: 255 * (2 * level * gain - floor) / (4 + floor))


def _busyness(picture: Pixels, radius: float, ink: bytes) -> float:
    rows = min(_STRIP_ROWS, picture.height)
    tops = ((picture.height - rows) * (2 * index + 1) // (2 * _STRIPS) for index in range(_STRIPS))
    strips = (picture.cropped(Box(0, top, picture.width, rows)) for top in tops)
    return mean(b"".join(imaging().contrast(strip, 0.4 * radius, radius) for strip in strips), ink)
