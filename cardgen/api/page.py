"""What a host of the page needs, be it the preview's server or a worker in a browser. It is not part of the promise."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path

from cardgen.load.folder import Folder
from cardgen.load.source import open_project
from cardgen.model import assets
from cardgen.model.project import Project
from cardgen.studio.asked import Cancelled, Reply
from cardgen.studio.studio import Studio
from cardgen.text.fonts import BUNDLED

__all__ = ["PAGE_FONTS", "Cancelled", "Project", "Reply", "Studio", "saves_in", "snapshot"]

PAGE_FONTS = {"text": assets.FONTS / BUNDLED["gothic"].regular, "heading": assets.FONTS / BUNDLED["rounded"].regular}


def snapshot(path: Path, earlier: Project | None = None) -> Project:
    """A folder as it is at this moment, even with no game.yaml in it. A zip is read once."""
    if path.is_file():
        return earlier or open_project(path)
    return Folder.snapshot(path, earlier if isinstance(earlier, Folder) else None)


def saves_in(folders: Iterable[Path]) -> AbstractContextManager[Iterator[Path]]:
    """As `watch`, but sooner: a file that is caught half written costs the page only a moment."""
    from cardgen.disk.watch import watching

    return watching(list(folders), lull=4)
