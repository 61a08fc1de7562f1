"""`cardgen export`."""

from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.api.frontend import TARGETS
from cardgen.cli.commands import job
from cardgen.cli.options import EDITION, choices, chosen_game, flags_of, shared
from cardgen.cli.summary import print_result
from cardgen.runtime.messages import msg


@job(
    "export",
    msg("Write files for a print service or an online table into OUT/<id>/<target>/."),
    msg("GAME is a bundled id, a folder or a zip. It defaults to the game whose folder this is."),
    {target: about for target, (_, about) in TARGETS.items()},
)
@click.argument("game", required=False)
@flags_of(api.export)
@shared("out", *EDITION)
def command(game: str | None, to: str, out: Path, **options: Any) -> None:
    edition, _ = choices(options)
    print_result(api.export(chosen_game(game), to, out, edition=edition, **options))
