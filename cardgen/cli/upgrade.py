"""`cardgen upgrade`."""

import click

from cardgen import api
from cardgen.cli.commands import job
from cardgen.cli.options import own_folder
from cardgen.cli.summary import print_result
from cardgen.runtime.messages import msg


@job(
    "upgrade",
    msg("Change a format 1 game to format 2, without changing a page."),
    msg("Every card and document is drawn before and after. If any would differ, no file is changed."),
)
@click.argument("game", required=False)
def command(game: str | None) -> None:
    folder = own_folder(game)
    print_result(api.upgrade(folder, folder))
