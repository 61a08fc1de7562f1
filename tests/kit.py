"""Small games to build, and ways to read their PDFs back with other libraries."""

import io
from contextlib import closing
from pathlib import Path

import pypdf
import pypdfium2
from click.testing import CliRunner

from cardgen.cli import main

MM = 72 / 25.4
GAME = "format: 1\nid: demo\ntitle: Demo\ncard_size: poker\nfront: front\n"
CARDS = "cards:\n  - {id: a, count: 2, name: Alpha}\n  - {id: b, name: Beta}\n"
FRONT = 'elements:\n  - {type: text, box: [5, 5, 50, 40], text: "{{ card.name }}"}\n'
BACK = 'background: "#1f3a5f"\n'


def write_files(folder, files):
    """`files` maps relative names to text or bytes."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)


def write_game(folder, game=CARDS, front=FRONT, back=None, files=None, head=GAME):
    """A game called demo. With the default `head`, `game` starts on line 6 of game.yaml."""
    own = {"game.yaml": head + game + ("back: back\n" if back else ""), "templates/front.yaml": front}
    return write_files(folder, own | ({"templates/back.yaml": back} if back else {}) | (files or {}))


def run(*arguments):
    """The command line, in this process. A traceback fails the test."""
    return CliRunner().invoke(main, [str(word) for word in arguments], catch_exceptions=False)


def _data(pdf):
    return pdf if isinstance(pdf, bytes) else Path(pdf).read_bytes()


def reader(pdf):
    return pypdf.PdfReader(io.BytesIO(_data(pdf)))


def texts(pdf):
    """Each page's text, as PDFium extracts it."""
    with closing(pypdfium2.PdfDocument(_data(pdf))) as document:
        return [page.get_textpage().get_text_range().replace("\r\n", "\n") for page in document]


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def element(keys):
    return f"elements:\n  - {{{keys}}}\n"


def words(pdf):
    return " ".join(" ".join(texts(pdf)).split())


def pictures(pdf, dpi=72, pages=None):
    with closing(pypdfium2.PdfDocument(_data(pdf))) as document:
        numbers = range(len(document)) if pages is None else pages
        return [document[number].render(scale=dpi / 72).to_pil().convert("RGB") for number in numbers]


def characters(pdf, page=0):
    """Each character with its left, top, right and bottom in mm from the page's top left, and its size in pt."""
    with closing(pypdfium2.PdfDocument(_data(pdf))) as document:
        height, text = document[page].get_height(), document[page].get_textpage()
        found = []
        for index in range(text.count_chars()):
            char = chr(pypdfium2.raw.FPDFText_GetUnicode(text, index))
            if not char.isspace():
                left, bottom, right, top = text.get_charbox(index)
                size = pypdfium2.raw.FPDFText_GetFontSize(text, index)
                found.append((char, left / MM, (height - top) / MM, right / MM, (height - bottom) / MM, size))
        return found


def ink(picture):
    """The share of the page that is covered, from 0 to 1."""
    grey = picture.convert("L")
    return 1 - sum(level * count for level, count in enumerate(grey.histogram())) / (255 * grey.width * grey.height)
