"""Bitmap files as upright 8-bit sRGB pixels."""

import io
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from PIL import Image, ImageChops, ImageOps

from cardgen.picture.faults import bad_profile, damaged, unreadable
from cardgen.picture.jpeg import PART_MISSING, split_jpeg
from cardgen.picture.native.pillow import pixels_of
from cardgen.picture.pixels import Header, Pixels
from cardgen.picture.png import Png, split_png
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import PIXELS
from cardgen.runtime.messages import msg

_ORIENTATION = 0x0112
_SPACES = {b"GRAY": "L", b"RGB ": "RGB", b"CMYK": "CMYK"}
_FAILURES = (OSError, SyntaxError, ValueError, EOFError, TypeError, IndexError, RuntimeError, struct.error)


def inspect(data: bytes, kind: str) -> Header:
    if kind == "psd":
        from cardgen.picture.stored import read_psd

        size, mode, *_ = read_psd(data)
        return Header(*size, cmyk=mode == "CMYK")
    if kind == "png":
        data = split_png(data).bare
        with _opened(data, kind) as image:
            image.verify()
    with _opened(data, kind) as image:
        # Pillow decodes a whole PNG to look for camera notes.
        turn = 1 if kind == "png" and b"eXIf" not in data else _orientation(image, kind)
        width, height = image.size[::-1] if turn > 4 else image.size
        mode = "CMYK" if image.mode == "CMYK" else Image.getmodebase(image.mode)
        header = Header(width, height, turn == 1 and not _colour_transform(_profile(image), mode), mode == "CMYK")
        if kind == "jpeg":
            _check_jpeg(data, image)
        return header


def decode(data: bytes, kind: str, size: tuple[int, int], cmyk: bool = False) -> Pixels:
    if kind == "psd":
        return pixels_of(_resized(_psd_image(data, cmyk), size))
    png = split_png(data) if kind == "png" else None
    with _opened(png.bare if png else data, kind) as source:
        turn, profile = _orientation(source, kind), _profile(source)
        if turn > 4:
            size = size[::-1]
        source.draft(None, (size[0] * 3 // 2, size[1] * 3 // 2))
        source.load()
        image = _png_pixels(source, png) if png else _eight_bit_grey(source)
        if image.mode not in ("L", "LA", "RGB", "RGBA", "CMYK") or "transparency" in image.info:
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image = _resized(image, size)
    if not cmyk:
        image = _in_srgb(image, profile)
    image.info.clear()
    # A fresh EXIF block, as Pillow fails on rewriting some cameras' own.
    image.getexif()[_ORIENTATION] = turn
    ImageOps.exif_transpose(image, in_place=True)
    return pixels_of(image)


def _resized(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    return image.resize(size, Image.Resampling.LANCZOS, reducing_gap=3)


def _psd_image(data: bytes, cmyk: bool) -> Image.Image:
    from cardgen.picture.stored import read_psd

    size, mode, profile, levels, matte = read_psd(data)
    bands = [Image.frombytes("L", size, band) for band in levels()]
    alpha = bands.pop() if len(bands) > len(mode) else None
    if alpha:
        # Pillow can undo a blend with black, which would otherwise leave a fringe.
        flip = ImageChops.invert if matte else Image.Image.copy
        bands = [flip(Image.merge("La", [flip(band), alpha]).convert("LA").getchannel("L")) for band in bands]
    image = Image.merge(mode, bands)
    if not cmyk:
        image = _in_srgb(image, profile)
        if alpha:
            image.putalpha(alpha)
    return image


@contextmanager
def _opened(data: bytes, kind: str) -> Iterator[Image.Image]:
    """The file with only its header read. Whatever Pillow raises inside becomes a fault."""
    if kind == "heif":
        _learn_heif()
    try:
        # Pillow warns of odd camera notes, and of sizes that our own limit governs.
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=[kind.upper()]) as image:
            PIXELS.check(image.width * image.height)
            yield image
    except Image.DecompressionBombError:
        raise PIXELS.fault() from None
    except _FAILURES:
        raise unreadable(kind) from None


def _learn_heif() -> None:
    try:
        from pi_heif import register_heif_opener
    except ImportError:
        message = msg("this computer has no library that reads HEIC pictures")
        raise Fault("picture", message, msg("save the picture as JPEG or PNG")) from None
    register_heif_opener()


def _check_jpeg(data: bytes, opened: Image.Image) -> None:
    """Where data runs out, libjpeg paints grey and Pillow says nothing. Only then do extra bytes change the picture."""

    def thumbnail(image: Image.Image) -> bytes:
        image.draft(None, (1, 1))
        return image.tobytes()

    whole = thumbnail(opened)
    if whole[-1] in (127, 128):
        with _opened(split_jpeg(data).bare(bytes(range(1, 255, 3))), "jpeg") as padded:
            if whole != thumbnail(padded):
                raise damaged(PART_MISSING)


def _orientation(image: Image.Image, kind: str) -> int:
    # Pillow turns a TIFF by itself.
    found = None if kind == "tiff" else image.getexif().get(_ORIENTATION)
    return found if isinstance(found, int) and 1 <= found <= 8 else 1


def _profile(image: Image.Image) -> bytes:
    profile: bytes | None = image.info.get("icc_profile", b"")
    if profile is None:
        raise bad_profile()
    return profile


def _png_pixels(image: Image.Image, png: Png) -> Image.Image:
    image = _eight_bit(image, png)
    if not (gamma := png.gamma):
        return image
    curve = [round(255 * (level / 255) ** gamma) for level in range(256)]
    return image.point([level for band in image.mode for level in (range(256) if band == "A" else curve)])


def _eight_bit(image: Image.Image, png: Png) -> Image.Image:
    """Pillow misses the transparent colour at depths other than 8."""
    if png.colour_type == 3:
        return image.convert("RGBA" if b"tRNS" in png.chunks else "RGB")
    image = _eight_bit_grey(image)
    if b"tRNS" not in png.chunks or image.mode not in ("L", "RGB"):
        return image
    key = struct.unpack_from(f">{len(image.mode)}H", png.chunks[b"tRNS"])
    levels = [value >> 8 if png.depth == 16 else value * 255 // (2**png.depth - 1) for value in key]
    image.info["transparency"] = levels[0] if image.mode == "L" else tuple(levels)
    return image.convert(image.mode + "A")


def _eight_bit_grey(image: Image.Image) -> Image.Image:
    """Pillow would clip deeper grey to white."""
    if image.mode.startswith("I;16"):
        levels = image.tobytes()
        return Image.frombytes("L", image.size, levels[::2] if image.mode == "I;16B" else levels[1::2])
    if image.mode in ("I", "F"):
        raise Fault("picture", msg("it has 32 bits to a channel"), msg("save it with 8 or 16"))
    return image.convert("L") if image.mode == "1" else image


def _in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    mode = image.mode.removesuffix("A")
    if transform := _colour_transform(profile, mode):
        converted = transform(image)
        if mode != image.mode:
            converted.putalpha(image.getchannel("A"))
        return converted
    return image.convert("RGB") if mode == "CMYK" else image


@lru_cache(maxsize=8)
def _colour_transform(profile: bytes, mode: str) -> Callable[[Image.Image], Image.Image] | None:
    """What turns pixels into sRGB, or None if they are in it already."""
    # Pillow has turned Lab into sRGB already.
    if not profile or profile[16:20] == b"Lab ":
        return None
    if not (space := _SPACES.get(profile[16:20])):
        raise bad_profile()
    if (space == "CMYK") != (mode == "CMYK") or (space, mode) == ("L", "RGB"):
        # Left behind by a change of mode. Viewers ignore it too.
        return None
    from PIL import ImageCms

    try:
        source, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
        transform = ImageCms.buildTransform(source, srgb, space, "RGB")
    except (OSError, ImageCms.PyCMSError):
        raise bad_profile() from None
    # A profile's name proves nothing, so try it on a spread of colours.
    steps = range(0, 256, 51)
    probe = Image.frombytes("RGB", (216, 1), bytes(v for r in steps for g in steps for b in steps for v in (r, g, b)))
    probe = probe.convert(space)
    if mode != "CMYK" and max(ImageChops.difference(transform.apply(probe), probe.convert("RGB")).tobytes()) <= 3:
        return None
    return lambda image: transform.apply(image.convert(space))
