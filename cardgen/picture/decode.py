"""Bitmap files as upright 8-bit sRGB pixels."""

import io
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from PIL import Image, ImageChops, ImageOps

from cardgen.model.diagnostics import Fault
from cardgen.model.limits import PIXELS
from cardgen.picture.faults import damaged
from cardgen.picture.png import Png, split_png

_ORIENTATION = 0x0112
_SPACES = {b"GRAY": "L", b"RGB ": "RGB", b"CMYK": "CMYK"}


@contextmanager
def opened(data: bytes, format_: str) -> Iterator[Image.Image]:
    """The file with only its header read. Whatever Pillow raises inside becomes a fault."""
    try:
        # Pillow warns of odd camera notes, and of sizes that our own limit governs.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=[format_.upper()]) as image:
            PIXELS.check(image.width * image.height)
            yield image
    except Image.DecompressionBombError:
        raise PIXELS.fault() from None
    except (OSError, SyntaxError, ValueError, EOFError, TypeError, IndexError, struct.error):
        raise damaged(f"it cannot be read as {format_.upper()}") from None


def orientation(image: Image.Image) -> int:
    found = image.getexif().get(_ORIENTATION)
    return found if isinstance(found, int) and 1 <= found <= 8 else 1


def upright_size(data: bytes, format_: str) -> tuple[int, int]:
    if format_ == "png" and b"eXIf" not in (png := split_png(data)).chunks:
        return png.width, png.height
    with opened(data, format_) as image:
        return (image.height, image.width) if _turn(image) > 4 else image.size


def decode(data: bytes, format_: str, side: int | None = None) -> Image.Image:
    """Mode L, LA, RGB or RGBA, with `side` pixels along the longer side."""
    with opened(data, format_) as source:
        scale = side / max(source.size) if side else 1
        size = (max(1, round(source.width * scale)), max(1, round(source.height * scale)))
        PIXELS.check(size[0] * size[1])
        source.draft(None, (2 * size[0], 2 * size[1]))
        source.load()
        turn, profile = _turn(source), source.info.get("icc_profile", b"")
        if profile is None:
            raise _bad_profile()
        image = _png_pixels(source, split_png(data)) if format_ == "png" else source
        image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)
    image = _in_srgb(image, profile)
    image.info.clear()
    # A fresh EXIF block, as Pillow fails on rewriting some cameras' own.
    image.getexif()[_ORIENTATION] = turn
    ImageOps.exif_transpose(image, in_place=True)
    return image


def _turn(image: Image.Image) -> int:
    # Viewers ignore the orientation that editors leave in a PNG's text chunks.
    return orientation(image) if image.format != "PNG" or (image.load() and "exif" in image.info) else 1


def _png_pixels(image: Image.Image, png: Png) -> Image.Image:
    image = _eight_bit(image, png)
    if not (gamma := png.gamma):
        return image
    curve = [round(255 * (level / 255) ** gamma) for level in range(256)]
    return image.point([level for band in image.mode for level in (range(256) if band == "A" else curve)])


def _eight_bit(image: Image.Image, png: Png) -> Image.Image:
    """Pillow clips 16-bit grey to white, and misses the transparent colour at depths other than 8."""
    if png.colour_type == 3:
        return image.convert("RGBA" if b"tRNS" in png.chunks else "RGB")
    if image.mode.startswith("I"):
        image = Image.frombytes("L", image.size, image.tobytes("raw", "I;16B")[::2])
    elif image.mode == "1":
        image = image.convert("L")
    if b"tRNS" not in png.chunks or image.mode not in ("L", "RGB"):
        return image
    key = struct.unpack_from(f">{len(image.mode)}H", png.chunks[b"tRNS"])
    levels = [value >> 8 if png.depth == 16 else value * 255 // (2**png.depth - 1) for value in key]
    image.info["transparency"] = levels[0] if image.mode == "L" else tuple(levels)
    return image.convert(image.mode + "A")


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    mode = image.mode.removesuffix("A")
    if transform := colour_transform(profile, mode):
        converted = transform(image)
        if mode != image.mode:
            converted.putalpha(image.getchannel("A"))
        return converted
    return image.convert("RGB") if mode == "CMYK" else image


@lru_cache(maxsize=8)
def colour_transform(profile: bytes | None, mode: str) -> Callable[[Image.Image], Image.Image] | None:
    """What turns pixels into sRGB, or None if they are in it already."""
    if not profile:
        return None
    if not (space := _SPACES.get(profile[16:20])):
        raise _bad_profile()
    if (space == "CMYK") != (mode == "CMYK") or (space, mode) == ("L", "RGB"):
        # Left behind by a change of mode. Viewers ignore it too.
        return None
    from PIL import ImageCms

    try:
        source, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
        transform = ImageCms.buildTransform(source, srgb, space, "RGB")
    except (OSError, ImageCms.PyCMSError):
        raise _bad_profile() from None
    # A profile's name proves nothing, so try it on a spread of colours.
    steps = range(0, 256, 51)
    probe = Image.frombytes("RGB", (216, 1), bytes(v for r in steps for g in steps for b in steps for v in (r, g, b)))
    probe = probe.convert(space)
    if mode != "CMYK" and max(ImageChops.difference(transform.apply(probe), probe.convert("RGB")).tobytes()) <= 3:
        return None
    return lambda image: transform.apply(image.convert(space))


def _bad_profile() -> Fault:
    return Fault("picture", "its colour profile cannot be read", "save the picture again in sRGB")
