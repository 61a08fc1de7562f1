"""From what a person names, such as a folder, a zip or a bundled id, to a project and its text."""

from pathlib import Path

from cardgen.load.folder import Folder
from cardgen.model.project import Project
from cardgen.runtime import assets, limits
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.messages import joined, msg
from cardgen.tables.book import size_limit
from cardgen.tables.decode import decode


def find_game(source: str | Path) -> Path:
    """The folder or zip of a bundled id, a folder, or a game.yaml. A folder of the same name beats a bundled game."""
    path = Path(source)
    if path.name == GAME_FILE and assets.is_game(path.parent):
        return path.parent
    if assets.is_game(path) or (path.suffix.lower() == ".zip" and path.is_file()):
        return path
    bundled = assets.bundled_games()
    if str(source) in bundled:
        return assets.GAMES / source
    if path.is_dir():
        message = msg("there is no game.yaml in '{folder}'", folder=source)
        raise Fault("missing-game", message, msg("start a game with `cardgen new DIR`"))
    hint = msg("name a folder that holds a game.yaml, or one of: {games}", games=joined(bundled))
    raise Fault("missing-game", msg("there is no game '{name}'", name=source), did_you_mean(str(source), bundled, hint))


def open_project(source: str | Path | Project) -> Project:
    """The game's files as they are at this moment."""
    if isinstance(source, Project):
        return source
    path = find_game(source)
    if path.is_dir():
        return Folder.snapshot(path)
    from cardgen.load.archive import Archive

    path = path.resolve()
    archive = Archive(Folder(path.parent).read(path.name, limit=limits.ZIP_FILE))
    archive.on_disk = True
    return archive


def read_named(path: Path) -> bytes:
    """A list or a printer file, which a person names by its own path and not from a game's folder."""
    if not path.is_file():
        raise Fault("missing-file", msg("there is no file '{name}'", name=path), msg("check its name and its folder"))
    real = path.resolve()
    return Folder(real.parent).read(real.name, limit=size_limit(real.name))


def read_text(project: Project, name: str) -> str:
    return decode(project.read(name, limit=limits.TEXT_FILE), name)
