"""`cardgen version`."""

import click

from cardgen import api
from cardgen.cli.commands import job
from cardgen.cli.language import said
from cardgen.cli.options import own_folder
from cardgen.cli.summary import print_result
from cardgen.runtime.messages import msg


@job(
    "version",
    msg("Record the game as it is now, in its folder versions/. Do this when you print it."),
    msg(
        "Later, `cardgen build --since NAME` writes just the cards that are new or changed, and says which to take out."
        " A template can print the latest NAME as {{ game.version }}."
    ),
)
@click.argument("words", nargs=-1, required=True, metavar="[GAME] NAME")
def command(words: tuple[str, ...]) -> None:
    *games, name = words
    if len(games) > 1:
        raise click.UsageError(said(msg("give one game and one name")))
    folder = own_folder(games[0] if games else None)
    print_result(api.version(folder, name, folder))
