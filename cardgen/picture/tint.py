"""A picture in one colour. Its darkest paint takes the tint, white stays white, and the rest falls between.

So a black icon keeps its white details, and one on white paper does not turn into a block. A picture that is all white
takes the tint wholly. Transparency stays as it is.
"""

from collections.abc import Iterable, Iterator

from cardgen.model.frame import Colour, Frame, Group, Item, Shape, brightness, leaves
from cardgen.model.gradient import plain
from cardgen.picture.pixels import Pixels, either, merged

_WHITE_FROM = 245
# Turns alpha into a band that is white where a pixel's own colour hardly shows.
_HIDDEN = bytes(255 if level < 64 else 0 for level in range(256))


def tinted_pixels(pixels: Pixels, tint: Colour) -> Pixels:
    grey, alpha = pixels.grey(), pixels.alpha()
    shown = either(grey, alpha.translate(_HIDDEN)) if alpha else grey
    paint = shown.translate(None, bytes(range(_WHITE_FROM, 256))) or b"\xff"
    # Not the very darkest pixel, which in a JPEG is noise.
    sample = sorted(paint[:: 1 + len(paint) // 10_000])
    darkest = sample[len(sample) // 20]
    shades = [_shade(tint, level, darkest) for level in range(256)]
    bands = [grey.translate(bytes(table)) for table in zip(*shades, strict=True)]
    if alpha:
        bands.append(alpha)
    return merged(pixels.size, bands)


def tinted_frame(frame: Frame, tint: Colour) -> Frame:
    shapes = [item for item, _ in leaves(frame.items) if isinstance(item, Shape)]
    paints = {paint for shape in shapes for paint in (shape.fill, shape.stroke) if paint}
    darkest = min((brightness(plain(paint)) for paint in paints), default=0)
    shades = {paint: _shade(tint, brightness(plain(paint)), darkest) for paint in paints}

    def recoloured(items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Group):
                yield item._replace(items=tuple(recoloured(item.items)))
            elif isinstance(item, Shape):
                yield item._replace(fill=item.fill and shades[item.fill], stroke=item.stroke and shades[item.stroke])

    return Frame(frame.size, recoloured(frame.items))


def _shade(tint: Colour, level: float, darkest: float) -> Colour:
    if darkest >= _WHITE_FROM:
        return tint
    paleness = max(0, level - darkest) / (255 - darkest)
    red, green, blue = (round(part + (255 - part) * paleness) for part in tint)
    return red, green, blue
