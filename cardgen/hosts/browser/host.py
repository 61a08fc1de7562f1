"""One studio for the worker. A person's own games are handed back after each change, for the browser to keep."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any

from cardgen.editor.hosting import Cancelled, Project, Studio, snapshot
from cardgen.editor.studio import REQUESTS
from cardgen.editor.workspace import HISTORY, History
from cardgen.hosts.browser import own_games
from cardgen.hosts.browser.imaging import BitmapNeeded, BrowserImaging, bitmap_key
from cardgen.hosts.browser.parts import Needed, Parts, PartsNeeded
from cardgen.model.project import Memory
from cardgen.picture import imaging
from cardgen.picture.formats import bitmap_format
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import CardgenError


class WorkerHost:
    """`script` is the module imaging.js."""

    def __init__(self, script: Any) -> None:
        Parts().install()
        imaging.use(BrowserImaging(script))
        REQUESTS.update(own_games.REQUESTS)
        self._bundled = assets.bundled_games()
        self.studio = Studio({key: snapshot(assets.GAMES / key) for key in self._bundled})
        self.studio.keeper.fixed = set(self._bundled)
        # What the browser holds of each game: its project, and the files of its history.
        self._kept: dict[str, tuple[Project, dict[str, bytes]]] = {}

    def restore(self, key: str, files: Mapping[str, bytes]) -> None:
        past = {name: data for name, data in files.items() if name.startswith(HISTORY)}
        self.studio.open(key, Memory({name: data for name, data in files.items() if name not in past}))
        self.studio.histories[key] = History.of(past)
        self._kept[key] = self.studio.games[key], past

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
        own = {
            key: (project, self.studio.histories.get(key, History()).files())
            for key, project in self.studio.games.items()
            if key not in self._bundled
        }
        for key in own | self._kept:
            if key in own and key in self._kept and own[key][0] is self._kept[key][0]:
                before, after = self._kept[key][1], own[key][1]
            else:
                before, after = (_files(*games[key]) if key in games else {} for games in (self._kept, own))
            for name in before | after:
                if before.get(name) != after.get(name):
                    yield [key, name, after.get(name)]
        self._kept = own


def _files(project: Project, past: dict[str, bytes]) -> dict[str, bytes]:
    return own_games.files_of(project) | past
