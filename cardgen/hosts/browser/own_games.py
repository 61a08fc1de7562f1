"""The requests that only a browser needs, where there is no folder to hold a person's own games."""

import io
import posixpath
import zipfile

from cardgen.editor.page_request import Json, PageRequest, Reply
from cardgen.editor.workspace import Requests, Workspace
from cardgen.load.archive import Archive
from cardgen.model.project import Project
from cardgen.runtime import limits
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg


def files_of(project: Project) -> dict[str, bytes]:
    return {name: project.read(name) for name in project.walk()}


def open_game(workspace: Workspace, asked: PageRequest) -> Json:
    """From one zip, or from a folder's files. It never replaces a game, since that may hold edits."""
    names = list(asked.files)
    if len(names) == 1 and names[0].lower().endswith(".zip"):
        name, files = names[0][:-4], files_of(Archive(asked.files[names[0]]))
    else:
        name, files = _folder(asked)
    return {"key": workspace.start_game(name, files)}


def close_game(workspace: Workspace, asked: PageRequest) -> Json:
    if asked.text("game") in workspace.games:
        workspace.close(asked.text("game"))
    return {}


def game_zip(workspace: Workspace, asked: PageRequest) -> Reply:
    key = asked.text("game")
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files_of(workspace.read(key).project).items():
            archive.writestr(f"{key}/{name}", data)
    return Reply({"name": f"{key}.zip", "type": "application/zip"}, file.getvalue())


def _folder(asked: PageRequest) -> tuple[str, dict[str, bytes]]:
    limits.ZIP_ENTRIES.check(len(asked.files))
    games = [name for name in asked.files if posixpath.basename(name) == GAME_FILE and name.count("/") <= 1]
    if len(games) != 1:
        hint = msg("choose the one folder that holds game.yaml, or a zip of it")
        raise Fault("missing-game", msg("this is not a game's folder"), hint)
    top = games[0].removesuffix(GAME_FILE)
    files = {name.removeprefix(top): data for name, data in asked.files.items() if name.startswith(top)}
    return top.rstrip("/") or "game", files


REQUESTS: Requests = {"open": open_game, "close": close_game, "game-zip": game_zip}
