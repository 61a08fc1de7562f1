"""The one-ink form of a bitmap: black edges over a light tone."""

from collections.abc import Callable

from cardgen.picture.imaging import imaging
from cardgen.picture.pixels import INVERSE, Pixels, extremes, highest, mean

# Shares of full ink over the whole picture.
_ALL_INK = 0.11
_EDGE_INK = 0.09
_DARKEST_TONE = 0.25
_MOST_STRETCH = 3
# The least blur, in pixels, that still gives lines a printer can hold.
_FINEST = 1.2


def sketch(picture: Pixels) -> Pixels:
    """Takes a picture at about 300 dpi. Gives mode L, or LA if the picture has alpha."""
    flat = _full_contrast(imaging().on_white(picture))
    edges = _edges(flat)
    tone = flat.grey().translate(curve(lambda level: round(255 * (1 - level / 215))))
    strength = min(_DARKEST_TONE, (_ALL_INK - mean(edges)) / max(mean(tone), 1e-6))
    ink = highest(edges, tone.translate(curve(lambda level: level * strength)))
    alpha = picture.alpha()
    return Pixels(picture.size, "L", ink.translate(INVERSE)).with_alpha(alpha and highest(alpha, edges))


def thumbnail(picture: Pixels) -> bytes:
    """32×32 grey levels, on white."""
    return imaging().on_white(imaging().scaled(picture, (32, 32))).grey()


def curve(new_level: Callable[[int], float]) -> bytes:
    """A table for `bytes.translate`."""
    return bytes(min(255, max(0, int(new_level(level)))) for level in range(256))


def _full_contrast(picture: Pixels) -> Pixels:
    low, high = extremes(picture.grey())
    if high - low == 255:
        return picture
    # Stretched further, the grain of plain paper would turn into lines.
    gain = 255 / max(high - low, 255 / _MOST_STRETCH)
    stretch = curve(lambda level: 255 - (high - level) * gain if low < high else level)
    return Pixels(picture.size, picture.mode, picture.data.translate(stretch))


def _edges(picture: Pixels) -> bytes:
    """Ink where any channel is darker than its surroundings: thin lines stay whole, and solids become outlines."""
    radius = min(4.0, max(_FINEST, max(picture.size) / 220))
    # A busy picture gets finer lines, then loses its faintest, and at last has them all paler.
    while True:
        contrast = imaging().contrast(picture, 0.4 * radius, radius)
        for floor in (4, 8, 12):
            edges = _above(contrast, floor)
            ink = mean(edges)
            if ink <= _EDGE_INK:
                return edges
        if radius <= _FINEST:
            break
        radius = max(_FINEST, radius / 1.5)
    return edges.translate(curve(lambda level: level * _EDGE_INK / ink))


def _above(contrast: bytes, floor: int) -> bytes:
    return contrast.translate(curve(lambda level: 255 * (2 * level - floor) // (4 + floor)))
