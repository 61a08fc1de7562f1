"""`cardgen worksheet`."""

from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.cli.commands import job, option
from cardgen.cli.options import EDITION, choices, shared
from cardgen.cli.summary import print_result
from cardgen.runtime.messages import msg


@job(
    "worksheet",
    msg("Write puzzle sheets, their answer key and the referee's table into OUT/<id>/worksheet/."),
    msg("GAME is the arithmetic game, or an edited copy of it. Inside such a copy's folder, that is the default."),
)
@click.argument("game", required=False)
@option("--difficulty", type=click.Choice(["easy", "normal", "hard"]), default="normal", help=msg("[default: normal]"))
@option("--operations", default="+-*/", metavar="SIGNS", help=msg('Those allowed, such as "+-". [default: all four]'))
@option("--sheets", type=click.IntRange(1), default=1, metavar="N", help=msg("Different sheets. [default: 1]"))
@option(
    "--seed", type=click.IntRange(0, 999_999_999), default=1, metavar="N", help=msg("Picks the puzzles. [default: 1]")
)
@shared("out", "paper", "margin", "printer", *EDITION, "strict")
def command(game: str | None, out: Path, **options: Any) -> None:
    edition, printer = choices(options)
    print_result(api.worksheet(game, out, edition=edition, printer=printer, **options))
