"""The one-ink form of a bitmap: black edges over a light tone."""

from functools import reduce

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat

# Shares of full ink over the whole picture.
_ALL_INK = 0.11
_EDGE_INK = 0.075
_DARKEST_TONE = 0.25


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
    radius = min(4.0, max(1.2, max(image.size) / 220))
    near, far = (image.filter(ImageFilter.GaussianBlur(radius * share)) for share in (0.4, 1))
    contrast = reduce(ImageChops.lighter, ImageChops.subtract(far, near, scale=0.5).split())
    # Drop the faintest edges until the rest fit the allowance.
    counts, allowed = contrast.histogram(), _EDGE_INK * image.width * image.height
    for floor in range(4, 256):
        ramp = [min(255, max(0, round(255 * (level - floor) / (4 + floor / 2)))) for level in range(256)]
        if sum(count * ink for count, ink in zip(counts, ramp, strict=True)) <= 255 * allowed:
            break
    return contrast.point(ramp)


def _ink(layer: Image.Image) -> float:
    return ImageStat.Stat(layer).mean[0] / 255
