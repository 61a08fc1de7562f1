"""The one way that a game's own files are written: all of them or none, and never over a save made meanwhile.

Each old file is first moved aside, which no other program's save can slip past, and only then compared. Its successor
goes in by a call that fails if the name has been taken again. A journal lets the next run undo a write that was killed.
"""

import json
import os
import posixpath
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from cardgen.disk.files import LOCK, check_name, drafted, locked, made, uninterrupted
from cardgen.load.folder import Folder
from cardgen.model.project import checksum, tidy_name
from cardgen.runtime.assets import GAME_FILE, JOURNAL
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

_STAGE = posixpath.dirname(JOURNAL)
_OURS = posixpath.dirname(_STAGE)
# It has a folder for each of the last writes, with the files that the write replaced.
REPLACED = f"{_OURS}/replaced"
_WRITES_KEPT = 50
# A folder that holds only these is empty to its owner.
_UNSEEN = {".git", ".DS_Store", "Thumbs.db", "desktop.ini", LOCK, _OURS}


class FileChange(NamedTuple):
    """None stands for no file."""

    name: str
    before: bytes | None
    after: bytes | None


def change_files(root: Path, changes: Iterable[FileChange]) -> list[str]:
    """Returns their names. One that a link leads out of the folder is refused."""
    with _writing(root) as folder:
        stage, old, journal = folder.root / _STAGE, {}, {}
        for name, before, after in changes:
            path = _path(folder, tidy_name(name))
            # A link stays a link.
            name = (path if after is None else path.resolve()).relative_to(folder.root).as_posix()
            if before is not None and path.is_file() and not os.access(path, os.W_OK):
                message = msg("'{name}' is read-only, so it was left as it is", name=name)
                raise Fault("write", message, msg("close the program that has it open, or check its permissions"))
            if after is not None:
                _draft(stage / "new" / name, after, path)
            old[name], journal[name] = before, None if after is None else checksum(after)
        # game.yaml comes last, so that a format or a new game is declared only once the rest is in place.
        journal = dict(sorted(journal.items(), key=lambda entry: entry[0] == GAME_FILE))
        drafted(stage / "listing", json.dumps(journal).encode()).replace(folder.root / JOURNAL)
        with uninterrupted():
            try:
                for name in journal:
                    _swap(folder.root, name, old[name], arrives=journal[name] is not None)
                # A program that had a file open has gone on writing to the one that was moved aside.
                for name in journal:
                    _compare(stage / "old" / name, name, old[name])
            except BaseException:
                _undo(folder.root, journal)
                raise
            _finish(folder.root, journal)
        return list(old)


def write_game(root: Path, files: Iterable[tuple[str, bytes]]) -> list[str]:
    """An empty folder is filled and not replaced, since a shell may be standing in it."""
    check_name(root)
    with _explained(root):
        mend(root)
        if os.path.lexists(root) and not (root.is_dir() and all(path.name in _UNSEEN for path in root.iterdir())):
            message = msg("'{path}' already exists and is not an empty folder, so nothing was written", path=root)
            raise Fault("exists", message, msg("name a new or empty folder"))
        with made(root):
            return change_files(root, (FileChange(name, None, data) for name, data in files))


def remove_game(root: Path, files: Mapping[str, bytes | None]) -> None:
    """Takes back a game that is just as it was written. Hidden files, such as a repository's, keep the folder."""
    change_files(root, [FileChange(name, data, None) for name, data in files.items()])
    shutil.rmtree(root / _OURS, ignore_errors=True)
    with suppress(OSError):
        root.rmdir()


def mend(root: Path) -> None:
    """Waits for a write that is under way, and undoes one that was killed."""
    if os.path.lexists(root / JOURNAL):
        with _writing(root):
            pass


@contextmanager
def _writing(root: Path) -> Iterator[Folder]:
    """The folder with nothing unfinished in it, and no other cardgen writing."""
    root = root.resolve()
    # A stranger's game may have links in these places.
    for name in JOURNAL, REPLACED, f"{_STAGE}/old":
        Folder(root).find(name)
    with _explained(root), locked(root):
        try:
            _settle(root)
            (root / _STAGE).mkdir(parents=True, exist_ok=True)
            yield Folder(root)
        finally:
            if not os.path.lexists(root / JOURNAL):
                _clear_stage(root)


def _settle(root: Path) -> None:
    """A killed write stands if its last file is in place, and is undone if not."""
    journal = {}
    with suppress(FileNotFoundError, ValueError, TypeError):
        journal = {tidy_name(name): new for name, new in dict(json.loads((root / JOURNAL).read_bytes())).items()}
    folder, stage = Folder(root), root / _STAGE
    for name in journal:
        for place in "", f"{_STAGE}/old/", f"{_STAGE}/new/", f"{_STAGE}/undone/":
            folder.find(place + name)
    if journal and _is_done(stage, *list(journal.items())[-1]):
        _finish(root, journal)
    elif journal:
        _undo(root, journal)
    _clear_stage(root)


def _is_done(stage: Path, name: str, new: str | None) -> bool:
    if new is None:
        return os.path.lexists(stage / "old" / name)
    return not (stage / "new" / name).exists() and not (stage / "undone" / name).exists()


def _path(folder: Folder, name: str) -> Path:
    """As it is spelt on the disk, as far as it exists."""
    parent, last = posixpath.split(name)
    return folder.find(name) or _path(folder, parent or ".") / last


def _draft(draft: Path, data: bytes, replaces: Path) -> None:
    check_name(replaces)
    draft.parent.mkdir(parents=True, exist_ok=True)
    if draft.exists():
        message = msg("this disk cannot tell '{name}' from another of the game's files", name=replaces.name)
        raise Fault("write", message, msg("rename one of them: their names differ only in case"))
    drafted(draft, data)
    if replaces.is_file():
        shutil.copymode(replaces, draft)


def _swap(root: Path, name: str, before: bytes | None, *, arrives: bool) -> None:
    stage = root / _STAGE
    if before is not None:
        with suppress(FileNotFoundError):
            _move(root / name, stage / "old" / name)
        _compare(stage / "old" / name, name, before)
    if arrives and not _put(stage / "new" / name, root / name):
        raise _changed_meanwhile(name)


def _changed_meanwhile(file: str) -> Fault:
    message = msg("'{name}' was changed elsewhere meanwhile, so it was left as it is", name=file)
    return Fault("changed", message, msg("look at what it says now, then try again"))


def _compare(aside: Path, name: str, before: bytes | None) -> None:
    if before is not None and not (aside.is_file() and aside.read_bytes() == before):
        raise _changed_meanwhile(name)


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _put(source: Path, target: Path) -> bool:
    """A move that never replaces a file."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, target)
    except OSError:
        # Some disks have no links. On Windows, renaming never replaces either.
        if os.path.lexists(target):
            return False
        source.rename(target)
    else:
        source.unlink()
    return True


def _undo(root: Path, journal: Mapping[str, str | None]) -> None:
    """Only what is still as it was written is taken out. It can be killed too, and begun again."""
    stage = root / _STAGE
    for name, new in reversed(list(journal.items())):
        path, undone, old = root / name, stage / "undone" / name, stage / "old" / name
        draft = stage / "new" / name
        arrived = not draft.exists() or (path.exists() and draft.samefile(path))
        if new and arrived and not undone.exists() and path.is_file() and checksum(path.read_bytes()) == new:
            _move(path, undone)
        if undone.is_file() and checksum(undone.read_bytes()) != new:
            _put(undone, path)
        if os.path.lexists(old):
            _put(old, path)
    _finish(root, journal)


def _finish(root: Path, journal: Iterable[str]) -> None:
    (root / JOURNAL).unlink()
    for name in journal:
        _prune(root, name)


def _clear_stage(root: Path) -> None:
    """Whatever is still aside is kept."""
    stage, kept = root / _STAGE, root / REPLACED
    if any(not path.is_dir() for path in (stage / "old").rglob("*")):
        _move(stage / "old", kept / f"{datetime.now():%Y%m%d-%H%M%S-%f}")
        with suppress(FileExistsError):
            drafted(root / _OURS / ".gitignore", b"*\n")
        writes = sorted(kept.iterdir())
        # Typing makes a write for each letter, so the first of each hour lasts longer.
        hourly = {write.name[: len("YYYYMMDD-HH")]: write for write in reversed(writes)}
        for earlier in set(writes[:-_WRITES_KEPT]) - set(list(hourly.values())[:_WRITES_KEPT]):
            shutil.rmtree(earlier, ignore_errors=True)
    shutil.rmtree(stage, ignore_errors=True)
    _prune(root, _STAGE)


def _prune(root: Path, name: str) -> None:
    """The folders above a name, if they are left empty."""
    with suppress(OSError):
        for parent in (root / name).parents[: name.count("/")]:
            parent.rmdir()


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = msg("cannot write '{path}': {cause}. Nothing was written", path=folder, cause=error.strerror)
        hint = msg(
            "close any program that has one of its files open, and check the folder's permissions and free space"
        )
        raise Fault("write", message, hint) from None
