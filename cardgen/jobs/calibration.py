"""The `calibrate` job: one sheet that measures a printer."""

from collections.abc import Sequence
from dataclasses import replace

from cardgen.impose.calibration import TITLE, calibration_pages
from cardgen.jobs.cards import EDGES, on_sheets, pdf_product
from cardgen.model.files import Batch
from cardgen.model.printer import Printer
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import msg, worded
from cardgen.runtime.options import Option

_LANGUAGES = ("ja", "en")


def calibration_batch(printer: Printer, language: str, fields: Sequence[str] = ()) -> Batch:
    """An empty `language` gives both Japanese and English. The sheet is black on white, so it suits either ink.

    `fields` has the labels of a form's fields for X and for Y, which the sheet then names in place of the command.
    """
    if language and language not in _LANGUAGES:
        hint = msg("use ja or en, or leave {option} out for both", option=Option("lang"))
        raise WrongCall("lang", msg("the test sheet is not in '{language}'", language=language), hint)
    languages = [language] if language else list(_LANGUAGES)
    notes: list[str] = []
    if not printer.duplex:
        note = msg("{sides} uses no back offset, so the sheet tests a flip on the long edge.")
        notes.append(note.given(sides=Option("sides", printer.sides)))
        printer = replace(printer, sides="long-edge")
    if any(printer.back_offset):
        offset = "{:g},{:g}".format(*printer.back_offset)
        note = msg("The sheet has the back offset {offset} applied. Add what you read to it: 0 and 0 means right.")
        notes.append(note.given(offset=offset))
    how = msg("two-sided, flip on the {edge}")
    if printer.split:
        how = msg("page 1, then turn it over on the {edge} for page 2")
    product = pdf_product(
        "calibrate",
        calibration_pages(printer, languages, fields),
        " / ".join(worded(TITLE, code) for code in languages),
        on_sheets(1, printer, how.given(edge=EDGES[printer.sides])),
        "fronts" if printer.split else printer.sides,
        languages[0],
    )
    return Batch("calibrate", [product], notes)
