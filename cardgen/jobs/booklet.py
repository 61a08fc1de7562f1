"""A game's rulebooks as booklets, to print at home and fold."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from cardgen.impose.booklet import booklet_sheets, for_half_sheets
from cardgen.jobs.cards import file_title
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.jobs.products import EDGES, on_sheets, pdf_product
from cardgen.model.files import File
from cardgen.model.printer import Printer
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.ledger import note
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset


def booklet_files(drawn: DrawnGame, printer: Printer, documents: "Mapping[str, Typeset]") -> list[File]:
    """For each document of several pages that players read."""
    from cardgen.document.pages import typeset

    half = for_half_sheets(printer)
    edge = printer.sides if printer.duplex else "long-edge"
    files = []
    for document in drawn.game.documents:
        if document.teacher or document.id not in documents or len(documents[document.id].pages) < 2:
            continue
        pages = typeset(drawn.materials, document, half)
        with drawn.recording():
            # Half a sheet was asked for, so a page or figure that is reduced to fit it is no news.
            note(found for found in pages.diagnostics if found.code != "reduced")
        drawn.report.stop_on_errors()
        sheets = booklet_sheets(pages.pages, printer)
        steps = msg("two-sided, flip on the {edge}; then fold them together", edge=EDGES[edge])
        title: str = pages.title or file_title(drawn, document.id)
        how = on_sheets(len(sheets) // 2, printer, steps)
        files.append(pdf_product(f"booklets/{document.id}", sheets, title, how, edge, drawn.materials.language))
    if not files:
        hint = msg("leave out {option}", option=Option("booklet", True))
        raise WrongCall("option", msg("the game has no document of several pages to fold"), hint)
    return files
