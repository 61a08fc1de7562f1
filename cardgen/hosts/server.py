"""The page's host under `cardgen preview`. Only `/` is promised: the other routes are for the page's own scripts."""

import json
import os
import secrets
import socket
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request, send_file
from werkzeug.exceptions import SecurityError
from werkzeug.serving import WSGIRequestHandler, make_server

from cardgen.disk.game_folder import FileChange, change_files, mend, remove_game, write_game
from cardgen.disk.watch import watching
from cardgen.editor.page_request import Cancelled, Json, Reply
from cardgen.editor.studio import EDITS, Studio
from cardgen.editor.workspace import Contents, Keeper
from cardgen.load.folder import Folder, open_project
from cardgen.model.printer import Printer
from cardgen.model.project import Project
from cardgen.runtime import assets
from cardgen.text.fonts import BUNDLED

WEB = Path(__file__).parents[1] / "web"
PAGE_FONTS = {"text": assets.FONTS / BUNDLED["gothic"].regular, "heading": assets.FONTS / BUNDLED["rounded"].regular}
# A line of JSON, and then any bytes. No other site can send this type without leave, which is never given.
ENVELOPE = "application/x-cardgen"
SECRET = "X-Cardgen-Secret"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:;"
    " font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# Windows takes these from its registry, where they are often wrong.
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}


def snapshot(path: Path, earlier: Project | None = None) -> Project:
    """A folder as it is at this moment, even with no game.yaml in it. A zip is read once."""
    if path.is_file():
        return earlier or open_project(path)
    if (path / assets.JOURNAL).exists():
        mend(path)
    return Folder.snapshot(path, earlier if isinstance(earlier, Folder) else None)


class DiskKeeper(Keeper):
    """Keeps edits in the games' folders. A new game, or a copy, gets a folder in `home`, and is added to `folders`."""

    def __init__(self, folders: dict[str, Path], home: Path) -> None:
        bundled = {assets.GAMES.resolve(), assets.TEMPLATES.resolve()}
        self.fixed = {key for key, path in folders.items() if path.is_file() or bundled & {path, *path.parents}}
        self._folders = folders
        self._home = home

    def latest(self, key: str, project: Project) -> Project:
        return snapshot(self._folders[key], project)

    def write(self, key: str, project: Project, before: Contents, after: Contents) -> Project:
        change_files(self._folders[key], [FileChange(name, before[name], data) for name, data in after.items()])
        return self.latest(key, project)

    def start(self, key: str, files: Mapping[str, bytes]) -> Project:
        write_game(self._home / key, files.items())
        self._folders[key] = self._home / key
        return snapshot(self._home / key)

    def take_back(self, key: str, files: Contents) -> None:
        remove_game(self._folders[key], files)
        del self._folders[key]

    def is_free(self, key: str) -> bool:
        return not os.path.lexists(self._home / key)

    def whereabouts(self, key: str) -> str:
        return str(self._folders[key])


class ServerHost:
    """Shares one studio between the server's threads and the watcher. Hold `engine` to use it.

    `folders` holds each game's folder or zip by its key. Only a page that has the `secret` may edit.
    """

    def __init__(self, folders: Sequence[Path], printer: Printer, ink: str, secret: str = "") -> None:
        self.secret = secret
        self.folders: dict[str, Path] = {}
        # A game that was started in the page is there again after a restart.
        here = [file.parent.resolve() for file in sorted(Path.cwd().glob(f"[!.]*/{assets.GAME_FILE}"))]
        named = {folder.resolve() for folder in folders}
        for folder in [*folders, *(folder for folder in here if folder not in named)]:
            key = folder.name
            while key in self.folders:
                key += "+"
            self.folders[key] = folder
        self.studio = Studio({key: snapshot(folder) for key, folder in self.folders.items()}, printer, ink)
        # No game may lie inside another.
        inside = assets.game_here()
        self.studio.keeper = DiskKeeper(self.folders, (inside.parent if inside else Path.cwd()).resolve())
        self.engine = threading.Lock()
        self.progress: dict[str, Json] = {}
        # A cancellation can come before its request does.
        self.cancelled: deque[str] = deque(maxlen=100)
        self._alone = len(folders) == 1
        # It changes with each save, and with each start of the program.
        self._mark = secrets.token_hex(8)
        self._unread: set[str] = set()
        self._news = threading.Condition()
        self._closed = False

    def saved(self, folder: Path) -> None:
        with self._news:
            self._unread.update(key for key, own in list(self.folders.items()) if own == folder)
            self._mark = secrets.token_hex(8)
            self._news.notify_all()

    def wait(self, seen: str, seconds: float) -> str:
        """The mark, as soon as it differs from the one `seen`."""
        with self._news:
            self._news.wait_for(lambda: self._mark != seen, seconds)
            return self._mark

    def answer(self, job: str, name: str, arguments: Mapping[str, Any], files: Mapping[str, bytes]) -> Reply:
        def tell(doing: str, done: int, total: int) -> None:
            # Work in the background gives way to a save.
            if self._closed or job in self.cancelled or (arguments.get("work") and self._unread):
                raise Cancelled
            self.progress[job] = {"doing": doing, "done": done, "total": total}

        with self.engine:
            if job in self.cancelled:
                return Reply({"cancelled": True})
            with self._news:
                unread, self._unread = self._unread, set()
            try:
                for key in unread & self.folders.keys():
                    self.studio.open(key, snapshot(self.folders[key], self.studio.games[key]))
                reply = self.studio.answer(name, arguments, files, tell)
                return Reply(reply.answer | {"alone": self._alone}) if name == "games" else reply
            finally:
                self.progress.pop(job, None)

    def close(self) -> None:
        """PDFium must be idle when the program ends, so the lock is taken and never given back."""
        self._closed = True
        self.engine.acquire()


def create_app(host: ServerHost) -> Flask:
    app = Flask(__name__, static_folder=WEB, static_url_path="/static")
    app.config.update(TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=600_000_000)
    app.register_error_handler(SecurityError, lambda _: ("Open the address that cardgen printed.", 403))
    app.before_request(_own_page_only)
    app.after_request(_with_headers)

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/fonts/<any(text, heading):name>")
    def font(name: str) -> Response:
        return send_file(PAGE_FONTS[name], "font/ttf")

    @app.get("/changes")
    def changes() -> Json:
        return {"mark": host.wait(request.args.get("seen", ""), 20)}

    @app.post("/api/<name>")
    def answer(name: str) -> Response:
        given = request.headers.get(SECRET, "").encode()
        if name in EDITS and not (host.secret and secrets.compare_digest(given, host.secret.encode())):
            abort(403)
        job, arguments, files = _unpacked()
        reply = host.answer(job, name, arguments, files)
        head = json.dumps({"answer": reply.answer, "has_file": reply.file is not None})
        return Response(b"".join([head.encode(), b"\n", reply.file or b""]), mimetype=ENVELOPE)

    @app.route("/jobs/<job>", methods=["GET", "DELETE"])
    def progress(job: str) -> Json:
        if request.method == "DELETE":
            host.cancelled.append(job)
        return host.progress.get(job, {})

    return app


def _unpacked() -> tuple[str, Json, dict[str, bytes]]:
    if request.mimetype != ENVELOPE:
        abort(415)
    line, _, data = request.get_data().partition(b"\n")
    files = {}
    start = 0
    try:
        head = json.loads(line)
        for name, size in head["files"]:
            files[str(name)] = data[start : start + size]
            start += size
        return str(head["job"]), dict(head["arguments"]), files
    except (ValueError, KeyError, TypeError):
        abort(400)


def _own_page_only() -> None:
    if request.path != "/" and request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none"):
        abort(403)


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if request.endpoint == "static" and response.status_code == 200:
        response.mimetype = _TYPES.get(request.path.rpartition(".")[2], response.mimetype or "")
    return response


class _Quiet(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: object) -> None:
        """A line for each picture would bury the address."""


def serve(host: ServerHost, listening: socket.socket) -> None:
    """Serves the page and watches the games' folders, until Ctrl-C."""
    address, port = listening.getsockname()
    server = make_server(address, port, create_app(host), threaded=True, request_handler=_Quiet, fd=listening.fileno())
    # The lull is short, since a file that is caught half written costs the page only a moment.
    with watching(host.folders.values(), lull=4) as saves:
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
