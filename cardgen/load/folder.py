"""From what a person names, such as a folder, a zip or a bundled id, to a project."""

import os
import re
import time
import unicodedata
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardgen.model.project import Entry, Project, checksum, tidy_name
from cardgen.runtime import assets, limits
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.messages import Message, joined, msg
from cardgen.tables.book import size_limit
from cardgen.tables.decode import decoded

# Memory is bounded, so past these a file is read when it is wanted, and refused if it has changed meanwhile.
_BYTES_HELD = 48_000_000
_FILES_LISTED = 10_000
# A larger file is trusted to be the same while its size and time are.
_ALWAYS_READ = 250_000
# In ns. So is a smaller one, once it is too old for a second save to have got the same time.
_SETTLED = 3_000_000_000


class _OnDisk(NamedTuple):
    path: str
    size: int
    changed: int


class Folder(Project):
    """Nothing outside the folder can be reached through it. Each listing and file is remembered as it is first seen."""

    on_disk = True

    def __init__(self, root: Path) -> None:
        self.root = self.folder = root.resolve()
        self._listings: dict[str, dict[str, Entry]] = {}
        self._on_disk: dict[str, _OnDisk] = {".": _OnDisk(str(self.root), 0, 0)}
        self._held: dict[str, bytes] = {}
        self._room = _BYTES_HELD
        self._opened = time.time_ns()
        self._checksums: dict[str, str] = {}

    @classmethod
    def snapshot(cls, root: Path, earlier: "Folder | None" = None) -> "Folder":
        """The folder as it is at this moment. Files that have not changed are shared with an `earlier` one."""
        folder = cls(root)
        for name, file in sorted(folder._survey().items(), key=lambda found: found[1].size):
            if file.size > folder._room:
                break
            is_same = earlier and name in earlier._held and earlier._on_disk[name] == file
            if earlier and is_same and (file.size > _ALWAYS_READ or file.changed < earlier._opened - _SETTLED):
                folder._hold(name, earlier._held[name])
                continue
            # One that cannot be read is a fault only if the game uses it.
            with suppress(OSError):
                folder._hold(name, Path(file.path).read_bytes())
        return folder

    def find(self, name: str) -> Path | None:
        """Where a file or folder is on the disk, as it is spelt there."""
        name = tidy_name(name)
        return Path(self._on_disk[name].path) if self._entry(name) else None

    def checksum(self, name: str) -> str:
        return self._checksums.get(tidy_name(name)) or super().checksum(name)

    def stamp(self, name: str) -> object:
        if self.has_file(name) and (file := self._on_disk[tidy_name(name)]).size > _ALWAYS_READ:
            return file
        return super().stamp(name)

    def _survey(self) -> dict[str, _OnDisk]:
        """The files that a game may use, nearest first. Hidden ones and PDFs are left until they are asked for."""
        files = {}
        waiting = deque(["."])
        while waiting and len(self._on_disk) < _FILES_LISTED:
            parent = waiting.popleft()
            for last, entry in self._listing(parent).items():
                name = f"{parent}/{last}".removeprefix("./")
                if last.startswith(".") or last.endswith(".pdf"):
                    continue
                if entry == "file":
                    files[name] = self._on_disk[name]
                elif entry == "folder":
                    waiting.append(name)
        return files

    def _listing(self, folder: str) -> Mapping[str, Entry]:
        if folder not in self._listings:
            entries: dict[str, Entry] = {}
            with suppress(OSError), os.scandir(self._on_disk[folder].path) as found:
                for item in sorted(found, key=lambda item: item.name):
                    last = _as_typed(item.name)
                    entries[last] = self._admit(item, f"{folder}/{last}".removeprefix("./"))
            self._listings[folder] = entries
        return self._listings[folder]

    def _admit(self, item: os.DirEntry[str], name: str) -> Entry:
        self._on_disk[name] = _OnDisk(item.path, 0, 0)
        with suppress(OSError):
            # A junction on Windows leads elsewhere too, and is no symbolic link.
            if item.is_symlink() or item.is_dir():
                target = Path(os.path.realpath(item.path))
                if not target.is_relative_to(self.root):
                    return "outside"
                if Path(os.path.realpath(Path(item.path).parent)).is_relative_to(target):
                    return "other"
            if item.is_dir():
                return "folder"
            if item.is_file():
                self._on_disk[name] = _stamped(item.path)
                return "file"
        return "other"

    def _contents(self, name: str, limit: limits.Limit) -> bytes:
        if name in self._held:
            limit.check(len(self._held[name]))
            return self._held[name]
        file = self._on_disk[name]
        limit.check(file.size)
        try:
            if _stamped(file.path) != file:
                message = msg("'{name}' has changed since the game was opened", name=name)
                raise Fault("changed", message, msg("wait until it is saved, then try again"))
            data = Path(file.path).read_bytes()
        except OSError as error:
            message = msg("cannot read '{name}': {why}", name=name, why=error.strerror)
            hint = msg("close the program that has it open, or check its permissions")
            raise Fault("unreadable", message, hint) from error
        if len(data) <= self._room:
            self._hold(name, data)
        else:
            self._checksums[name] = checksum(data)
        return data

    def _hold(self, name: str, data: bytes) -> None:
        self._held[name] = data
        self._room -= len(data)


def _stamped(path: str) -> _OnDisk:
    status = os.stat(path)  # noqa: PTH116 (a Path takes longer to make than the call does)
    # A copy or an unzip sets the old time of change, but cannot set the other.
    return _OnDisk(path, status.st_size, max(status.st_mtime_ns, status.st_ctime_ns))


def _as_typed(name: str) -> str:
    """Under an ASCII locale, Python hands over a Japanese name's bytes undecoded."""
    if name.isascii():
        return name
    decoded = re.sub("[\udc80-\udcff]+", lambda run: os.fsencode(run[0]).decode(errors="replace"), name)
    return unicodedata.normalize("NFC", decoded)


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
    return text_and_notes(project, name)[0]


def text_and_notes(project: Project, name: str) -> tuple[str, tuple[Message, ...]]:
    # Every reading counts in the ledger, though only the first is decoded.
    data = project.read(name, limit=limits.TEXT_FILE)
    if name not in project.texts:
        text, _, notes = decoded(data, name)
        project.texts[name] = text, notes
    return project.texts[name]
