"""`cardgen build`."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from cardgen import api
from cardgen.api.frontend import Fault, locate
from cardgen.cli.commands import job, option
from cardgen.cli.console import say
from cardgen.cli.faults import print_diagnostics
from cardgen.cli.options import EDITION, PRINTER, WHICH_GAMES, choices, chosen_games, shared
from cardgen.cli.summary import ACTUAL_SIZE, print_result
from cardgen.model.messages import msg


@job("build", msg("Write the card sheets and the game's documents into OUT/<id>/."), WHICH_GAMES)
@click.argument("games", nargs=-1, metavar="[GAME]...")
@shared("out", *PRINTER, *EDITION, "strict")
@option("--copies", type=click.IntRange(1), default=1, metavar="N", help=msg("Repeat the pack, collated."))
@shared("save_paper", "only")
@option("--changed", is_flag=True, help=msg("Just the cards that changed since the last build into this folder."))
@option("--watch", is_flag=True, help=msg("Build again whenever a file of the game is saved."))
def command(games: tuple[str, ...], out: Path, watch: bool, **options: Any) -> None:
    edition, printer = choices(options)
    sources = {locate(name): name for name in chosen_games(games)}
    owners: dict[str, Path] = {}

    def build(source: Path) -> api.CardgenError | None:
        try:
            game = api.load(source, partial=True)
            _claim_id(game, source, owners)
            result = api.build(game, out, edition=edition, printer=printer, **options)
        except api.CardgenError as error:
            print_diagnostics(error.diagnostics)
            say(msg("{game} was not built, and no file was changed.", game=sources[source]), err=True)
            return error
        say(game.id)
        print_result(result)
        return None

    def build_all() -> None:
        failures = list(filter(None, map(build, sources)))
        if len(failures) < len(sources):
            say(ACTUAL_SIZE)
        if failures and not watch:
            raise click.exceptions.Exit(2 if all(isinstance(error, api.WrongCall) for error in failures) else 1)

    if not watch:
        build_all()
        return
    with suppress(KeyboardInterrupt), api.watch(list(sources), ignore=out) as saves:
        build_all()
        say(msg("Watching for changes. Press Ctrl-C to stop."))
        for source in saves:
            build(source)
    click.echo(err=True)
    say(msg("Stopped."), err=True)


def _claim_id(game: api.Game, source: Path, owners: dict[str, Path]) -> None:
    owner = owners.setdefault(game.id.casefold(), source)
    if owner != source:
        message = msg(
            "the game in '{owner}' also has the id '{id}', and their files would overwrite each other",
            owner=owner,
            id=game.id,
        )
        raise Fault("duplicate-id", message, msg("give one of them another `id`"), game.places["id"])
