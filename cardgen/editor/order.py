"""A form, read as the arguments of a job. The job's refusals are laid to the controls that caused them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from cardgen.editor.forms import JOBS, PAIR, controls, read_entry, read_options
from cardgen.editor.page_request import PageRequest, WrongEntries
from cardgen.impose.grid import fits
from cardgen.jobs.classroom.names import pupil_names
from cardgen.jobs.classroom.request import ClassRequest
from cardgen.model.edition import Edition
from cardgen.model.game import Game
from cardgen.model.printer import MOST_OFFSET, Printer
from cardgen.model.project import Memory, Project
from cardgen.model.units import PAPERS
from cardgen.runtime.diagnostics import CardgenError, Diagnostic
from cardgen.runtime.messages import joined, msg
from cardgen.template.scope import theme_names

# The page offers `split` as one more way to print the sides.
_BY_HAND = "hand"


class PrintOrder(NamedTuple):
    """`job` is one of `JOBS`, and `options` are its own."""

    job: str
    edition: Edition
    printer: Printer
    options: dict[str, Any]
    # The fonts that came with the pupils' names.
    fonts: Project | None = None


def order_edition(order: PrintOrder) -> Edition:
    return ClassRequest(**order.options).edition(order.edition) if order.job == "class" else order.edition


def read_order(asked: PageRequest, game: Game, saved: Printer, job: str = "") -> PrintOrder:
    job = job or asked.choice("job", JOBS) or "class"
    asked.choice("theme", theme_names(game))
    asked.choice("lang", game.languages)
    asked.choice("rule", [rule.id for rule in game.rules])
    declared = controls(job)
    options = read_options(asked, declared.values())
    if "names" in declared and "names" not in options:
        options["names"] = pupil_names(asked.text("names"))
    if "students" in declared and not options["names"] and "students" not in options:
        read_entry(asked, declared["students"])
    fonts = Memory(asked.files) if asked.files and options.get("names") else None
    return PrintOrder(job, asked.edition(), read_printer(asked, saved), options, fonts)


def read_printer(asked: PageRequest, saved: Printer) -> Printer:
    """What the form does not say is as saved. It stops on any entry so far that is wrong."""
    by_hand = asked.text("sides") == _BY_HAND
    declared = [spec for name, spec in controls("printer").items() if not (by_hand and name == "sides")]
    options = read_options(asked, declared, vars(saved))
    asked.stop_if_wrong()
    if by_hand:
        options |= {"sides": saved.sides if saved.duplex else "long-edge", "split": True}
    elif "sides" in options:
        options["split"] = False
    return replace(saved, **options)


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
    """A job refuses an option under that option's name."""
    if found.code == "paper" and (papers := _larger_papers(asked, game)):
        return {"paper": msg("This game does not fit on this paper. It fits on {papers}.", papers=joined(papers))}
    if found.code == "back-offset":
        furthest = max(PAIR, key=lambda name: abs(asked.length(name, -MOST_OFFSET, MOST_OFFSET)))
        words = msg("This moves the backs off the paper. Type a smaller number, or leave gaps between the cards.")
        return {furthest: words}
    control = found.code.replace("-", "_")
    if found.code == "limit":
        control = next((name for name in ("students", "copies", "sheets", "dpi") if asked.text(name)), "")
    if control in asked.arguments and (not found.file or found.code == "paper"):
        return {control: msg("{problem}. To mend it: {hint}.", problem=found.message, hint=found.hint)}
    return {}


def _larger_papers(asked: PageRequest, game: Game) -> list[str]:
    """Those that hold every piece, where the chosen one does not."""
    pieces = [deck for deck in game.decks if deck.shape not in ("board", "box")]
    printer = Printer(sides="fold" if asked.text("sides") == "fold" else "long-edge", gaps=asked.ticked("gaps"))
    papers = [name for name in PAPERS if all(fits(deck.size, printer, deck.shape, paper=name) for deck in pieces)]
    return [] if (asked.text("paper") or printer.paper) in papers else [name.capitalize() for name in papers]
