"""`cardgen worksheet`."""

from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.cli.commands import job
from cardgen.cli.options import EDITION, choices, flags_of, shared
from cardgen.cli.summary import print_result
from cardgen.runtime.messages import msg


@job(
    "worksheet",
    msg("Write puzzle sheets, their answer key and the referee's table into OUT/<id>/worksheet/."),
    msg("GAME is the arithmetic game, or an edited copy of it. Inside such a copy's folder, that is the default."),
)
@click.argument("game", required=False)
@flags_of(api.worksheet)
@shared("out", "paper", "margin", "printer", *EDITION)
def command(game: str | None, out: Path, **options: Any) -> None:
    edition, printer = choices(options)
    print_result(api.worksheet(game, out, edition=edition, printer=printer, **options))
