"""Tells which game's files have been saved."""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

import watchfiles

# Editors' backups and Excel's lock files.
_SCRATCH = ("~", ".tmp", ".swp", ".swx", ".pyc", ".pdf")


def changed_games(
    folders: Sequence[Path], ignore: Path | None = None, stop: threading.Event | None = None
) -> Iterator[Path]:
    """A folder, as given, after each burst of saves in it. Whole folders are watched, so a save by rename counts."""
    roots = {folder: folder.resolve() for folder in folders}
    output = ignore.resolve() if ignore else None

    def matters(path: Path, root: Path) -> bool:
        if not path.is_relative_to(root) or path.name.endswith(_SCRATCH):
            return False
        if output and path.is_relative_to(output) and not root.is_relative_to(output):
            return False
        return not any(part.startswith((".", "~$")) for part in path.relative_to(root).parts)

    for changes in watchfiles.watch(*roots.values(), watch_filter=None, step=30, debounce=400, stop_event=stop):
        yield from (folder for folder, root in roots.items() if any(matters(Path(path), root) for _, path in changes))
