"""`cardgen schema`."""

from pathlib import Path

import click

from cardgen import api
from cardgen.api.frontend import game_here
from cardgen.cli.commands import job
from cardgen.cli.console import say
from cardgen.runtime.messages import msg


@job(
    "schema",
    msg("Write JSON Schemas into DIR/schemas/, so that your editor completes and checks the YAML."),
    msg("DIR defaults to the game whose folder this is. Run this again after upgrading cardgen."),
)
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(file_okay=False, path_type=Path))
def command(folder: Path | None) -> None:
    result = api.schemas(folder or game_here() or Path.cwd())
    for file in result.files:
        say(msg("Wrote {path}", path=file.path))
    click.echo()
    say(msg("An editor finds a file's schema from a comment on its first line:"))
    for note in result.notes:
        say(note, indent=2)
