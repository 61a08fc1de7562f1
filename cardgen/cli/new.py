"""`cardgen new`."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.cli.commands import job, option
from cardgen.cli.console import print_table, say
from cardgen.cli.faults import print_diagnostics
from cardgen.cli.options import flags_of
from cardgen.runtime.messages import msg


@job("new", msg("Write a small game into DIR, ready to build and to edit. DIR must be new or empty."))
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@option("--from", "source", metavar="GAME", help=msg("Copy a bundled game or a game's folder instead."))
@option(
    "--lang",
    type=click.Choice(["ja", "en"]),
    help=msg("The starter's first language, and its comments'. [default: en]"),
)
@option("--cards", metavar="TABLE", help=msg("The list for a kit. Without it, the kit's sample is used."))
@flags_of(api.new)
def command(folder: Path, **options: Any) -> None:
    result = api.new(folder, **options)
    print_diagnostics(result.warnings)
    for note in result.notes:
        say(note)
    if options.get("kit") or options["cards"]:
        say(msg("Wrote the kit's game in {folder}.", folder=folder))
        say(msg("Its cards are in cards.yaml, their layout in templates/, and their pictures in art/."))
    elif options["source"] is None:
        game_id = api.load(folder, partial=True).id
        say(msg("Wrote a starter game in {folder}, with the id '{id}'.", folder=folder, id=game_id))
        say(msg("Its cards are in cards.yaml, their layout in templates/, and their pictures in art/."))
    else:
        say(msg("Copied {source} to {folder}.", source=options["source"], folder=folder))
        # A game with faults is copied all the same, and its first build reports them.
        with suppress(api.CardgenError):
            game_id = api.load(folder, partial=True).id
            say(msg("It keeps the id '{id}', so it builds into output/{id}, as the original does.", id=game_id))
            say(msg("To keep the two apart, change `id` in its game.yaml."))
    _print_next_steps(folder)


def _print_next_steps(folder: Path) -> None:
    click.echo()
    say(msg("Next:"))
    if folder.resolve() != Path.cwd():
        name = str(folder) if re.fullmatch(r"[\w./\\:-]+", str(folder)) else f'"{folder}"'
        say(f"cd {name}", indent=2)
    print_table(
        [
            ("cardgen build", msg("writes the PDFs")),
            ("cardgen preview", msg("shows the cards in a browser as you edit")),
        ]
    )
