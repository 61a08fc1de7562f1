"""A PDF's page as RGBA. This file also runs as a program by itself, so it imports nothing of cardgen's."""

import sys
import threading
from typing import Any

import pypdfium2

# PDFium is not thread-safe.
PDFIUM = threading.RLock()


def artboard(document: Any, index: int) -> Any:
    """The page with its bleed, and without any printer's marks."""
    page = document[index]
    if bleed := page.get_bleedbox(fallback_ok=False):
        page.set_cropbox(*bleed)
        page.close()
        page = document[index]
    return page


def drawn(data: bytes, index: int, width: int, height: int) -> bytes:
    with pypdfium2.PdfDocument(data) as document:
        raw = pypdfium2.raw
        bitmap = pypdfium2.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGRA)
        page = artboard(document, index)
        raw.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, raw.FPDF_REVERSE_BYTE_ORDER | raw.FPDF_PRINTING)
        return bytes(bitmap.buffer)


if __name__ == "__main__":
    sys.stdout.buffer.write(drawn(sys.stdin.buffer.read(), *map(int, sys.argv[-3:])))
