"""Options that several jobs take."""

from collections.abc import Iterable

from cardgen.runtime.messages import msg
from cardgen.runtime.requests import Names, Request, option, request


@request
class Strictness(Request):
    strict: bool = option(default=False, help=msg("Fail on a warning, as on an error."))


@request
class SomeCards(Strictness):
    only: Names = option(
        default=(),
        accepts=str | Iterable[str | int] | None,
        metavar="ID,…",
        help=msg("Just these cards, tags or decks. ID:1 prints one copy."),
    )


@request
class Packs(SomeCards):
    save_paper: bool = option(
        default=False,
        label=msg("Save paper: let packs share sheets"),
        section="printer",
        help=msg("Fill every sheet, so that packs share sheets."),
    )


@request
class WithSteps(Request):
    steps: bool = option(default=False, help=msg("Add how-to-print.pdf, for whoever prints the files."))
