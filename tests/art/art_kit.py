"""Games of one picture, and the pixels that their files hold."""

import io
import struct

from kit import pictures, reader
from PIL import Image, ImageChops

from cardgen import api

SECRET, SHOWN, BLUE = (255, 0, 255), (30, 160, 60), (30, 60, 200)
HEAD = "format: 2\nid: demo\ntitle: Demo\nfront: front\n"


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(colour, size=(700, 700), kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)


def game(elements, files, more="", size="poker", cards="[{id: a}]"):
    front = "elements:\n" + "".join(f"  - {{{keys}}}\n" for keys in elements)
    head = f"{HEAD}card_size: {size}\ncards: {cards}\n{more}"
    return api.project({"game.yaml": head, "templates/front.yaml": front, **files})


def built(source, name="cards.pdf", **options):
    return next(file.data for file in api.build(source, None, **options).files if file.name == name)


def face(source, **options):
    """The first card, at 4 pixels a mm."""
    result = api.export(source, "png", None, dpi=102, **options)
    return Image.open(io.BytesIO(next(file.data for file in result.files if file.name.startswith("fronts/"))))


def stored(pdf):
    """Every picture in a PDF, as anyone could take it out: whole, and with no transparency."""
    return [image.image.convert("RGB") for page in reader(pdf).pages for image in page.images]


def count(image, colour, slack=60):
    red, green, blue = ImageChops.difference(image.convert("RGB"), Image.new("RGB", image.size, colour)).split()
    return sum(ImageChops.lighter(red, ImageChops.lighter(green, blue)).histogram()[:slack])


def on_paper(pdf):
    return pictures(pdf, 100, [0])[0]


def psd(bands, mode=3, clear=False, merged=True, depth=8):
    """With its rows packed as Photoshop packs them, in runs of one level."""
    width, height = bands[0].size
    rows = []
    for band in bands:
        levels = band.tobytes()
        for top in range(0, len(levels), width):
            rows.append(b"".join(b"\0" + levels[at : at + 1] for at in range(top, top + width)))
    resources = b"8BIM" + struct.pack(">HHI4xB", 1057, 0, 6, merged) + b"\0"
    layers = struct.pack(">Ih", 2, -1 if clear else 0)
    head = b"8BPS" + struct.pack(">H6xHIIHH", 1, len(bands), height, width, depth, mode)
    sections = b"".join(len(section).to_bytes(4) + section for section in (b"", resources, layers))
    return head + sections + b"\0\1" + b"".join(len(row).to_bytes(2) for row in rows) + b"".join(rows)
