"""The public Python interface. Everything in `__all__` keeps working in later versions; nothing else is promised."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from cardgen.build.cards import check_extent
from cardgen.build.deck import draw_deck
from cardgen.build.pack import pack_batch
from cardgen.build.products import OutputFile, Result
from cardgen.check.counts import Need
from cardgen.disk.delivery import deliver, read_manifest
from cardgen.load.game import load_game, read_game
from cardgen.model.diagnostics import CardgenError, Diagnostic, WrongCall
from cardgen.model.edition import Edition
from cardgen.model.game import Game
from cardgen.model.printer import Printer

__all__ = [
    "CardgenError",
    "Diagnostic",
    "Edition",
    "Game",
    "Need",
    "OutputFile",
    "Printer",
    "Result",
    "Validation",
    "build",
    "export",
    "load",
    "validate",
]


@dataclass(frozen=True)
class Validation:
    """Every error and warning, and each rule's cards needed against cards held."""

    diagnostics: tuple[Diagnostic, ...]
    needs: tuple[Need, ...]

    @property
    def ok(self) -> bool:
        return all(found.severity != "error" for found in self.diagnostics)


def load(game: str | Path) -> Game:
    """Read a bundled game by its id, or a game's folder."""
    return load_game(game)


def validate(game: Game | str | Path, *, edition: Edition | None = None, printer: Printer | None = None) -> Validation:
    """Make every check that `build` makes, and write nothing. Faults in the game are returned, not raised."""
    needs: tuple[Need, ...] = ()
    try:
        deck = draw_deck(_opened(game), edition or Edition())
        needs = deck.needs
        return Validation(tuple(pack_batch(deck, printer or Printer()).warnings), needs)
    except WrongCall:
        raise
    except CardgenError as error:
        return Validation(error.diagnostics, needs)


def build(
    game: Game | str | Path,
    out: str | Path = "output",
    *,
    edition: Edition | None = None,
    printer: Printer | None = None,
    copies: int = 1,
    save_paper: bool = False,
    only: Sequence[str] = (),
    changed: bool = False,
) -> Result:
    """Write the card sheets and documents into `out/<id>/`."""
    if not isinstance(copies, int) or copies < 1:
        raise WrongCall("copies", f"cannot print {copies!r} copies", "ask for a whole number, 1 or more")
    game, printer = _opened(game), printer or Printer()
    if not only and not changed:
        check_extent(game, printer, copies)
    deck = draw_deck(game, edition or Edition())
    batch = pack_batch(
        deck,
        printer,
        copies=copies,
        save_paper=save_paper,
        only=[only] if isinstance(only, str) else list(map(str, only)),
        changed=changed,
        record=read_manifest(Path(out, deck.game.id)),
    )
    return deliver(batch, Path(out))


def export(
    game: Game | str | Path,
    to: str,
    out: str | Path = "output",
    *,
    edition: Edition | None = None,
    dpi: int | None = None,
    bleed: float | None = None,
    corners: float | None = None,
    base_url: str | None = None,
) -> Result:
    """Write files for `to` (png, mpc, tgc, press, tts or udonarium) into `out/<id>/<to>/`.

    `dpi`, `bleed` and `corners` (both in mm) are for png alone, and `base_url` is for tts.
    """
    from cardgen.build.exports import export_batch
    from cardgen.export.request import Request

    request = Request(to, dpi, bleed, corners, base_url)
    deck = draw_deck(_opened(game), edition or Edition())
    return deliver(export_batch(deck, request, Path(out)), Path(out))


def _opened(game: Game | str | Path) -> Game:
    return game if isinstance(game, Game) else read_game(game)
