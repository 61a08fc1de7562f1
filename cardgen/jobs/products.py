"""Pages as a file."""

from collections.abc import Sequence
from functools import partial

from cardgen.export.pdf import pdf_parts
from cardgen.model.files import File
from cardgen.model.frame import Page
from cardgen.model.printer import Printer
from cardgen.runtime.messages import msg, msgn

EDGES = {"long-edge": msg("long edge"), "short-edge": msg("short edge")}


def pdf_product(name: str, pages: Sequence[Page], title: str, how: str, sides: str = "", language: str = "") -> File:
    return File(f"{name}.pdf", partial(pdf_parts, pages, title, sides, language), len(pages), how, title)


def on_sheets(sheets: int, printer: Printer, how: str) -> str:
    """How to print a file, after the paper that it takes."""
    return msgn("{n} {paper} sheet, {how}", "{n} {paper} sheets, {how}", sheets, paper=printer.paper_name, how=how)
