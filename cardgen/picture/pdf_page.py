"""Artwork from a page of a PDF or Illustrator file, which PDFium draws as pixels at print resolution."""

import ctypes
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pypdfium2

from cardgen.picture import pdfium_drawing
from cardgen.picture.apart import run_apart
from cardgen.picture.artwork import PixelArtwork, pixel_size
from cardgen.picture.faults import unreadable
from cardgen.picture.pdfium_drawing import PDFIUM
from cardgen.picture.pixels import Pixels
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

# Illustrator puts a notice, in its own language, in place of the drawing.
_NO_DRAWING = re.compile(r"saved\s+without\s+PDF\s+Content|PDF\s*の内容を\s*含め", re.IGNORECASE)
# Every PDF reader has these.
_STANDARD_FONTS = ("Helvetica", "Arial", "Times", "Courier", "Symbol", "ZapfDingbats")


class PdfPage(PixelArtwork):
    """`part` is the page's number, from 1."""

    def __init__(self, data: bytes, name: str, source: Callable[[], bytes], part: str, apart: bool) -> None:
        super().__init__(name, source)
        self._apart = apart
        try:
            with PDFIUM, pypdfium2.PdfDocument(data) as document:
                self._index = _page_index(part, len(document))
                page = pdfium_drawing.artboard(document, self._index)
                width, height = page.get_size()
                fonts = _fonts_left_out(page)
                words = document[0].get_textpage().get_text_range() if name.lower().endswith(".ai") else ""
        except pypdfium2.PdfiumError as error:
            if "password" in str(error).lower():
                raise Fault("picture", msg("it is locked with a password"), msg("save it with no password")) from None
            raise unreadable("PDF") from None
        if _NO_DRAWING.search(words):
            hint = msg("in Illustrator, save it again with Create PDF Compatible File")
            raise Fault("picture", msg("it was saved with no picture that other programs can read"), hint)
        if not min(width, height) > 0:
            raise unreadable("PDF")
        if fonts:
            message = msg("its font '{font}' is not embedded, so words may change or vanish", font=fonts[0][:60])
            raise Fault("picture", message, msg("convert the picture's text to outlines"))
        self.aspect = width / height

    def pixels(self, side: int) -> Pixels:
        size = pixel_size(self.aspect, side)
        rgba = None
        if self._apart:
            program = Path(pdfium_drawing.__file__).read_text(encoding="utf-8")
            rgba = run_apart(
                program, [str(number) for number in (self._index, *size)], self._source(), lambda _: unreadable("PDF")
            )
        if rgba is None:
            try:
                with PDFIUM:
                    rgba = pdfium_drawing.drawn(self._source(), self._index, *size)
            except pypdfium2.PdfiumError:
                raise unreadable("PDF") from None
        return Pixels(size, "RGBA", rgba)


def _fonts_left_out(page: Any) -> list[str]:
    raw, names = pypdfium2.raw, []
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        font, name = raw.FPDFTextObj_GetFont(text), ctypes.create_string_buffer(256)
        if not raw.FPDFFont_GetIsEmbedded(font):
            raw.FPDFFont_GetBaseFontName(font, name, len(name))
            names.append(name.value.decode(errors="replace"))
    return [name for name in names if name and not name.startswith(_STANDARD_FONTS)]


def _page_index(part: str, pages: int) -> int:
    if not part and pages == 1:
        return 0
    if part.isdecimal() and len(part) < 10 and 1 <= int(part) <= pages:
        return int(part) - 1
    hint = msg("put #1 to #{pages} after its name, or save the one page as a file of its own", pages=pages)
    if part:
        raise Fault("picture", msg("it has no page '{page}'", page=part[:20]), hint)
    raise Fault("ask", msg("it has {pages} pages, and only one can print here", pages=pages), hint)
