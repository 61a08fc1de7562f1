"""The print form, read as an order. The engine's refusals are laid to the controls that caused them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, cast

from cardgen.editor.page_request import PageRequest, WrongEntries
from cardgen.impose.grid import fits
from cardgen.jobs.classroom.names import pupil_names
from cardgen.jobs.classroom.request import SMALLEST_SCALE, ClassRequest
from cardgen.model.edition import Edition
from cardgen.model.game import Game
from cardgen.model.printer import MOST_MARGIN, MOST_OFFSET, SIDES, Printer
from cardgen.model.units import PAPERS
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Diagnostic
from cardgen.runtime.messages import joined, msg
from cardgen.template.scope import theme_names

if TYPE_CHECKING:
    from cardgen.jobs.worksheet import WorksheetRequest

_MOST_COPIES = 500
_BY_HAND = "hand"
# The control for each code that a job refuses a request with.
_CONTROLS = {
    "students": "students",
    "names": "names",
    "group-size": "group_size",
    "subset": "subset",
    "scale": "scale",
    "paper": "paper",
    "margin": "margin",
    "rule": "rule",
    "operations": "operations",
    "difficulty": "difficulty",
    "sheets": "sheets",
    "dpi": "dpi",
    "bleed": "bleed",
    "corners": "corners",
    "option": "corners",
    "base-url": "base_url",
}


@dataclass(frozen=True)
class PrintOrder:
    """For a class, or for worksheets, or else for `copies` plain packs."""

    edition: Edition
    printer: Printer
    for_class: ClassRequest | None = None
    worksheets: "WorksheetRequest | None" = None
    copies: int = 1
    save_paper: bool = False


def read_order(asked: PageRequest, game: Game, saved: Printer) -> PrintOrder:
    asked.choice("theme", theme_names(game))
    asked.choice("lang", game.languages)
    edition, job = asked.edition(), asked.text("job")
    if job == "worksheets":
        worksheets = _worksheets(asked)
        return PrintOrder(edition, read_printer(asked, saved), worksheets=worksheets)
    if job == "packs":
        copies = asked.whole("copies", 1, _MOST_COPIES)
        return PrintOrder(edition, read_printer(asked, saved), copies=copies, save_paper=asked.ticked("save_paper"))
    entries = _class_entries(asked, game)
    printer = read_printer(asked, saved)
    request = ClassRequest(**entries)
    return PrintOrder(request.edition(edition), printer, request)


def read_printer(asked: PageRequest, saved: Printer) -> Printer:
    """It stops on any entry so far that is wrong."""
    paper = asked.choice("paper", [*PAPERS, saved.paper]) or saved.paper
    sides = asked.choice("sides", [*SIDES, _BY_HAND]) or saved.sides
    margin = asked.length("margin", 0, MOST_MARGIN) if asked.text("margin") else saved.margin
    offset = asked.length("right", -MOST_OFFSET, MOST_OFFSET), asked.length("down", -MOST_OFFSET, MOST_OFFSET)
    asked.stop_if_wrong()
    printer = replace(saved, paper=paper, margin=margin, back_offset=offset, gaps=asked.ticked("gaps"))
    if sides == _BY_HAND:
        return replace(printer, sides=saved.sides if saved.duplex else SIDES[0], split=True)
    return replace(printer, sides=sides, split=False)


def _class_entries(asked: PageRequest, game: Game) -> dict[str, Any]:
    names = pupil_names(asked.text("names"))
    entries: dict[str, Any] = {name: asked.ticked(name) for name in ("save_paper", "rule_cards", "boxes", "duplicator")}
    entries["names"] = names
    entries["rule"] = asked.choice("rule", [rule.id for rule in game.rules])
    entries["subset"] = asked.text("subset") or None
    if not names:
        entries["students"] = asked.whole("students", 1, limits.STUDENTS.most)
    if asked.text("group_size"):
        entries["group_size"] = asked.whole("group_size", 1, limits.PLAYERS.most)
    if asked.text("scale"):
        entries["scale"] = asked.whole("scale", SMALLEST_SCALE, 100)
    return entries


def _worksheets(asked: PageRequest) -> "WorksheetRequest":
    from cardgen.games.puzzles import DIFFICULTIES
    from cardgen.jobs.worksheet import WorksheetRequest

    return WorksheetRequest(
        difficulty=cast(Any, asked.choice("difficulty", DIFFICULTIES) or "normal"),
        operations=asked.text("operations") or WorksheetRequest.operations,
        sheets=asked.whole("sheets", 1, limits.WORKSHEETS.most),
        seed=asked.whole("seed", 0, 999_999_999),
    )


@contextmanager
def laid_to_controls(asked: PageRequest, game: Game) -> Iterator[None]:
    """A fault that no control can mend passes on as it is."""
    try:
        yield
    except CardgenError as error:
        errors = [found for found in error.diagnostics if found.severity == "error"]
        wrong = [_laid(found, asked, game) for found in errors]
        if not wrong or not all(wrong):
            raise
        raise WrongEntries(**wrong[0]) from None


def _laid(found: Diagnostic, asked: PageRequest, game: Game) -> dict[str, str]:
    if found.code == "paper" and (papers := _larger_papers(asked, game)):
        return {"paper": msg("This game does not fit on this paper. It fits on {papers}.", papers=joined(papers))}
    if found.code == "back-offset":
        right, down = (abs(asked.length(name, -MOST_OFFSET, MOST_OFFSET)) for name in ("right", "down"))
        words = msg("This moves the backs off the paper. Type a smaller number, or leave gaps between the cards.")
        return {"right" if right >= down else "down": words}
    control = _CONTROLS.get(found.code)
    if found.code == "limit" and not found.file:
        control = next((name for name in ("students", "copies", "sheets", "dpi") if name in asked.arguments), None)
    if control in asked.arguments and (not found.file or found.code == "paper"):
        return {str(control): msg("{problem}. To mend it: {hint}.", problem=found.message, hint=found.hint)}
    return {}


def _larger_papers(asked: PageRequest, game: Game) -> list[str]:
    """Those that hold every piece, where the chosen one does not."""
    pieces = [deck for deck in game.decks if deck.shape not in ("board", "box")]
    printer = Printer(sides="fold" if asked.text("sides") == "fold" else SIDES[0], gaps=asked.ticked("gaps"))
    papers = [name for name in PAPERS if all(fits(deck.size, printer, deck.shape, paper=name) for deck in pieces)]
    return [] if (asked.text("paper") or printer.paper) in papers else [name.capitalize() for name in papers]
