"""The one-ink form of a bitmap: black edges over a light tone."""

from functools import reduce

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

# Shares of full ink over the whole picture.
_ALL_INK = 0.11
_EDGE_INK = 0.09
_DARKEST_TONE = 0.25
# The least blur, in pixels, that still gives lines a printer can hold.
_FINEST = 1.2


def sketch(image: Image.Image) -> Image.Image:
    """Takes a picture at about 300 dpi. Gives mode L, or LA if the picture has alpha."""
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image, mask=image if image.mode.endswith("A") else None)
    flat = ImageOps.autocontrast(flat, preserve_tone=True)
    edges = _edges(flat)
    tone = flat.convert("L").point(lambda level: round(255 * max(0, 1 - level / 215)))
    strength = min(_DARKEST_TONE, (_ALL_INK - _ink(edges)) / max(_ink(tone), 1e-6))
    result = ImageOps.invert(ImageChops.lighter(edges, tone.point(lambda level: int(level * strength))))
    if image.mode.endswith("A"):
        result.putalpha(ImageChops.lighter(image.getchannel("A"), edges))
    return result


def _edges(image: Image.Image) -> Image.Image:
    """Ink where any channel is darker than its surroundings: thin lines stay whole, and solids become outlines."""
    radius = min(4.0, max(_FINEST, max(image.size) / 220))
    # A busy picture gets finer lines, then loses its faintest, and at last has them all paler.
    while True:
        near, far = (image.filter(ImageFilter.GaussianBlur(radius * share)) for share in (0.4, 1))
        contrast = reduce(ImageChops.lighter, ImageChops.subtract(far, near, scale=0.5).split())
        for floor in (4, 8, 12):
            edges = contrast.point([min(255, max(0, 255 * (level - floor) // (4 + floor))) for level in range(256)])
            if (ink := _ink(edges)) <= _EDGE_INK:
                return edges
        if radius <= _FINEST:
            return edges.point([int(level * _EDGE_INK / ink) for level in range(256)])
        radius = max(_FINEST, radius / 1.5)


def _ink(layer: Image.Image) -> float:
    return ImageStat.Stat(layer).mean[0] / 255
