"""The `worksheet` job: puzzle sheets, their answer key, and the referee's table."""

import math

from cardgen.document.look import look_of
from cardgen.games.puzzles import LEVELS, PER_SHEET, number_cards, pick_puzzles, referee_table
from cardgen.jobs.cards import file_title, pdf_product
from cardgen.jobs.documents import markup_of, set_bundled
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.jobs.steps import plain_steps, with_steps
from cardgen.model.colours import as_hex
from cardgen.model.files import Batch, File
from cardgen.model.frame import Page
from cardgen.model.game import Document
from cardgen.model.printer import Printer
from cardgen.model.units import PAPERS
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.limits import WORKSHEETS
from cardgen.runtime.messages import msg, msgc, msgn
from cardgen.runtime.options import Option
from cardgen.runtime.requests import Strictness, WithSteps, option, request
from cardgen.runtime.script import own_language

# On less, the sheets' furigana would be too small to read.
_LEAST_ROOM = 125, 180


@request
class WorksheetRequest(Strictness, WithSteps):
    difficulty: str = option(
        default="normal",
        choices={"easy": msgc("puzzles", "Easy"), "normal": msgc("puzzles", "Normal"), "hard": msgc("puzzles", "Hard")},
        label=msg("Difficulty"),
        section="what",
        help=msg("How hard the puzzles are."),
    )
    operations: str | None = option(
        default=None,
        metavar="SIGNS",
        label=msg("Signs"),
        section="what",
        help=msg('Those allowed, such as "+-". Without it, all four, or + and − for school years 1 and 2.'),
    )
    sheets: int = option(
        default=1,
        least=1,
        limit=WORKSHEETS,
        label=msg("Different sheets"),
        section="what",
        help=msg("Different sheets."),
    )
    seed: int = option(
        default=1, least=0, most=999_999_999, label=msg("Puzzle set"), section="what", help=msg("Picks the puzzles.")
    )


def worksheet_batch(drawn: DrawnGame, printer: Printer, request: WorksheetRequest) -> Batch:
    _check_paper(printer)
    operations = request.operations
    if operations is None:
        operations = "+-" if drawn.materials.edition.grade in (1, 2) else "+-*/"
    variables = _table_variables(drawn, operations) | _sheet_variables(drawn, request, operations)
    drawn.report.stop_on_errors()
    first_pages = []

    def product(name: str, title: str, how: str, *, flows: bool = False) -> File:
        typeset = set_bundled(drawn, printer, _document(drawn, name, flows=flows), variables)
        drawn.report.stop_on_errors()
        first_pages.append(typeset.pages[0].frame)
        how = msg("{paper}, one-sided: {what}", paper=printer.paper_name, what=how)
        return pdf_product(name, typeset.pages, file_title(drawn, title), how, "fronts", drawn.materials.language)

    puzzles = msgn("{n} sheet of {each} {level} puzzles", "{n} sheets of {each} {level} puzzles", request.sheets)
    products = [
        product("puzzles", msg("Puzzles"), puzzles.given(each=PER_SHEET, level=LEVELS[request.difficulty])),
        product("answers", msg("Answer key"), msg("the key, by sheet number"), flows=True),
        product("referee", msg("Referee's table"), msg("the deals that have no solution")),
    ]
    note = msg("These are the puzzles of {seed}. Another seed gives others.", seed=Option("seed", request.seed))
    batch = Batch(
        f"{drawn.game.id}/worksheet",
        products,
        [*drawn.game.notes, note],
        drawn.report.diagnostics,
        sources=drawn.sources,
        figures={"puzzle_sheets": request.sheets, "puzzles": request.sheets * PER_SHEET},
        steps=plain_steps(printer),
        first_sheet=first_pages[:1],
    )
    return with_steps(batch, drawn, printer) if request.steps else batch


def referee_pages(drawn: DrawnGame, printer: Printer) -> list[Page]:
    document = _document(drawn, "referee")._replace(min_paper=PAPERS["b5"])
    return set_bundled(drawn, printer, document, _table_variables(drawn, None)).pages


def _document(drawn: DrawnGame, name: str, *, flows: bool = False) -> Document:
    language = own_language(drawn.materials.language)
    return Document(name, f"worksheet/{name}.{language}.md", margin=12, footer=flows)


def _check_paper(printer: Printer) -> None:
    width, height = (math.ceil(side + 2 * max(printer.margin, 10)) for side in _LEAST_ROOM)
    if min(printer.size) < width or max(printer.size) < height:
        message = msg("a worksheet does not fit on {paper} paper with a {margin:g} mm margin")
        hint = msg("with this margin it needs {paper} or larger", paper=Option("paper", f"{width}x{height}mm"))
        raise WrongCall("paper", message.given(paper=printer.paper_name, margin=printer.margin), hint)


def _table_variables(drawn: DrawnGame, operations: str | None) -> dict[str, object]:
    look = look_of(drawn.materials, 10)
    return {
        "title": markup_of(drawn, drawn.game.title),
        "accent": as_hex(look.accent),
        "tint": as_hex(look.tint),
        "heading_font": look.heading_font,
        **referee_table(drawn.game, operations),
    }


def _sheet_variables(drawn: DrawnGame, request: WorksheetRequest, operations: str) -> dict[str, object]:
    cards = number_cards(drawn.game)
    sheets = []
    for sheet in pick_puzzles(drawn.game, request.difficulty, operations, request.sheets, request.seed):
        puzzles = []
        for one in sheet:
            shown = [cards[digit] for digit in one.digits]
            puzzles.append({"digits": list(one.digits), "cards": shown, "answer": one.answer, "solution": one.printed})
        sheets.append(puzzles)
    return {"difficulty": request.difficulty, "seed": request.seed, "sheets": sheets}
