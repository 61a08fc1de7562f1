"""What a person does on the site, and the pictures that they bring."""

import io
import zipfile

import pypdfium2
from PIL import Image, ImageDraw

RED, BLUE = (200, 30, 30), (30, 30, 200)
GRADIENT = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 30">
<radialGradient id="g"><stop stop-color="#c81e1e"/><stop offset="1" stop-color="#1e1ec8" stop-opacity="0.4"/></radialGradient>
<filter id="f"><feGaussianBlur stdDeviation="0.3"/></filter><rect x="2" y="2" width="36" height="26" fill="url(#g)" filter="url(#f)"/></svg>"""


def photograph(kind, turned=False):
    """Red on the left and blue on the right, with a pale disc. A `turned` one is stored on its side, as by a phone."""
    image = Image.new("RGB", (2400, 1800), BLUE)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 0, 1200, 1800), RED)
    draw.ellipse((200, 200, 800, 800), (250, 240, 200))
    exif = Image.Exif()
    if turned:
        image, exif[0x0112] = image.rotate(90, expand=True), 6
    image.save(file := io.BytesIO(), kind, exif=exif)
    return file.getvalue()


def picture_game(folder):
    pictures = {
        "a.jpg": photograph("JPEG", True),
        "b.png": photograph("PNG"),
        "c.webp": photograph("WEBP"),
        "d.svg": GRADIENT.encode(),
    }
    (folder / "templates").mkdir(parents=True)
    for name, data in pictures.items():
        (folder / name).write_bytes(data)
    (folder / "game.yaml").write_text(
        "format: 2\nid: album\ntitle: Album\ncard_size: poker\nfront: front\ncards: cards.csv\n"
    )
    (folder / "cards.csv").write_text("id,art\n" + "".join(f"{name[0]},{name}\n" for name in pictures))
    (folder / "templates/front.yaml").write_text(
        'elements:\n  - {type: image, box: [5, 5, 52, 70], src: "{{ card.art }}"}\n'
    )
    return folder


def saved(page, button):
    with page.expect_download() as coming:
        page.click(button)
    return coming.value.path().read_bytes()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def first_page(pdf):
    document = pypdfium2.PdfDocument(pdf)
    image = document[0].render(scale=1).to_pil().convert("RGB")
    document.close()
    return image


def go(page, place):
    page.evaluate("place => { location.hash = place }", place)


def print_form(page, game, rule, more=""):
    go(page, f"game={game}&view=print{more}")
    page.wait_for_function("game => document.querySelector('#order').game.value === game", arg=game)
    page.select_option("#order [name=rule]", rule)
