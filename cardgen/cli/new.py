"""`cardgen new`."""

import re
from contextlib import suppress
from pathlib import Path

import click

from cardgen.cli.faults import print_diagnostics
from cardgen.model.diagnostics import CardgenError


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--from", "source", metavar="GAME", help="Copy a bundled game or a game's folder instead.")
@click.option(
    "--lang", type=click.Choice(["ja", "en"]), help="The starter's first language, and its comments'. [default: en]"
)
def command(folder: Path, source: str | None, lang: str | None) -> None:
    """Write a small game into DIR, ready to build and to edit. DIR must be new or empty."""
    from cardgen.disk.new_game import copy_game, start_game
    from cardgen.load.game import read_game

    if source is None:
        game_id = start_game(folder, lang or "en")
        click.echo(f"Wrote a starter game in {folder}, with the id '{game_id}'.")
        click.echo("Its cards are in cards.yaml, their layout in templates/, and their pictures in art/.")
    elif lang:
        raise click.UsageError("a copy keeps its own languages: leave out --lang here, and give it to `cardgen build`")
    else:
        print_diagnostics(copy_game(folder, source))
        click.echo(f"Copied {source} to {folder}.")
        # A game with faults is copied all the same, and its first build reports them.
        with suppress(CardgenError):
            game_id = read_game(folder).id
            click.echo(f"It keeps the id '{game_id}', so it builds into output/{game_id}, as the original does.")
            click.echo("To keep the two apart, change `id` in its game.yaml.")
    name = str(folder) if re.fullmatch(r"[\w./\\:-]+", str(folder)) else f'"{folder}"'
    click.echo("\nNext:")
    if folder.resolve() != Path.cwd():
        click.echo(f"  cd {name}")
    click.echo("  cardgen build      writes the PDFs")
    click.echo("  cardgen preview    shows the cards in a browser as you edit")
