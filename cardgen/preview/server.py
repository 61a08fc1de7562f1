"""Serves the page while it watches the games' folders."""

import socket
import threading

from werkzeug.serving import WSGIRequestHandler, make_server

from cardgen.disk.watch import watching
from cardgen.preview.app import create_app
from cardgen.preview.studio import Studio


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """A line for each picture would bury the address."""


def serve(studio: Studio, listening: socket.socket) -> None:
    """Runs until Ctrl-C."""
    host, port = listening.getsockname()
    server = make_server(host, port, create_app(studio), threaded=True, request_handler=_Quiet, fd=listening.fileno())
    with watching(studio.folders) as saves:
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            for folder in saves:
                studio.saved(folder)
        finally:
            server.shutdown()
            studio.close()
