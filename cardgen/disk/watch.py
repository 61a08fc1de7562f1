"""Tells which game's files have been saved."""

import unicodedata
from collections.abc import Collection, Generator, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path, PurePath

import watchfiles
from watchfiles._rust_notify import WatchfilesRustInternalError

from cardgen.model.files import MANIFEST

# Editors' backups, and what a build's log may leave in the game's own folder.
_SCRATCH = ("~", "#", ".tmp", ".swp", ".swx", ".pyc", ".log", ".out")


@contextmanager
def watching(folders: Collection[Path], ignore: Path | None = None, lull: int = 20) -> Iterator[Iterator[Path]]:
    """Gives a folder after each burst of saves in it. No save is missed from the moment that the block is entered.

    A burst ends after a `lull` of so many milliseconds. A folder that is added to `folders` later is watched too.
    """
    with closing(_bursts(folders, _folded(ignore.resolve()) if ignore else None, lull)) as bursts:
        next(bursts)
        yield chain.from_iterable(bursts)


def _bursts(folders: Collection[Path], output: PurePath | None, lull: int) -> Generator[list[Path]]:
    """Whole folders are watched, so a save by rename counts. The first burst only says that watching has begun."""
    polling = None
    while True:
        watched = list(folders)
        roots = {folder: folder.resolve() for folder in watched}
        spellings = {folder: _folded(root) for folder, root in roots.items()}
        identities = [_identity(root) for root in roots.values()]
        events = watchfiles.watch(
            *(root for root in roots.values() if root.is_dir()),
            watch_filter=None,
            step=lull,
            debounce=400,
            rust_timeout=60,
            yield_on_timeout=True,
            force_polling=polling,
            ignore_permission_denied=True,
        )
        try:
            next(events)
            yield list(roots)
            for changes in events:
                paths = {_folded(path) for change, path in changes if _is_a_save(change, Path(path))}
                # A folder that is replaced whole takes its watch with it, and the new one may get its inode.
                if paths & set(spellings.values()) or identities != [_identity(root) for root in roots.values()]:
                    break
                yield [folder for folder, root in spellings.items() if any(_matters(p, root, output) for p in paths)]
                if len(folders) != len(watched):
                    break
        except FileNotFoundError:
            continue
        except (OSError, WatchfilesRustInternalError):
            # The system may have run out of watches.
            if polling:
                raise
            polling = True


def _identity(folder: Path) -> int | None:
    try:
        return folder.stat().st_ino
    except OSError:
        return None


def _folded(path: str | Path) -> PurePath:
    """macOS names a changed file as it is spelt on disk, which may differ in case and in form from what was typed."""
    return PurePath(unicodedata.normalize("NFD", str(path)).casefold())


def _is_a_save(change: watchfiles.Change, path: Path) -> bool:
    """A PDF may be a picture, unless a build wrote it."""
    if path.suffix == ".pdf":
        return not any((folder / MANIFEST).exists() for folder in path.parents[:3])
    return change != change.modified or not path.is_dir()


def _matters(path: PurePath, root: PurePath, output: PurePath | None) -> bool:
    if not path.is_relative_to(root) or path.name.endswith(_SCRATCH):
        return False
    if output and path.is_relative_to(output) and not root.is_relative_to(output):
        return False
    return not any(part.startswith((".", "~$")) for part in path.relative_to(root).parts)
