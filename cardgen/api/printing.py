"""Checking a game, and printing it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from cardgen.api.finishing import Out, finish
from cardgen.api.opening import Source, opened
from cardgen.build.cards import check_extent
from cardgen.build.deck import draw_deck
from cardgen.build.pack import pack_batch
from cardgen.check.counts import Need
from cardgen.model.arguments import check_range, checked
from cardgen.model.diagnostics import CardgenError, Diagnostic, WrongCall
from cardgen.model.edition import Edition
from cardgen.model.printer import Printer
from cardgen.model.results import Result

Names = str | Iterable[str | int] | None


@dataclass(frozen=True)
class Validation:
    """Every error and warning, and each rule's cards needed against cards held."""

    diagnostics: tuple[Diagnostic, ...]
    needs: tuple[Need, ...]
    notes: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return all(found.severity != "error" for found in self.diagnostics)


@checked
def validate(
    game: Source, *, edition: Edition | None = None, printer: Printer | None = None, strict: bool = False
) -> Validation:
    """Make every check that `build` makes, and write nothing. Faults in the game are returned, not raised."""
    needs: tuple[Need, ...] = ()
    try:
        deck = draw_deck(opened(game), edition or Edition())
        needs = deck.needs
        result = finish(pack_batch(deck, printer or Printer()), None, strict=strict)
    except WrongCall:
        raise
    except CardgenError as error:
        return Validation(error.diagnostics, needs)
    return Validation(result.warnings, needs)


@checked
def build(
    game: Source,
    out: Out = "output",
    *,
    edition: Edition | None = None,
    printer: Printer | None = None,
    copies: int = 1,
    save_paper: bool = False,
    only: Names = (),
    changed: bool = False,
    strict: bool = False,
) -> Result:
    """Make the card sheets and documents, in `out/<id>/`."""
    check_range("copies", copies, 1)
    game, printer = opened(game), printer or Printer()
    if not only and not changed:
        check_extent(game, printer, copies)
    deck = draw_deck(game, edition or Edition())
    record = {}
    if out is not None:
        from cardgen.disk.delivery import read_manifest

        record = read_manifest(Path(out, game.id))
    batch = pack_batch(
        deck, printer, copies=copies, save_paper=save_paper, only=listed(only), changed=changed, record=record
    )
    return finish(batch, out, strict=strict)


def listed(names: Names) -> list[str]:
    if isinstance(names, str):
        return [names]
    return [str(name) for name in names or ()]
