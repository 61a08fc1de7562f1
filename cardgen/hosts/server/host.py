"""Shares one studio between the server's threads and the watcher."""

import secrets
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from cardgen import api
from cardgen.editor.hosting import Cancelled, Reply, Studio, home_for_games, snapshot
from cardgen.hosts.server.keeper import DiskKeeper
from cardgen.runtime.assets import GAME_FILE


class ServerHost:
    """`folders` holds each game's folder or zip by its key. Hold `engine` to use the studio.

    Only a page that has the `secret` may edit. With none, no page may.
    """

    def __init__(self, folders: Sequence[Path], printer: api.Printer, ink: str, secret: str = "") -> None:
        self.secret = secret
        self.folders: dict[str, Path] = {}
        # A game that was started in the page is there again after a restart.
        here = [file.parent.resolve() for file in sorted(Path.cwd().glob(f"[!.]*/{GAME_FILE}"))]
        named = {folder.resolve() for folder in folders}
        self._alone = len(folders) == 1
        for folder in [*folders, *(folder for folder in here if folder not in named)]:
            key = folder.name
            while key in self.folders:
                key += "+"
            self.folders[key] = folder
        self.studio = Studio({key: snapshot(folder) for key, folder in self.folders.items()}, printer, ink)
        self.studio.keeper = DiskKeeper(self.folders, home_for_games())
        self.engine = threading.Lock()
        self._run = secrets.token_hex(4)
        self._saves = 0
        self._unread: set[str] = set()
        self._news = threading.Condition()
        self._progress: dict[str, dict[str, object]] = {}
        # A cancellation can come before its request does.
        self._cancelled: deque[str] = deque(maxlen=100)
        self._closed = False

    def saved(self, folder: Path) -> None:
        with self._news:
            self._unread.update(key for key, own in list(self.folders.items()) if own == folder)
            self._saves += 1
            self._news.notify_all()

    def wait(self, seen: str, seconds: float) -> str:
        """A word that differs from `seen` once a file has been saved, or the program has been started again."""
        with self._news:
            self._news.wait_for(lambda: self._mark() != seen, seconds)
            return self._mark()

    def _mark(self) -> str:
        return f"{self._run}-{self._saves}"

    def answer(self, job: str, name: str, arguments: Mapping[str, Any], files: Mapping[str, bytes]) -> Reply:
        def tell(doing: str, done: int, total: int) -> None:
            # Work in the background gives way to a save.
            if self._closed or job in self._cancelled or (arguments.get("work") and self._unread):
                raise Cancelled
            self._progress[job] = {"doing": doing, "done": done, "total": total}

        with self.engine:
            if job in self._cancelled:
                return Reply({"cancelled": True})
            try:
                self._read_saves()
                reply = self.studio.answer(name, arguments, files, tell)
                return Reply(reply.answer | {"alone": self._alone}) if name == "games" else reply
            finally:
                self._progress.pop(job, None)

    def _read_saves(self) -> None:
        with self._news:
            unread, self._unread = self._unread, set()
        for key in unread & self.folders.keys():
            self.studio.open(key, snapshot(self.folders[key], self.studio.games[key]))

    def progress(self, job: str) -> dict[str, object]:
        return self._progress.get(job, {})

    def cancel(self, job: str) -> None:
        self._cancelled.append(job)

    def close(self) -> None:
        """PDFium must be idle when the program ends, so the lock is taken and never given back."""
        self._closed = True
        self.engine.acquire()
