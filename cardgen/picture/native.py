"""`Imaging` on Pillow and resvg: files and markup go in, and `Pixels` come out. No other module imports them."""

import io
import math
import re
import struct
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, reduce

from PIL import Image, ImageChops, ImageFilter

from cardgen.picture.apart import run_apart
from cardgen.picture.faults import FLATTEN, bad_profile, damaged, unreadable
from cardgen.picture.formats import PART_MISSING, PNG_SIGNATURE, Jpeg, Png
from cardgen.picture.pixels import Header, Pixels
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import PIXELS
from cardgen.runtime.messages import msg

_ORIENTATION = 0x0112
# What sets a picture upright, for each orientation from 2.
_TURNS = ("FLIP_LEFT_RIGHT", "ROTATE_180", "FLIP_TOP_BOTTOM", "TRANSPOSE", "ROTATE_270", "TRANSVERSE", "ROTATE_90")
_SPACES = {b"GRAY": "L", b"RGB ": "RGB", b"CMYK": "CMYK"}
_FAILURES = (OSError, SyntaxError, ValueError, EOFError, TypeError, IndexError, RuntimeError, struct.error)
_LONGEST_JPEG_SIDE = 65_500
_RESVG = """
import resvg_py
svg = sys.stdin.buffer.read().decode()
png = resvg_py.svg_to_bytes(svg, dpi=96, skip_system_fonts=True, font_files=arguments, log_information=True)
sys.stdout.buffer.write(png)
"""
_COMPLAINT = r"(?m)^(?:Warning|Error) \(in [^)]*\): (.*)"
# What every viewer does alike: shapes with no size are not drawn, and fonts stand in for each other.
_HARMLESS = (
    r"Fallback from |(Rect|Circle|Ellipse) '.*' has an invalid '\w+' value|Poly\w+ '.*' has less than 2 points"
    r"|\w+ (on|of) zero-sized shapes"
)


def image_of(pixels: Pixels) -> Image.Image:
    return Image.frombytes(pixels.mode, pixels.size, pixels.data)


def pixels_of(image: Image.Image) -> Pixels:
    return Pixels(image.size, image.mode, image.tobytes())


def inspect(data: bytes, kind: str) -> Header:
    if kind == "psd":
        from cardgen.picture.stored import read_psd

        size, mode, *_ = read_psd(data)
        return Header(*size, cmyk=mode == "CMYK")
    with _opened(Png(data).bare() if kind == "png" else data, kind) as image:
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
    png = Png(data) if kind == "png" else None
    with _opened(png.bare() if png else data, kind) as source:
        turn, profile = _orientation(source, kind), _profile(source)
        if turn > 4:
            size = size[::-1]
        source.draft(None, (size[0] * 3 // 2, size[1] * 3 // 2))
        source.load()
        image = _eight_bit_grey(source)
        if png:
            image = _png_pixels(image, png)
        if image.mode not in ("L", "LA", "RGB", "RGBA", "CMYK") or "transparency" in image.info:
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image = _resized(image, size)
    if not cmyk:
        image = _in_srgb(image, profile)
    if turn > 1:
        image = image.transpose(Image.Transpose[_TURNS[turn - 2]])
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
        with _opened(Jpeg(data).bare(bytes(range(1, 255, 3))), "jpeg") as padded:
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
    if png.colour_type == 3:
        image = image.convert("RGBA" if b"tRNS" in png.bodies else "RGB")
    elif b"tRNS" in png.bodies and image.mode in ("L", "RGB"):
        # Pillow misses the transparent colour at depths other than 8.
        key = struct.unpack_from(f">{len(image.mode)}H", png.bodies[b"tRNS"])
        levels = [value >> 8 if png.depth == 16 else value * 255 // (2**png.depth - 1) for value in key]
        image.info["transparency"] = levels[0] if image.mode == "L" else tuple(levels)
        image = image.convert(image.mode + "A")
    if not (gamma := png.gamma):
        return image
    curve = [round(255 * (level / 255) ** gamma) for level in range(256)]
    return image.point([level for band in image.mode for level in (range(256) if band == "A" else curve)])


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


def on_white(pixels: Pixels) -> Pixels:
    if pixels.mode == "RGB":
        return pixels
    image = image_of(pixels)
    flat = Image.new("RGB", pixels.size, "white")
    flat.paste(image, mask=image if pixels.mode.endswith("A") else None)
    return pixels_of(flat)


def scaled(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    return pixels_of(image_of(pixels).resize(size, Image.Resampling.BICUBIC, reducing_gap=1))


def less_row_above(pixels: Pixels) -> bytes:
    # Not by `crop`, which takes a large picture for an attack.
    size, lowered = (pixels.stride, pixels.height), bytes(pixels.stride) + pixels.data
    return ImageChops.subtract_modulo(*(Image.frombuffer("L", size, data) for data in (pixels.data, lowered))).tobytes()


def contrast(pixels: Pixels, near: float, far: float) -> bytes:
    # One box blur after another is near enough to a Gaussian, in a third of the time.
    # At half the size it would be quicker still, but hatching would vanish and small letters run together.
    close = image_of(pixels).filter(_box_blur(near**2))
    around = close.filter(_box_blur(far**2 - near**2))
    return reduce(ImageChops.lighter, ImageChops.subtract(around, close).split()).tobytes()


def _box_blur(variance: float) -> ImageFilter.BoxBlur:
    return ImageFilter.BoxBlur((math.sqrt(12 * variance + 1) - 1) / 2)


def in_cmyk(pixels: Pixels, profile: bytes) -> Pixels:
    return pixels_of(_press_transform(profile, "RGB")(image_of(pixels)))


def in_rgb(pixels: Pixels, profile: bytes) -> Pixels:
    return pixels_of(_press_transform(profile, "CMYK")(image_of(pixels)))


@lru_cache(maxsize=2)
def _press_transform(profile: bytes, mode: str) -> Callable[[Image.Image], Image.Image]:
    from PIL import ImageCms

    try:
        spaces = {"RGB": ImageCms.createProfile("sRGB"), "CMYK": ImageCms.ImageCmsProfile(io.BytesIO(profile)).profile}
        other = "CMYK" if mode == "RGB" else "RGB"
        intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
        return ImageCms.buildTransform(spaces[mode], spaces[other], mode, other, intent, flags).apply
    except (OSError, ImageCms.PyCMSError) as error:
        raise ValueError(error) from None


def as_jpeg(pixels: Pixels) -> bytes | None:
    if max(pixels.size) > _LONGEST_JPEG_SIDE:
        return None
    file = io.BytesIO()
    image_of(pixels).save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def draw_svg(markup: str, fonts: list[str], apart: bool) -> Pixels:
    """In a process of its own, resvg's log can be read, which catches any slip that was not refused beforehand."""
    # The plugin itself, as `Image.open` would warn of sizes that our own limit governs.
    from PIL.PngImagePlugin import PngImageFile

    output = run_apart(_RESVG, fonts, markup.encode(), _undrawable) if apart else None
    log, _, png = (output or _drawn_here(markup, fonts)).partition(PNG_SIGNATURE)
    for complaint in re.findall(_COMPLAINT, log.decode(errors="replace")):
        if not re.match(_HARMLESS, complaint):
            why = re.split(r"\. (?:Fallback|Skipp)", complaint)[0].strip().rstrip(".")
            raise Fault("svg", msg("part of it would be drawn wrongly ({why})", why=why[:120]), FLATTEN)
    return pixels_of(PngImageFile(io.BytesIO(PNG_SIGNATURE + png)).convert("RGBA"))


def _drawn_here(markup: str, fonts: list[str]) -> bytes:
    import resvg_py

    try:
        return resvg_py.svg_to_bytes(markup, dpi=96, skip_system_fonts=True, font_files=fonts)
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:
        # A panic in Rust is not an Exception.
        raise _undrawable(str(error)) from None


def _undrawable(output: str) -> Fault:
    why = output.strip().rpartition("\n")[2][:120] or msg("the renderer stopped")
    return Fault("svg", msg("it cannot be drawn ({why})", why=why), FLATTEN)
