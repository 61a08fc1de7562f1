"""Pages as a file."""

from collections.abc import Sequence

from cardgen.export.pdf import write_pdf
from cardgen.model.files import Batch, File
from cardgen.model.frame import Page

__all__ = ["Batch", "counted", "pdf_product"]


def pdf_product(name: str, pages: Sequence[Page], title: str, how: str, sides: str = "") -> File:
    return File(f"{name}.pdf", write_pdf(pages, title, sides), len(pages), how)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
