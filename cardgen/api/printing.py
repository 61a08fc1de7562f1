"""Checking a game, and printing it."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from cardgen.api.finishing import Out, finish
from cardgen.api.opening import Source, opened
from cardgen.check.counts import Need
from cardgen.jobs.cards import check_extent
from cardgen.jobs.drawn_game import draw_game
from cardgen.jobs.pack import BuildRequest, pack_batch
from cardgen.jobs.reprints import LastBuild
from cardgen.kits.choices import KitChoices
from cardgen.model.edition import Edition
from cardgen.model.files import MANIFEST
from cardgen.model.printer import Printer
from cardgen.model.results import Result
from cardgen.model.shared_options import Strictness
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.runtime.requests import takes


@dataclass(frozen=True)
class Validation:
    """Every error and warning, and each rule's cards needed against cards held."""

    diagnostics: tuple[Diagnostic, ...]
    needs: tuple[Need, ...]
    notes: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return all(found.severity != "error" for found in self.diagnostics)


@takes(Strictness, KitChoices)
def validate(
    game: Source, *, edition: Edition | None = None, printer: Printer | None = None, **options: Any
) -> Validation:
    """Make every check that `build` makes, and write nothing. Faults in the game are returned, not raised."""
    choices, request = KitChoices.taken_from(options), BuildRequest(**options)
    needs: tuple[Need, ...] = ()
    notes: tuple[str, ...] = ()
    try:
        game = opened(game, choices)
        notes = game.notes
        drawn = draw_game(game, edition or Edition(), request.only)
        needs = drawn.needs
        # The files are made, since that can fail.
        result = finish(pack_batch(drawn, printer or Printer(), request), None, strict=request.strict)
    except WrongCall:
        raise
    except CardgenError as error:
        return Validation(error.diagnostics, needs, notes)
    return Validation(result.warnings, needs, notes)


@takes(BuildRequest, KitChoices)
def build(
    game: Source, out: Out = "output", *, edition: Edition | None = None, printer: Printer | None = None, **options: Any
) -> Result:
    """Make the card sheets and documents, in `out/<id>/`, or with a `label` in `out/<id>.<label>/`.

    A table file is printed by a kit, and its id is its name without the ending.
    """
    choices, request = KitChoices.taken_from(options), BuildRequest(**options)
    if request.changed and out is None:
        message = msg("{changed} compares with the last build, and a job in memory has none")
        hint = msg("record a version, and use {since}", since=Option("since"))
        raise WrongCall("option", message.given(changed=Option("changed", True)), hint)
    game = opened(game, choices)
    printer = printer or Printer()
    if not request.only and not request.changed:
        check_extent(game, printer, request.copies)
    drawn = draw_game(game, edition or Edition(), () if request.changed else request.only)
    last = LastBuild() if out is None else _last_build(Path(out, request.folder(game)))
    return finish(pack_batch(drawn, printer, request, last=last), out, strict=request.strict)


def _last_build(folder: Path) -> LastBuild:
    from cardgen.disk.delivery import read_manifest

    try:
        made = datetime.fromtimestamp((folder / MANIFEST).stat().st_mtime)
    except OSError:
        return LastBuild(str(folder))
    return LastBuild(str(folder), f"{made:%Y-%m-%d %H:%M}", read_manifest(folder))
