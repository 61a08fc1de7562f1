"""From a picture file's bytes to artwork."""

import posixpath
from collections.abc import Callable

from cardgen.picture.artwork import Artwork
from cardgen.picture.bitmap import Bitmap, bitmap_format
from cardgen.picture.faults import naming
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import ASSET_FILE
from cardgen.runtime.messages import msg

# Endings that may be left off a picture's name. A file that is named in full may have any.
USUAL_ENDINGS = (".svg", ".png", ".jpg", ".jpeg", ".webp")
ENDINGS = (*USUAL_ENDINGS, ".jfif", ".jpe", ".avif", ".heic", ".heif", ".gif", ".bmp", ".tif", ".tiff", ".psd")
# These are pictures only where a game asks for one, since most PDFs are not.
PAGE_ENDINGS = (".pdf", ".ai")
_ENDING_OF = {"jpeg": ".jpg", "heif": ".heic", "tiff": ".tif", "": ".svg"}


def is_picture(data: bytes) -> bool:
    return bool(bitmap_format(data)) or _is_pdf(data) or b"<svg" in data[:10_000].replace(b"\0", b"")


def ending_of(data: bytes) -> str:
    kind = bitmap_format(data)
    return ".pdf" if _is_pdf(data) else _ENDING_OF.get(kind, f".{kind}")


def stem_of(name: str) -> str:
    """Without its ending, if that is a picture's."""
    stem, ending = posixpath.splitext(name)
    return stem if ending.lower() in ENDINGS or ending.lower() in PAGE_ENDINGS else name


def read_picture(
    data: bytes,
    name: str,
    read_linked: Callable[[str], bytes],
    part: str = "",
    apart: bool = True,
) -> Artwork:
    """The content tells the format. `read_linked` is the only way to the files that an SVG links to.

    `part` is the id of one shape of an SVG, or a PDF's page. `apart` lets those be drawn in a second process.
    """
    with naming(name):
        ASSET_FILE.check(len(data))
        if _is_pdf(data):
            from cardgen.picture.pdf_page import PdfPage

            return PdfPage(data, name, lambda: data, part, apart)
        if not bitmap_format(data):
            from cardgen.picture.svg.drawing import read_svg

            return read_svg(data, name, read_linked, part, apart)
        if part:
            message = msg("only an SVG has shapes that can be taken by id")
            hint = msg("remove '#{id}' from the name; for a part of a bitmap, give a `region` under `art`", id=part)
            raise Fault("picture", message, hint)
        return Bitmap(data, name, lambda: data)


def _is_pdf(data: bytes) -> bool:
    return data.startswith(b"%PDF-")
