"""The page's host in a browser's worker, where there is no folder for a person's own games.

They are handed back after each change, for the browser to keep.
"""

import json
import posixpath
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from importlib import import_module
from typing import Any

from cardgen.editor.page_request import Cancelled, Json, PageRequest, Reply
from cardgen.editor.studio import REQUESTS, Studio
from cardgen.editor.workspace import HISTORY, History, Workspace
from cardgen.hosts.browser import BitmapNeeded, BrowserImaging, Needed, Parts, bitmap_key
from cardgen.load.archive import Archive
from cardgen.load.folder import Folder
from cardgen.model.project import Memory, Project
from cardgen.picture import imaging
from cardgen.picture.formats import bitmap_format
from cardgen.runtime import assets, limits
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import msg


class WorkerHost:
    """`script` is the module imaging.js."""

    def __init__(self, script: Any) -> None:
        self.parts = Parts()
        imaging.use(BrowserImaging(script))
        REQUESTS.update({"open": _open_game, "close": _close_game, "game-zip": _game_zip})
        self.studio = Studio({key: Folder(assets.GAMES / key) for key in assets.bundled_games()})
        self.studio.keeper.fixed = set(self.studio.games)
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
        """The answer as JSON with any `file`, or else the `part` or the `bitmaps` to get before asking again.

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
            self.studio.games = games
            for key, past in self.studio.histories.items():
                past.done, past.undone = steps.get(key, ([], []))
            if not isinstance(needed, BitmapNeeded):
                return {"part": str(needed)}
            # The others are likely to be wanted next, and at the same size.
            bitmaps = [needed.data, *self._bitmaps(str(asked.get("game")), files)]
            return {"bitmaps": [[bitmap_key(data), data] for data in bitmaps], "side": needed.side}
        return {"answer": json.dumps(reply.answer), "file": reply.file, "changes": list(self._changes())}

    def _bitmaps(self, key: str, files: Mapping[str, bytes]) -> list[bytes]:
        found = list(files.values())
        if key in self._kept:
            with suppress(CardgenError):
                found += _files_of(self.studio.games[key]).values()
        return [data for data in found if bitmap_format(data)]

    def _changes(self) -> Iterator[list[Any]]:
        """Each changed file's game, name and bytes. None removes it."""
        own = {
            key: (project, self.studio.histories.get(key, History()).files())
            for key, project in self.studio.games.items()
            if key not in self.studio.keeper.fixed
        }
        nothing: tuple[Project, dict[str, bytes]] = Memory({}), {}
        for key in own | self._kept:
            (old, before), (new, after) = self._kept.get(key, nothing), own.get(key, nothing)
            if new is not old:
                before, after = _files_of(old) | before, _files_of(new) | after
            for name in before | after:
                if before.get(name) != after.get(name):
                    yield [key, name, after.get(name)]
        self._kept = own


def _files_of(project: Project) -> dict[str, bytes]:
    return {name: project.read(name) for name in project.walk()}


def _open_game(workspace: Workspace, asked: PageRequest) -> Json:
    """From one zip, or from a folder's files. It never replaces a game, since that may hold edits."""
    names = list(asked.files)
    if len(names) == 1 and names[0].lower().endswith(".zip"):
        return {"key": workspace.start_game(names[0][:-4], _files_of(Archive(asked.files[names[0]])))}
    limits.ZIP_ENTRIES.check(len(names))
    games = [name for name in names if posixpath.basename(name) == assets.GAME_FILE and name.count("/") <= 1]
    if len(games) != 1:
        hint = msg("choose the one folder that holds game.yaml, or a zip of it")
        raise Fault("missing-game", msg("this is not a game's folder"), hint)
    top = games[0].removesuffix(assets.GAME_FILE)
    files = {name.removeprefix(top): data for name, data in asked.files.items() if name.startswith(top)}
    return {"key": workspace.start_game(top.rstrip("/") or "game", files)}


def _close_game(workspace: Workspace, asked: PageRequest) -> Json:
    if asked.text("game") in workspace.games:
        workspace.close(asked.text("game"))
    return {}


def _game_zip(workspace: Workspace, asked: PageRequest) -> Reply:
    from cardgen.editor.downloads import zip_reply

    key = asked.text("game")
    return zip_reply(key, {f"{key}/{name}": data for name, data in _files_of(workspace.read(key).project).items()})
