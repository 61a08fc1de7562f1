"""`cardgen preview`."""

import errno
import os
import socket
from contextlib import suppress
from typing import Any

import click

from cardgen.api.common import locate
from cardgen.cli.console import job, option, say
from cardgen.cli.options import WHICH_GAMES, arguments, chosen_games, flags
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

HOST = "127.0.0.1"
DEFAULT_PORT = 8470


@job(
    "preview",
    msg("See the cards in a browser as their files are saved, and print a class set from a form. Ctrl-C stops it."),
    WHICH_GAMES,
)
@click.argument("games", nargs=-1, metavar="[GAME]...")
@option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=msg("0 takes any free port. [default: {port}]", port=DEFAULT_PORT),
)
@option("--no-open", is_flag=True, help=msg("Print the address, and do not open a browser."))
@flags("printer")
def command(games: tuple[str, ...], port: int | None, no_open: bool, **options: Any) -> None:
    with suppress(KeyboardInterrupt):
        folders = list(dict.fromkeys(locate(name) for name in chosen_games(games)))
        saved = arguments(options)
        # A browser that comes before the server is ready waits in the socket's queue.
        with _listen(port) as listening:
            url = f"http://{HOST}:{listening.getsockname()[1]}/"
            click.echo(url)
            say(msg("The preview is at that address. Press Ctrl-C to stop it."), err=True)
            # The first line stays bare, since programs add paths to it.
            secret = os.urandom(16).hex()
            to_edit = f"{url}#secret={secret}"
            say(msg("To edit the games in the page, open this address, and keep it to yourself:"), err=True)
            click.echo(to_edit, err=True)
            if not no_open:
                _open_browser(to_edit)
            from cardgen.hosts.server import ServerHost, serve

            serve(ServerHost(folders, saved["printer"], saved["edition"].ink, secret), listening)
    click.echo(err=True)
    say(msg("Stopped."), err=True)


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((HOST, DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            say(msg("Port {port} is busy, so a free one is used instead.", port=DEFAULT_PORT), err=True)
            return _listen(0)
        causes = {errno.EADDRINUSE: msg("another program is using it"), errno.EACCES: msg("it is reserved")}
        message = msg("cannot use port {port}: {cause}", port=port, cause=causes.get(error.errno or 0, error.strerror))
        raise Fault("port", message, msg("choose another with --port, or leave that out to take a free one")) from None


def _open_browser(url: str) -> None:
    import threading
    import webbrowser

    # Some browsers do not return until they are closed.
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
