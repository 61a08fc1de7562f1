"""Serves the page while it watches the games' folders."""

import socket
import threading

from werkzeug.serving import WSGIRequestHandler, make_server

from cardgen.editor.hosting import saves_in
from cardgen.hosts.server.app import create_app
from cardgen.hosts.server.host import ServerHost


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """A line for each picture would bury the address."""


def serve(host: ServerHost, listening: socket.socket) -> None:
    """Runs until Ctrl-C."""
    address, port = listening.getsockname()
    server = make_server(address, port, create_app(host), threaded=True, request_handler=_Quiet, fd=listening.fileno())
    with saves_in(host.folders.values()) as saves:
        # A save may have come before the watch began.
        for folder in list(host.folders.values()):
            host.saved(folder)
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            for folder in saves:
                host.saved(folder)
        finally:
            server.shutdown()
            host.close()
