"""Checking a game and printing it, and measuring a printer and keeping its settings."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from cardgen.api.common import PRINTER_FILE, Out, Source, finish, in_memory, opened
from cardgen.check.counts import Need
from cardgen.jobs.cards import check_extent
from cardgen.jobs.drawn_game import draw_game
from cardgen.jobs.pack import BuildRequest, pack_batch
from cardgen.kits.choices import KitChoices
from cardgen.model.edition import Edition
from cardgen.model.files import File, OutputFile, Result
from cardgen.model.printer import Printer
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.runtime.requests import Strictness, checked, takes


class Validation(NamedTuple):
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
    last = None
    if out is not None:
        from cardgen.disk.delivery import last_build

        last = last_build(Path(out, request.folder(game)))
    return finish(pack_batch(drawn, printer, request, last=last), out, strict=request.strict)


@checked
def calibrate(out: Out = "output", *, printer: Printer | None = None, lang: str | None = None) -> Result:
    """Make a sheet that shows a printer's scale and back offset, in `out/calibrate/`. It is in `lang`, or in both."""
    from cardgen.jobs.calibration import calibration_batch

    return finish(calibration_batch(printer or Printer(), lang or ""), out)


@checked
def read_printer(file: str | PathLike[str] = PRINTER_FILE) -> dict[str, Any]:
    """The settings that a printer file gives: any of `Printer`'s, and `ink`."""
    from cardgen.disk.printer_file import read_settings

    return read_settings(Path(file))


@checked
def save_printer(settings: Mapping[str, Any], out: Out = PRINTER_FILE) -> Result:
    """Make the printer file `out`, holding just these settings."""
    from cardgen.disk.printer_file import save_settings, settings_text

    # These refuse settings that are wrong, or do not go together.
    Edition(ink=settings.get("ink", "color"))
    Printer(**{name: value for name, value in settings.items() if name != "ink"})
    data = settings_text(settings).encode()
    if out is None:
        return Result(Path(), in_memory([File(PRINTER_FILE, data)]))
    path = Path(out)
    save_settings(path, data)
    return Result(path.parent, (OutputFile(path, 0, "", path.name),))
