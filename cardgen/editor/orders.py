"""A form for printing: its controls, the job that it orders, and what that job comes to.

A job's refusals are laid to the controls that caused them.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from cardgen.editor.page_request import Json, PageRequest, WrongEntries
from cardgen.export.request import ExportRequest
from cardgen.impose.grid import fits
from cardgen.jobs.classroom.names import pupil_names
from cardgen.jobs.classroom.plan import ClassRequest
from cardgen.jobs.drawn_game import DrawnGame
from cardgen.jobs.pack import BuildRequest, pack_batch
from cardgen.model.edition import Edition
from cardgen.model.files import Batch
from cardgen.model.game import Game
from cardgen.model.printer import MOST_OFFSET, Printer
from cardgen.model.project import Memory, Project
from cardgen.model.units import PAPERS
from cardgen.runtime.diagnostics import CardgenError, Diagnostic
from cardgen.runtime.messages import joined, msg, msgc
from cardgen.runtime.requests import Names, OptionSpec, Pair, Request
from cardgen.template.scope import theme_names

if TYPE_CHECKING:
    from cardgen.document.pages import Typeset

JOBS = ("packs", "class", "worksheets", "export")
_REQUESTS: dict[str, type[Request]] = {
    "edition": Edition,
    "printer": Printer,
    "packs": BuildRequest,
    "class": ClassRequest,
    "export": ExportRequest,
}
# The two controls of a pair.
_PAIR = ("right", "down")
# The page offers `split` as one more way to print the sides.
_BY_HAND = "hand"
_SHEETS = msgc("unit", "sheets")
# The figures that a job may give: each one's id in the page, its words and its unit.
_FIGURES = {
    "groups": ("groups", msg("Groups"), msgc("unit", "groups")),
    "packs": ("packs", msg("Packs"), msgc("unit", "packs")),
    "sheets": ("card-sheets", msg("{paper} sheets of cards"), _SHEETS),
    "total_sheets": ("all-sheets", msg("Sheets in all"), _SHEETS),
    "masters": ("masters", msg("Masters for the cards"), _SHEETS),
    "puzzle_sheets": ("puzzle-sheets", msg("Different sheets"), _SHEETS),
    "puzzles": ("puzzles", msg("Puzzles"), msgc("unit", "puzzles")),
}


class PrintOrder(NamedTuple):
    """`options` are the job's own. `fonts` came with the pupils' names."""

    job: str
    edition: Edition
    printer: Printer
    options: dict[str, Any]
    fonts: Project | None = None

    def batch(
        self, drawn: DrawnGame, documents: "Mapping[str, Typeset] | None" = None, *, counting: bool = False
    ) -> Batch:
        """`documents` are the game's, already set. Packs that are only for `counting` spare a browser a font."""
        if self.job == "worksheets":
            from cardgen.jobs.worksheet import WorksheetRequest, worksheet_batch

            return worksheet_batch(drawn, self.printer, WorksheetRequest(steps=True, **self.options))
        if self.job == "class":
            from cardgen.jobs.classroom.class_set import ClassSet

            return ClassSet(drawn, self.printer, ClassRequest(**self.options), documents).batch(self.fonts)
        request = BuildRequest(steps=not counting, **self.options)
        return pack_batch(drawn, self.printer, request, documents=documents, captioned=not counting)


def controls(job: str) -> dict[str, OptionSpec]:
    """The options of a job, or of the `edition` or the `printer`, that the page offers."""
    if job in _REQUESTS:
        declared = _REQUESTS[job].OPTIONS
    else:
        from cardgen.jobs.worksheet import WorksheetRequest

        declared = WorksheetRequest.OPTIONS
    return {name: spec for name, spec in declared.items() if spec.label}


def control_json(spec: OptionSpec) -> Json:
    declared = {name: getattr(spec, name) for name in ("name", "label", "section", "least", "only_with")}
    default = None if spec.required else spec.default
    return declared | {"type": _control_type(spec), "default": default, "choices": list(spec.choices.items())}


def _control_type(spec: OptionSpec) -> str:
    if spec.metavar == "FILE" and spec.kind != Names:
        return "file"
    return {bool: "flag", int: "whole", float: "number", str: "text", Names: "names", Pair: "pair"}[spec.kind]


def read_order(asked: PageRequest, game: Game, saved: Printer, job: str = "") -> PrintOrder:
    job = job or asked.choice("job", JOBS[:-1]) or "class"
    asked.choice("theme", theme_names(game))
    asked.choice("lang", game.languages)
    asked.choice("rule", [rule.id for rule in game.rules])
    options = _read_options(asked, controls(job).values())
    if job != "class":
        return PrintOrder(job, asked.edition(), read_printer(asked, saved), options)
    names = options["names"] = options.get("names") or pupil_names(asked.text("names"))
    if not names and "students" not in options:
        _read_entry(asked, ClassRequest.OPTIONS["students"])
    printer = read_printer(asked, saved)
    edition = ClassRequest(**options).edition(asked.edition())
    return PrintOrder(job, edition, printer, options, Memory(asked.files) if asked.files and names else None)


def read_printer(asked: PageRequest, saved: Printer) -> Printer:
    """What the form does not say is as saved. It stops on any entry so far that is wrong."""
    by_hand = asked.text("sides") == _BY_HAND
    declared = [spec for name, spec in controls("printer").items() if not (by_hand and name == "sides")]
    options = _read_options(asked, declared, vars(saved))
    asked.stop_if_wrong()
    if by_hand:
        options |= {"sides": saved.sides if saved.duplex else "long-edge", "split": True}
    elif "sides" in options:
        options["split"] = False
    return replace(saved, **options)


def _read_options(asked: PageRequest, declared: Iterable[OptionSpec], known: Mapping[str, Any] = {}) -> dict[str, Any]:
    """The options that are filled in. `known` has values that need no check, such as the saved paper."""
    options: dict[str, Any] = {}
    for spec in declared:
        name, kind, typed = spec.name, _control_type(spec), asked.text(spec.name).strip()
        if spec.only_with and asked.text(spec.only_with[0]) != spec.only_with[1]:
            continue
        if kind == "file" and name in asked.files:
            options[name] = asked.files[name]
        elif kind == "pair" and any(part in asked.arguments for part in _PAIR):
            options[name] = tuple(asked.length(part, spec.least or 0, spec.most or 0) for part in _PAIR)
        elif kind == "flag" and name in asked.arguments:
            options[name] = None if asked.arguments[name] is None else asked.ticked(name)
        elif kind == "names" and asked.texts(name):
            options[name] = asked.texts(name)
        elif kind in ("whole", "number", "text") and typed:
            options[name] = typed if typed == known.get(name) else _read_entry(asked, spec)
    return options


def _read_entry(asked: PageRequest, spec: OptionSpec) -> object:
    most = spec.limit.most if spec.limit else spec.most
    if spec.kind is int:
        return asked.whole(spec.name, int(spec.least or 0), None if most is None else int(most))
    if spec.kind is float:
        return asked.length(spec.name, spec.least or 0, most or 0)
    return asked.choice(spec.name, spec.choices) if spec.choices else asked.text(spec.name).strip()


@contextmanager
def laid_to_controls(asked: PageRequest, game: Game) -> Iterator[None]:
    """A fault that no control can mend passes on as it is."""
    try:
        yield
    except CardgenError as error:
        wrong = [_laid(found, asked, game) for found in error.diagnostics if found.severity == "error"]
        if not wrong or not all(wrong):
            raise
        raise WrongEntries(**wrong[0]) from None


def _laid(found: Diagnostic, asked: PageRequest, game: Game) -> dict[str, str]:
    """A job refuses an option under that option's name."""
    if found.code == "paper" and (papers := _larger_papers(asked, game)):
        return {"paper": msg("This game does not fit on this paper. It fits on {papers}.", papers=joined(papers))}
    if found.code == "back-offset":
        furthest = max(_PAIR, key=lambda name: abs(asked.length(name, -MOST_OFFSET, MOST_OFFSET)))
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


def batch_json(batch: Batch, title: str) -> Json:
    """Every file's title starts with the game's `title`, which the page has on show already."""
    figures = batch.figures
    shown = []
    # Where each pupil has a pack, there are no groups to tell of.
    has_groups = max(figures.get("groups", [0])) > 1 or any(rule["id"] for rule in figures.get("rules", []))
    hidden = {"masters": not figures.get("duplicator"), "groups": not has_groups}
    for name, (page_id, words, unit) in _FIGURES.items():
        if name in figures and not hidden.get(name):
            amount = len(figures[name]) if name == "groups" else figures[name]
            words = words.given(paper=figures.get("paper"))
            shown.append({"id": page_id, "words": words, "amount": amount, "unit": unit})
    files = [
        {"name": file.name, "words": file.title.removeprefix(f"{title}: "), "how": file.how, "pages": file.pages}
        for file in batch.products
    ]
    return {
        "figures": shown,
        "rules": figures["rules"] if has_groups else [],
        "costs": figures.get("choices", []),
        "notes": batch.cautions,
        "files": files,
        "steps": batch.steps,
    }
