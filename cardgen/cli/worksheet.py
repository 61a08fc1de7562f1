"""`cardgen worksheet`."""

from pathlib import Path
from typing import Any

import click

from cardgen.cli.options import EDITION, choices, shared


@click.command("worksheet")
@click.argument("game", required=False)
@click.option("--difficulty", type=click.Choice(["easy", "normal", "hard"]), default="normal", help="[default: normal]")
@click.option("--operations", default="+-*/", metavar="SIGNS", help='Those allowed, such as "+-". [default: all four]')
@click.option("--sheets", type=click.IntRange(1), default=1, metavar="N", help="Different sheets. [default: 1]")
@click.option(
    "--seed", type=click.IntRange(0, 999_999_999), default=1, metavar="N", help="Picks the puzzles. [default: 1]"
)
@shared("out", "paper", "margin", "printer", *EDITION)
def command(game: str | None, out: Path, **options: Any) -> None:
    """Write puzzle sheets, their answer key and the referee's table into OUT/<id>/worksheet/.

    GAME is the arithmetic game, or an edited copy of it. Inside such a copy's folder, that is the default.
    """
    from cardgen.build.deck import draw_deck
    from cardgen.build.worksheet import WorksheetRequest, worksheet_batch
    from cardgen.cli.summary import print_result
    from cardgen.disk.delivery import deliver
    from cardgen.games.puzzles import puzzle_game

    request = WorksheetRequest(**{name: options.pop(name) for name in ("difficulty", "operations", "sheets", "seed")})
    edition, printer = choices(options)
    print_result(deliver(worksheet_batch(draw_deck(puzzle_game(game), edition), printer, request), out))
