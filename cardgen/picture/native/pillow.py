"""Operations on pixels that would be slow in Python."""

import io
import math
from collections.abc import Callable
from functools import lru_cache, reduce

from PIL import Image, ImageChops, ImageFilter

from cardgen.picture.pixels import Pixels

_LONGEST_JPEG_SIDE = 65_500


def image_of(pixels: Pixels) -> Image.Image:
    return Image.frombytes(pixels.mode, pixels.size, pixels.data)


def pixels_of(image: Image.Image) -> Pixels:
    return Pixels(image.size, image.mode, image.tobytes())


def on_white(pixels: Pixels) -> Pixels:
    if pixels.mode == "RGB":
        return pixels
    image = image_of(pixels)
    flat = Image.new("RGB", pixels.size, "white")
    flat.paste(image, mask=image if pixels.mode.endswith("A") else None)
    return pixels_of(flat)


def scaled(pixels: Pixels, size: tuple[int, int]) -> Pixels:
    return pixels_of(image_of(pixels).resize(size, Image.Resampling.BICUBIC, reducing_gap=1))


def contrast(pixels: Pixels, near: float, far: float) -> bytes:
    # One box blur after another is near enough to a Gaussian, in a third of the time.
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
