"""Sheets that are laid out, and the PDFs that they make."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cardgen.impose.pieces import PrintSheet
from cardgen.jobs.products import EDGES, on_sheets, pdf_product
from cardgen.model.files import File
from cardgen.model.frame import Frame, Page
from cardgen.model.printer import Printer
from cardgen.runtime.messages import msg, msgn, worded


class Section(NamedTuple):
    """The sheets of one deck. `printer` is as used: with no backs to print, it is one-sided."""

    name: str
    sheets: list[PrintSheet]
    printer: Printer
    shape: str = "card"

    def files(self) -> dict[str, list[Page]]:
        if self.printer.split and self.printer.duplex:
            fronts = [sheet.front for sheet in self.sheets]
            backs = [sheet.back for sheet in self.sheets if sheet.back]
            return {f"{self.name}-fronts": fronts, f"{self.name}-backs": backs}
        return {self.name: [page for sheet in self.sheets for page in sheet if page]}

    def products(self, title: str, language: str) -> list[File]:
        printer, files = self.printer, self.files()
        if len(files) == 1:
            how = on_sheets(len(self.sheets), printer, _how(printer))
            return [pdf_product(self.name, files[self.name], title, how, printer.sides, language)]
        first = on_sheets(len(self.sheets), printer, msg("one-sided, first"))
        then = msg("the same sheets in the same order, turned over on the {edge}", edge=EDGES[printer.sides])
        sides = msg("{title} (fronts)", title=title), msg("{title} (backs)", title=title)
        return [
            pdf_product(name, files[name], worded(own_title, language), how, "fronts", language)
            for name, own_title, how in zip(files, sides, (first, then), strict=True)
        ]


def _how(printer: Printer) -> str:
    if printer.duplex:
        return msg("two-sided, flip on the {edge}", edge=EDGES[printer.sides])
    if printer.sides == "fold":
        return msg("one-sided; fold, glue, then cut")
    return msg("one-sided")


@dataclass(frozen=True)
class PrintRun:
    """A section for each deck that has cards to print. `loose_sides` counts backs printed as cards."""

    sections: Sequence[Section]
    loose_sides: int
    cuts: int
    scale: float

    @property
    def sheets(self) -> list[PrintSheet]:
        return [sheet for section in self.sections for sheet in section.sheets]

    @property
    def first_sheet(self) -> list[Frame]:
        return [page.frame for page in self.sections[0].sheets[0] if page]

    @property
    def printer(self) -> Printer:
        """One-sided only if every section is."""
        printers = [section.printer for section in self.sections]
        return next((printer for printer in printers if printer.sides != "fronts"), printers[0])

    def files(self) -> dict[str, list[Page]]:
        return {name: pages for section in self.sections for name, pages in section.files().items()}

    def as_one(self, name: str) -> Section:
        """All the sheets in one file. A blank back keeps each later back behind its own front."""
        printer, sheets = self.printer, self.sheets
        if printer.duplex:
            sheets = [PrintSheet(front, back or Page(Frame(front.frame.size))) for front, back in sheets]
        return Section(name, sheets, printer)

    @property
    def notes(self) -> list[str]:
        if not self.loose_sides:
            return []
        cards = msgn("{n} two-sided card", "{n} two-sided cards", self.loose_sides)
        note = msg(
            "{cards}: the other side is printed too, as a card of its own."
            " Glue those with the same letter at the foot back to back, or sleeve them together."
        )
        return [note.given(cards=cards)]
