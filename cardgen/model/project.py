"""A game's files as an unchanging source of bytes. It is the engine's only door to the outside."""

import posixpath
import reprlib
import unicodedata
import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Literal, TypeAlias

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Choices, Fault
from cardgen.runtime.ledger import note_read
from cardgen.runtime.messages import Message, msg
from cardgen.runtime.requests import WrongArgument, checked

# `outside` is a link that leads out of the project, and `other` is such as a pipe.
Entry: TypeAlias = Literal["file", "folder", "outside", "other"]

_MISSING = {
    "file": msg("there is no file '{name}'"),
    "picture": msg("there is no picture '{name}'"),
    "font": msg("there is no font '{name}'"),
}


class Project(ABC):
    """Names match in either Unicode normal form and in exact case, so a game opens alike on every system."""

    # Where it came from, if that is a folder on a disk.
    folder: Path | None = None
    # Whether it was opened from a disk, as a folder or a zip. If not, no second process is started for it.
    on_disk = False

    @abstractmethod
    def _listing(self, folder: str) -> Mapping[str, Entry]:
        """What is in a folder that exists. The top is `.`."""

    @abstractmethod
    def _contents(self, name: str, limit: limits.Limit) -> bytes:
        """The bytes of a file that exists."""

    def has_file(self, name: str) -> bool:
        name = tidy_name(name)
        note_read("file", name)
        return self._entry(name) == "file"

    def has_folder(self, name: str) -> bool:
        name = tidy_name(name)
        note_read("folder", name)
        return self._entry(name) == "folder"

    def names(self, folder: str) -> list[str]:
        if not self.has_folder(folder):
            return []
        return sorted(self._listing(tidy_name(folder)))

    def walk(self, folder: str = ".") -> list[str]:
        """Every file under a folder, named from there."""
        if not self.has_folder(folder):
            return []
        limits.NESTING.check(folder.count("/"))
        files = []
        for name, entry in self._listing(tidy_name(folder)).items():
            if entry == "file":
                files.append(name)
            elif entry == "folder":
                files += [f"{name}/{inner}" for inner in self.walk(f"{folder}/{name}")]
        return sorted(files)

    def read(self, name: str, what: str = "file", limit: limits.Limit = limits.ASSET_FILE) -> bytes:
        """`what` is file, picture or font, for the fault if it is missing."""
        if not self.has_file(name):
            raise self.missing(name, what)
        return self._contents(tidy_name(name), limit)

    def missing(self, name: str, what: str) -> Fault:
        parent, last = posixpath.split(name.replace("\\", "/"))
        hint = msg("paths start from the folder that holds game.yaml")
        if self.has_folder(parent):
            if parent not in self._stems:
                # By their stems, since a shared folder and ending would make any two short names seem alike.
                files = {posixpath.splitext(entry)[0]: entry for entry in self.names(parent)}
                self._stems[parent] = files, Choices(files)
            files, stems = self._stems[parent]
            if near := stems.nearest(posixpath.splitext(last)[0]):
                hint = msg("did you mean '{name}'?", name=posixpath.join(parent, files[near]))
        return Fault(f"missing-{what}", _MISSING[what].given(name=name), hint)

    @cached_property
    def _stems(self) -> dict[str, tuple[dict[str, str], Choices]]:
        """Of each folder that a file is missing from. A whole delivery may be misnamed."""
        return {}

    @cached_property
    def texts(self) -> dict[str, tuple[str, tuple[Message, ...]]]:
        """Each file that has been read as text, with the notes on how."""
        return {}

    def checksum(self, name: str) -> str:
        """Empty where there is no such file."""
        if not self.has_file(name):
            return ""
        return checksum(self.read(name))

    def stamp(self, name: str) -> object:
        """Equal in two projects only if the file is. It can be much quicker than a checksum."""
        return self.checksum(name)

    @checked
    def with_files(self, changes: Mapping[str, bytes | str | None]) -> "Project":
        """Another project, in which these files are replaced or added. None removes one."""
        return Memory({name: _as_bytes(name, data) for name, data in changes.items()}, under=self)

    def _entry(self, name: str) -> Entry | None:
        if name == ".":
            return "folder"
        parent, last = posixpath.split(name)
        parent = parent or "."
        if name.count("/") > limits.NESTING.most or self._entry(parent) != "folder":
            return None
        entry = self._listing(parent).get(last)
        if entry == "outside":
            raise _outside(name)
        return entry


class Memory(Project):
    """Files by name, laid over another project if there is one `under` them."""

    def __init__(self, files: Mapping[str, bytes | None], under: Project | None = None) -> None:
        self._files = {tidy_name(name): data for name, data in files.items()}
        self._under: Project | None = under
        if isinstance(under, Memory):
            # A long run of edits stays one layer deep.
            self._files = under._files | self._files
            self._under = under._under
        self.folder = under.folder if under else None
        self.on_disk = bool(under and under.on_disk)
        self._listings = listings([name for name, data in self._files.items() if data is not None])
        self._removed = {name for name, data in self._files.items() if data is None}
        self._merged: dict[str, dict[str, Entry]] = {}

    def stamp(self, name: str) -> object:
        if self._under and tidy_name(name) not in self._files:
            return self._under.stamp(name)
        return super().stamp(name)

    def _listing(self, folder: str) -> Mapping[str, Entry]:
        if folder not in self._merged:
            entries: dict[str, Entry] = {}
            if self._under and self._under._entry(folder) == "folder":
                for name, entry in self._under._listing(folder).items():
                    if tidy_name(f"{folder}/{name}") not in self._removed:
                        entries[name] = entry
            self._merged[folder] = entries | self._listings.get(folder, {})
        return self._merged[folder]

    def _contents(self, name: str, limit: limits.Limit) -> bytes:
        data = self._files.get(name)
        if data is None:
            assert self._under
            return self._under._contents(name, limit)
        limit.check(len(data))
        return bytes(data)


def _as_bytes(name: object, data: object) -> bytes | None:
    if not isinstance(name, str) or not isinstance(data, str | bytes | bytearray | None):
        message = msg("a file cannot be {value}", value=reprlib.repr({name: data}))
        hint = msg("give each file's name as a string, and its contents as bytes or a string")
        raise WrongArgument("source", message, hint)
    if isinstance(data, str):
        return data.encode(errors="replace")
    return None if data is None else bytes(data)


def listings(files: Sequence[str]) -> dict[str, dict[str, Entry]]:
    """What is in each folder, given the tidy name of every file."""
    folders: dict[str, dict[str, Entry]] = {".": {}}
    for file in files:
        parts = file.split("/")
        limits.NESTING.check(len(parts))
        for depth, part in enumerate(parts):
            parent = "/".join(parts[:depth]) or "."
            folders.setdefault(parent, {})[part] = "file" if depth == len(parts) - 1 else "folder"
    return folders


def tidy_name(name: str) -> str:
    """The one spelling of a name inside a project. A name that leads outside is a fault."""
    tidy = posixpath.normpath(unicodedata.normalize("NFC", name).replace("\\", "/"))
    if tidy.startswith("/") or tidy[1:2] == ":" or tidy.split("/")[0] == ".." or "://" in name:
        raise _outside(name)
    return tidy


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def _outside(name: str) -> Fault:
    message = msg("'{name}' is outside the game's folder", name=name)
    return Fault("outside", message, msg("copy the file into the folder, and name it from there"))
