"""Pixels, always rendered from a PDF so that no picture can differ from the print."""

from collections.abc import Iterable, Iterator

import pypdfium2

from cardgen.export.pdf import write_pdf
from cardgen.model.frame import Frame, Page, placed
from cardgen.model.geometry import move
from cardgen.picture.pdf_page import PDFIUM
from cardgen.picture.pixels import Pixels


def render_pages(pdf: bytes, dpi: float, numbers: Iterable[int] | None = None) -> Iterator[Pixels]:
    """RGB pictures of the pages, counted from 0."""
    with PDFIUM:
        document = pypdfium2.PdfDocument(pdf)
        count = len(document)
    try:
        for number in range(count) if numbers is None else numbers:
            with PDFIUM:
                page = document[number]
                # PDFium rounds sizes up, which would add a pixel to an exact fit.
                bitmap = page.render(scale=dpi / 72 * (1 - 1e-5), rev_byteorder=True)
                pixels = Pixels((bitmap.width, bitmap.height), bitmap.mode, bytes(bitmap.buffer))
                bitmap.close()
                page.close()
            yield pixels
    finally:
        with PDFIUM:
            document.close()


def render_faces(faces: Iterable[Frame], dpi: float, bleed: float = 0) -> Iterator[Pixels]:
    pages = [
        Page(Frame(face.box.grown(bleed).size, [placed(face, move(bleed, bleed), face.box.grown(bleed))]))
        for face in faces
    ]
    return render_pages(write_pdf(pages), dpi) if pages else iter(())
