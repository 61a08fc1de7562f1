"""`cardgen preview`."""

import errno
import socket
from contextlib import suppress
from typing import Any

import click

from cardgen.cli.options import choices, chosen_games, shared
from cardgen.model.diagnostics import Fault

HOST = "127.0.0.1"
DEFAULT_PORT = 8470


@click.command("preview")
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help=f"0 takes any free port. [default: {DEFAULT_PORT}]"
)
@click.option("--no-open", is_flag=True, help="Print the address, and do not open a browser.")
@shared("printer")
def command(games: tuple[str, ...], port: int | None, no_open: bool, **options: Any) -> None:
    """See the cards in a browser as their files are saved, and print a class set from a form. Ctrl-C stops it.

    GAME is a bundled id or a folder. It defaults to the game whose folder this is, or else to all bundled games.
    """
    with suppress(KeyboardInterrupt):
        from cardgen.load.game import find_game

        folders = list(dict.fromkeys(find_game(name).resolve() for name in chosen_games(games)))
        edition, printer = choices(options)
        # A browser that comes before the server is ready waits in the socket's queue.
        with _listen(port) as listening:
            url = f"http://{HOST}:{listening.getsockname()[1]}/"
            click.echo(url)
            click.echo("The preview is at that address. Press Ctrl-C to stop it.", err=True)
            if not no_open:
                _open_browser(url)
            from cardgen.preview.server import serve
            from cardgen.preview.studio import Studio

            serve(Studio(folders, printer, edition.ink), listening)
    click.echo("\nStopped.", err=True)


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            click.echo(f"Port {DEFAULT_PORT} is busy, so a free one is used instead.", err=True)
            return _listen(0)
        causes = {errno.EADDRINUSE: "another program is using it", errno.EACCES: "it is reserved"}
        message = f"cannot use port {port}: {causes.get(error.errno or 0, error.strerror)}"
        raise Fault("port", message, "choose another with --port, or leave that out to take a free one") from None


def _open_browser(url: str) -> None:
    import threading
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
