"""Pictures made for tests, and printed through a real PDF."""

import base64
import io
import struct
import zlib
from functools import reduce

import pypdfium2
import pytest
import resvg_py
from PIL import Image, ImageChops, ImageFilter, ImageStat

from cardgen.export.pdf import write_pdf
from cardgen.model.frame import Frame, Group, Page, Picture
from cardgen.model.geometry import move
from cardgen.model.units import Size
from cardgen.picture.artwork import View
from cardgen.picture.read import read_picture
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import Fault

CARD = Size(50, 50)
RED, GREEN, BLUE, YELLOW, WHITE = (220, 30, 30), (30, 160, 60), (30, 60, 200), (240, 210, 40), (255, 255, 255)
CORNERS = [RED, GREEN, BLUE, YELLOW]


def read(data, files=None, apart=False, **options):
    def linked(path):
        if path not in (files or {}):
            raise Fault("missing-picture", f"there is no picture '{path}'", "add it")
        return files[path]

    return read_picture(data.encode() if isinstance(data, str) else data, "絵.svg", linked, apart=apart, **options)


def refusal(data, files=None, **options):
    with pytest.raises(Fault) as caught:
        read(data, files, apart=True, **options).frame(View(CARD))
    (found,) = caught.value.diagnostics
    assert "絵.svg" in str(found) and found.hint
    return found


def svg(body, root='viewBox="0 0 100 100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {root}>{body}</svg>'


def printed(artwork, mono=False, width=50, pixels=300, tint=None):
    size = Size(width, width / artwork.aspect)
    frame = artwork.frame(View(size, mono, tint))
    page = Frame(size, [Group((frame,), move(0, 0, width / frame.size.width))])
    with pypdfium2.PdfDocument(write_pdf([Page(page)])) as pdf:
        return pdf[0].render(scale=(pixels - 0.01) / pdf[0].get_width()).to_pil().convert("RGB")


def by_resvg(text, size):
    fonts = sorted(map(str, assets.FONTS.glob("*.ttf"))) if "<text" in text else []
    png = resvg_py.svg_to_bytes(
        text, width=size[0], background="white", dpi=96, skip_system_fonts=True, font_files=fonts
    )
    return Image.open(io.BytesIO(png)).convert("RGB").resize(size)


def unlike(one, other):
    """The share of pixels with no match close by. Renderers smooth edges differently, and snap them to pixels."""
    one, other = (image.filter(ImageFilter.BoxBlur(1)) for image in (one, other))
    near_by = [ImageChops.offset(other, x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
    over = ImageChops.subtract(one, reduce(ImageChops.lighter, near_by))
    under = ImageChops.subtract(reduce(ImageChops.darker, near_by), one)
    return max(sum(band.histogram()[32:]) for band in ImageChops.lighter(over, under).split()) / one.width / one.height


def ink(image):
    return 1 - ImageStat.Stat(image.convert("L")).mean[0] / 255


def at(image, x, y):
    return image.getpixel((int(x * image.width), int(y * image.height)))


def near(colour, slack=8):
    return pytest.approx(colour, abs=slack)


def corners(image):
    return [at(image, x, y) for y in (0.25, 0.75) for x in (0.25, 0.75)]


def raster_of(artwork, size=CARD):
    (picture,) = artwork.frame(View(size)).items
    assert isinstance(picture, Picture)
    return picture.raster


def is_vector(artwork):
    return not any(isinstance(item, Picture) for item in artwork.frame(View(CARD)).items)


def quarters(width=96, height=64):
    image = Image.new("RGB", (2, 2))
    image.putdata(CORNERS)
    return image.resize((width, height), Image.Resampling.NEAREST)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def data_uri(data, kind="png"):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def png_of(width, height, depth, colour_type, rows, interlaced=0, **extra):
    header = struct.pack(">IIBBBBB", width, height, depth, colour_type, 0, 0, interlaced)
    chunks = {"IHDR": header, **extra, "IDAT": zlib.compress(b"".join(b"\0" + row for row in rows)), "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(body).to_bytes(4) + kind.encode() + body + zlib.crc32(kind.encode() + body).to_bytes(4)
        for kind, body in chunks.items()
    )
