"""The `calibrate` job: one sheet that measures a printer."""

from collections.abc import Sequence
from dataclasses import replace

from cardgen.build.products import Batch, pdf_product
from cardgen.impose.calibration import calibration_pages
from cardgen.impose.calibration_words import LANGUAGES, TITLE
from cardgen.model.diagnostics import WrongCall
from cardgen.model.messages import worded
from cardgen.model.printer import Printer


def calibration_batch(printer: Printer, language: str, fields: Sequence[str] = ()) -> Batch:
    """An empty `language` gives both Japanese and English. The sheet is black on white, so it suits either ink.

    `fields` has the labels of a form's fields for X and for Y, which the sheet then names in place of the command.
    """
    if language and language not in LANGUAGES:
        raise WrongCall("lang", f"the test sheet is not in '{language}'", "use ja or en, or leave --lang out for both")
    languages = [language] if language else list(LANGUAGES)
    notes = []
    if not printer.duplex:
        notes.append(f"--sides {printer.sides} uses no back offset, so the sheet tests a flip on the long edge.")
        printer = replace(printer, sides="long-edge")
    if any(printer.back_offset):
        offset = "{:g},{:g}".format(*printer.back_offset)
        notes.append(f"The sheet has the back offset {offset} applied. Add what you read to it: 0 and 0 means right.")
    edge = printer.sides.replace("-", " ")
    how = f"page 1, then turn it over on the {edge} for page 2" if printer.split else f"two-sided, flip on the {edge}"
    product = pdf_product(
        "calibrate",
        calibration_pages(printer, languages, fields),
        " / ".join(worded(TITLE, code) for code in languages),
        f"1 {printer.paper_name} sheet, {how}",
        "fronts" if printer.split else printer.sides,
    )
    return Batch("calibrate", [product], notes)
