"""The `worksheet` job: puzzle sheets, their answer key, and the referee's table."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from cardgen.build.deck import Deck
from cardgen.build.documents import set_bundled
from cardgen.build.products import Batch, counted, pdf_product
from cardgen.document.look import look_of
from cardgen.games.negaimashite.pack import number_cards
from cardgen.games.puzzles import Difficulty, pick_puzzles, symbol_cards, unsolvable
from cardgen.model.diagnostics import WrongCall
from cardgen.model.files import File
from cardgen.model.frame import Page
from cardgen.model.game import Document
from cardgen.model.limits import WORKSHEETS
from cardgen.model.printer import Printer
from cardgen.model.script import own_language
from cardgen.model.units import PAPERS
from cardgen.text.markup import as_markup

# The same on every paper, so that a seed gives the same sheets and one key serves them all.
PER_SHEET = 6
# On less, the sheets' furigana would be too small to read.
_LEAST_ROOM = 125, 180


@dataclass(frozen=True, kw_only=True)
class WorksheetRequest:
    difficulty: Difficulty = "normal"
    operations: str = "+-*/"
    sheets: int = 1
    seed: int = 1


def worksheet_batch(deck: Deck, printer: Printer, request: WorksheetRequest) -> Batch:
    WORKSHEETS.check(request.sheets)
    _check_paper(printer)
    variables = _variables(deck, request)
    deck.report.stop_on_errors()

    def product(name: str, how: str, *, flows: bool = False) -> File:
        typeset = set_bundled(deck, printer, _document(deck, name, flows=flows), variables)
        deck.report.stop_on_errors()
        return pdf_product(name, typeset.pages, typeset.title, f"{printer.paper_name}, one-sided: {how}", "fronts")

    products = [
        product("puzzles", f"{counted(request.sheets, 'sheet')} of {PER_SHEET} {request.difficulty} puzzles"),
        product("answers", "the key, by sheet number", flows=True),
        product("referee", "the deals that have no solution"),
    ]
    note = f"These are the puzzles of --seed {request.seed}. Another seed gives others."
    return Batch(f"{deck.game.id}/worksheet", products, [note], deck.report.diagnostics, sources=deck.sources)


def referee_pages(deck: Deck, printer: Printer) -> list[Page]:
    document = replace(_document(deck, "referee"), min_paper=PAPERS["b5"])
    return set_bundled(deck, printer, document, _table_variables(deck)).pages


def _document(deck: Deck, name: str, *, flows: bool = False) -> Document:
    language = own_language(deck.materials.language)
    return Document(name, f"worksheet/{name}.{language}.md", margin=12, footer=flows)


def _check_paper(printer: Printer) -> None:
    width, height = (math.ceil(side + 2 * max(printer.margin, 10)) for side in _LEAST_ROOM)
    if min(printer.size) < width or max(printer.size) < height:
        message = f"a worksheet does not fit on {printer.paper_name} paper with a {printer.margin:g} mm margin"
        raise WrongCall("paper", message, f"with this margin it needs --paper {width}x{height}mm or larger")


def _table_variables(deck: Deck) -> dict[str, object]:
    game, materials = deck.game, deck.materials
    look = look_of(materials, 10)
    return {
        "title": as_markup(str(materials.translator.value(game.title, game.places["title"]))),
        "accent": "#{:02x}{:02x}{:02x}".format(*look.accent),
        "tint": "#{:02x}{:02x}{:02x}".format(*look.tint),
        "heading_font": look.heading_font,
        "dead_ends": [{"digits": list(row.digits), "answers": list(row.answers)} for row in unsolvable(game)],
    }


def _variables(deck: Deck, request: WorksheetRequest) -> Mapping[str, object]:
    sheets = pick_puzzles(deck.game, per_sheet=PER_SHEET, **vars(request))
    numbers, symbols = number_cards(deck.game), symbol_cards(deck.game, request.operations)
    return _table_variables(deck) | {
        "difficulty": request.difficulty,
        "seed": request.seed,
        "symbols": list(symbols),
        "signs": " ".join(dict.fromkeys(sign for sign in symbols if sign not in "()")),
        "sheets": [
            [
                {
                    "digits": list(puzzle.digits),
                    "cards": [numbers[digit] for digit in puzzle.digits],
                    "answer": puzzle.answer,
                    "solution": puzzle.printed,
                }
                for puzzle in sheet
            ]
            for sheet in sheets
        ],
    }
