"""What a host of the page needs, be it the preview's server or a worker in a browser. It is not part of the promise."""

from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from cardgen.editor.page_request import Cancelled, Reply
from cardgen.editor.studio import EDITS, Studio
from cardgen.editor.workspace import Contents, Keeper
from cardgen.load.folder import Folder, open_project
from cardgen.model.project import Project
from cardgen.runtime import assets
from cardgen.text.fonts import BUNDLED

__all__ = [
    "EDITS",
    "PAGE_FONTS",
    "Cancelled",
    "Contents",
    "Keeper",
    "Project",
    "Reply",
    "Studio",
    "home_for_games",
    "is_fixed",
    "saves_in",
    "snapshot",
]

PAGE_FONTS = {"text": assets.FONTS / BUNDLED["gothic"].regular, "heading": assets.FONTS / BUNDLED["rounded"].regular}


def snapshot(path: Path, earlier: Project | None = None) -> Project:
    """A folder as it is at this moment, even with no game.yaml in it. A zip is read once."""
    if path.is_file():
        return earlier or open_project(path)
    if (path / assets.JOURNAL).exists():
        from cardgen.disk.game_folder import mend

        mend(path)
    return Folder.snapshot(path, earlier if isinstance(earlier, Folder) else None)


def saves_in(folders: Collection[Path]) -> AbstractContextManager[Iterator[Path]]:
    """As `watch`, but sooner: a file that is caught half written costs the page only a moment."""
    from cardgen.disk.watch import watching

    return watching(folders, lull=4)


def is_fixed(path: Path) -> bool:
    """A bundled game or a zip, which is edited in a copy."""
    return path.is_file() or any(path.is_relative_to(own.resolve()) for own in (assets.GAMES, assets.TEMPLATES))


def home_for_games() -> Path:
    """The working folder. Inside a game, it is the folder that holds that game, so that none lies in another."""
    here = assets.game_here()
    return (here.parent if here else Path.cwd()).resolve()
