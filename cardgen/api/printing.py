"""Checking a game, and printing it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from cardgen.api.finishing import Out, finish
from cardgen.api.opening import Source, opened
from cardgen.check.counts import Need
from cardgen.jobs.cards import check_extent
from cardgen.jobs.drawn_game import draw_game
from cardgen.jobs.pack import pack_batch
from cardgen.jobs.reprints import LastBuild
from cardgen.model.edition import Edition
from cardgen.model.files import MANIFEST
from cardgen.model.printer import Printer
from cardgen.model.results import Result
from cardgen.runtime.arguments import check_range, checked
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option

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
    game: Source,
    *,
    edition: Edition | None = None,
    printer: Printer | None = None,
    strict: bool = False,
    kit: str | None = None,
    card_size: str | None = None,
    swap: bool = False,
    header: bool | None = None,
    sheet: str | None = None,
) -> Validation:
    """Make every check that `build` makes, and write nothing. Faults in the game are returned, not raised."""
    needs: tuple[Need, ...] = ()
    notes: tuple[str, ...] = ()
    try:
        game = opened(game, kit=kit, card_size=card_size, swap=swap, header=header, sheet=sheet)
        notes = game.notes
        drawn = draw_game(game, edition or Edition())
        needs = drawn.needs
        # The files are made, since that can fail, but not gathered.
        result = finish(replace(pack_batch(drawn, printer or Printer()), products=()), None, strict=strict)
    except WrongCall:
        raise
    except CardgenError as error:
        return Validation(error.diagnostics, needs, notes)
    return Validation(result.warnings, needs, notes)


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
    since: str | None = None,
    label: str | None = None,
    strict: bool = False,
    kit: str | None = None,
    card_size: str | None = None,
    swap: bool = False,
    header: bool | None = None,
    sheet: str | None = None,
) -> Result:
    """Make the card sheets and documents, in `out/<id>/`, or with a `label` in `out/<id>.<label>/`.

    A table file is printed by a kit, and its id is its name without the ending.
    """
    check_range("copies", copies, 1)
    _check_reprint(out, changed, since, label)
    game = opened(game, kit=kit, card_size=card_size, swap=swap, header=header, sheet=sheet)
    printer = printer or Printer()
    if not only and not changed:
        check_extent(game, printer, copies)
    drawn = draw_game(game, edition or Edition())
    folder = f"{game.id}.{label}" if label else game.id
    last = LastBuild() if out is None else _last_build(Path(out, folder))
    batch = pack_batch(
        drawn, printer, copies=copies, save_paper=save_paper, only=listed(only), changed=changed, since=since, last=last
    )
    return finish(replace(batch, folder=folder), out, strict=strict)


def _check_reprint(out: Out, changed: bool, since: str | None, label: str | None) -> None:
    options = {"changed": Option("changed", True), "since": Option("since")}
    if changed and since is not None:
        message = msg("{changed} compares with the last build, and {since} with a version").given(**options)
        raise WrongCall("option", message, msg("use one of the two"))
    if changed and out is None:
        message = msg("{changed} compares with the last build, and a job in memory has none").given(**options)
        raise WrongCall("option", message, msg("record a version, and use {since}").given(**options))
    if label and not re.fullmatch(r"[\w-]([\w -]{0,98}[\w-])?", label):
        message = msg("{option} cannot be {value}", option=Option("label"), value=repr(label))
        raise WrongCall("label", message, msg("use letters, digits and hyphens"))


def _last_build(folder: Path) -> LastBuild:
    from cardgen.disk.delivery import read_manifest

    try:
        made = datetime.fromtimestamp((folder / MANIFEST).stat().st_mtime)
    except OSError:
        return LastBuild(str(folder))
    return LastBuild(str(folder), f"{made:%Y-%m-%d %H:%M}", read_manifest(folder))


def listed(names: Names) -> list[str]:
    if isinstance(names, str):
        return [names]
    return [str(name) for name in names or ()]
