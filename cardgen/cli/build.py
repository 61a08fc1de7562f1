"""`cardgen build`."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from cardgen.cli.faults import print_diagnostics
from cardgen.cli.options import EDITION, PRINTER, choices, chosen_games, only_names, shared
from cardgen.model.diagnostics import CardgenError, Fault, WrongCall


@click.command("build")
@click.argument("games", nargs=-1, metavar="[GAME]...")
@shared("out", *PRINTER, *EDITION)
@click.option("--copies", type=click.IntRange(1), default=1, metavar="N", help="Repeat the pack, collated.")
@shared("save_paper", "only")
@click.option("--changed", is_flag=True, help="Just the cards that changed since the last build into this folder.")
@click.option("--watch", is_flag=True, help="Build again whenever a file of the game is saved.")
def command(
    games: tuple[str, ...],
    out: Path,
    copies: int,
    save_paper: bool,
    only: tuple[str, ...],
    changed: bool,
    watch: bool,
    **options: Any,
) -> None:
    """Write the card sheets and the game's documents into OUT/<id>/.

    GAME is a bundled id or a folder. It defaults to the game whose folder this is, or else to all bundled games.
    """
    from cardgen import api
    from cardgen.cli.summary import ACTUAL_SIZE, print_result
    from cardgen.load.game import find_game, read_game

    edition, printer = choices(options)
    sources = {find_game(name).resolve(): name for name in chosen_games(games)}
    owners: dict[str, Path] = {}

    def build(folder: Path) -> CardgenError | None:
        try:
            game = read_game(folder)
            if (owner := owners.setdefault(game.id.casefold(), game.folder)) != game.folder:
                message = (
                    f"the game in '{owner}' also has the id '{game.id}', and their files would overwrite each other"
                )
                raise Fault("duplicate-id", message, "give one of them another `id`", game.places["id"])
            result = api.build(
                game,
                out,
                edition=edition,
                printer=printer,
                copies=copies,
                save_paper=save_paper,
                only=only_names(only),
                changed=changed,
            )
        except CardgenError as error:
            print_diagnostics(error.diagnostics)
            click.echo(f"{sources[folder]} was not built, and no file was changed.", err=True)
            return error
        click.echo(game.id)
        print_result(result)
        return None

    def build_all() -> None:
        failures = [error for folder in sources if (error := build(folder))]
        if len(failures) < len(sources):
            click.echo(ACTUAL_SIZE)
        if failures and not watch:
            raise click.exceptions.Exit(2 if all(isinstance(error, WrongCall) for error in failures) else 1)

    if not watch:
        build_all()
        return
    from cardgen.disk.watch import watching

    with suppress(KeyboardInterrupt), watching(list(sources), ignore=out) as saves:
        build_all()
        click.echo("Watching for changes. Press Ctrl-C to stop.")
        for folder in saves:
            build(folder)
    click.echo("\nStopped.", err=True)
