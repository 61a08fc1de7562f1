"""From a picture file's bytes to artwork."""

import posixpath
from collections.abc import Callable

from cardgen.picture.artwork import Artwork, Bitmap
from cardgen.picture.faults import named, naming
from cardgen.picture.formats import bitmap_format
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
    data: bytes, name: str, read_linked: Callable[[str], bytes], part: str = "", apart: bool = True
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
            return _read_svg(data, name, read_linked, part, apart)
        if part:
            message = msg("only an SVG has shapes that can be taken by id")
            hint = msg("remove '#{id}' from the name; for a part of a bitmap, give a `region` under `art`", id=part)
            raise Fault("picture", message, hint)
        return Bitmap(data, name, lambda: data)


def _is_pdf(data: bytes) -> bool:
    return data.startswith(b"%PDF-")


def _read_svg(data: bytes, name: str, read_linked: Callable[[str], bytes], part: str, apart: bool) -> Artwork:
    """Exact vectors where it is flat, and resvg's pixels where it is not."""
    from cardgen.picture.svg.document import SvgDocument
    from cardgen.picture.svg.flat import VectorDrawing, flat_frame

    document = SvgDocument(data, name, part)
    frame = flat_frame(document)
    if document.window:
        from cardgen.picture.svg.painting import crop

        # Flat shapes are quick to draw, whatever they are.
        crop(document, document.window, read_linked, apart and not frame)
        frame = flat_frame(document)
    if frame is None:
        from cardgen.picture.svg.painting import Painting

        painting = Painting(document, name, read_linked, apart)
        # A small proof brings faults out now, not when a card first needs the picture.
        painting.pixels(32)
        return painting
    # Flat shapes leave room for few doubts, so most files need not load the list.
    names = {name for node in document.used for name in node.attrib}
    if document.root.find(".//style") is None and not any(name.startswith(("animation", "webkit-")) for name in names):
        return VectorDrawing(frame, ())
    from cardgen.picture.svg.support import doubts

    return VectorDrawing(frame, named(name, doubts(document)))
