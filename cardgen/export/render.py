"""Pixels, always rendered from a PDF so that no picture can differ from the print."""

from collections.abc import Iterable, Iterator
from contextvars import Context
from dataclasses import replace

import pypdfium2

from cardgen.export.pdf import write_pdf
from cardgen.model.frame import Frame, Page, Picture, Raster, placed
from cardgen.model.geometry import move
from cardgen.model.units import Box, Size
from cardgen.picture.pdfium_drawing import PDFIUM
from cardgen.picture.pixels import Pixels, merged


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


def unpacked(raster: Raster) -> Pixels:
    """Its colours, without its transparency. PDFium reads them back, since a browser cannot at once."""
    # PDFium would turn inks into RGB, so it gets each as a grey pixel. `pack` never filters along a row.
    is_cmyk = raster.channels == 4
    if is_cmyk:
        raster = replace(raster, width=4 * raster.width, channels=1)
    page = Page(Frame(Size(10, 10), [Picture(replace(raster, alpha=None), Box(0, 0, 10, 10))]))
    # An empty context has no listener, so the writer's progress does not interrupt the job's.
    with PDFIUM, pypdfium2.PdfDocument(Context().run(write_pdf, [page])) as document:
        (image,) = document[0].get_objects()
        bitmap = image.get_bitmap()
        data, stride, step = bytes(bitmap.buffer), bitmap.stride, bitmap.n_channels
    data = b"".join(data[start : start + step * raster.width] for start in range(0, len(data), stride))
    size = raster.width, raster.height
    if is_cmyk:
        return Pixels((raster.width // 4, raster.height), "CMYK", data)
    return merged(size, [data[band::step] for band in reversed(range(raster.channels))])
