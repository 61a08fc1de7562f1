"""One studio for the worker. A person's own games are handed back after each change, for the browser to keep."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any

from cardgen.api.page import Cancelled, Project, Studio, snapshot
from cardgen.editor.requests import REQUESTS
from cardgen.hosts.browser import own_games
from cardgen.hosts.browser.imaging import BitmapNeeded, BrowserImaging, bitmap_key
from cardgen.hosts.browser.parts import Needed, Parts, PartsNeeded
from cardgen.model.project import Memory
from cardgen.picture import imaging
from cardgen.picture.bitmap import bitmap_format
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import CardgenError


class WorkerHost:
    """`script` is the module imaging.js."""

    def __init__(self, script: Any) -> None:
        Parts().install()
        imaging.use(BrowserImaging(script))
        REQUESTS.update({"open": own_games.open_game, "close": own_games.close_game, "game-zip": own_games.game_zip})
        self._bundled = assets.bundled_games()
        self.studio = Studio({key: snapshot(assets.GAMES / key) for key in self._bundled})
        self.studio.keeper.fixed = set(self._bundled)
        self._kept: dict[str, Project] = {}

    def restore(self, key: str, files: Mapping[str, bytes]) -> None:
        self._kept[key] = Memory(files)
        self.studio.open(key, self._kept[key])

    def answer(
        self, name: str, arguments: str, files: Mapping[str, bytes], goes_on: Callable[[str, int, int], Any]
    ) -> dict[str, Any]:
        """The answer as JSON with any `file`, or else the `parts` or `bitmaps` to get before asking again.

        `goes_on` is told the progress, and gives a bool or a promise of one.
        """

        def tell(doing: str, done: int, total: int) -> None:
            wanted = goes_on(str(doing), done, total)
            if not isinstance(wanted, bool):
                wanted = import_module("pyodide.ffi").run_sync(wanted)
            if not wanted:
                raise Cancelled

        asked = json.loads(arguments)
        games = dict(self.studio.games)
        steps = {key: (list(past.done), list(past.undone)) for key, past in self.studio.histories.items()}
        try:
            reply = self.studio.answer(name, asked, files, tell)
        except Needed as needed:
            # The second try must not make an edit twice.
            self.studio.games.clear()
            self.studio.games.update(games)
            for key, past in self.studio.histories.items():
                past.done, past.undone = steps.get(key, ([], []))
            if isinstance(needed, PartsNeeded):
                return {"parts": list(needed.names)}
            assert isinstance(needed, BitmapNeeded)
            # The others are likely to be wanted next, and at the same size.
            bitmaps = [needed.data, *self._bitmaps(str(asked.get("game")), files)]
            return {"bitmaps": [[bitmap_key(data), data] for data in bitmaps], "side": needed.side}
        return {"answer": json.dumps(reply.answer), "file": reply.file, "changes": list(self._changes())}

    def _bitmaps(self, key: str, files: Mapping[str, bytes]) -> list[bytes]:
        found = list(files.values())
        if key in self._kept:
            with suppress(CardgenError):
                found += own_games.files_of(self.studio.games[key]).values()
        return [data for data in found if bitmap_format(data)]

    def _changes(self) -> Iterator[list[Any]]:
        """Each changed file's game, name and bytes. None removes it."""
        own = {key: project for key, project in self.studio.games.items() if key not in self._bundled}
        for key in own | self._kept:
            if own.get(key) is self._kept.get(key):
                continue
            before = own_games.files_of(self._kept[key]) if key in self._kept else {}
            after = own_games.files_of(own[key]) if key in own else {}
            for name in before | after:
                if before.get(name) != after.get(name):
                    yield [key, name, after.get(name)]
        self._kept = own
