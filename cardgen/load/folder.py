"""The only door to a game's files. Nothing outside the folder can be reached through it."""

import os
import posixpath
import re
import unicodedata
import zlib
from collections.abc import Sequence
from pathlib import Path

from cardgen.load.decode import decode
from cardgen.model import limits
from cardgen.model.diagnostics import Fault, did_you_mean


class Folder:
    """Names match in either Unicode normal form and in exact case, so a game opens alike on every system."""

    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self.checksums: dict[str, str] = {}
        self._listings: dict[Path, dict[str, str]] = {}

    def find(self, name: str) -> Path | None:
        """The file or folder with this relative name, if there is one."""
        tidy = posixpath.normpath(unicodedata.normalize("NFC", name).replace("\\", "/"))
        if tidy.startswith("/") or tidy[1:2] == ":" or tidy.split("/")[0] == ".." or "://" in name:
            raise _outside(name)
        path = self.root
        for part in tidy.split("/") if tidy != "." else ():
            if (entry := self._listing(path).get(part)) is None:
                return None
            path /= entry
        if not Path(os.path.realpath(path)).is_relative_to(self.root):
            raise _outside(name)
        return path

    def names(self, folder: str) -> list[str]:
        path = self.find(folder)
        return sorted(self._listing(path)) if path else []

    def walk(self, folder: str) -> list[str]:
        """Every file under a folder, named from there."""
        if (top := self.find(folder)) is None:
            return []
        found = (Path(parent, name).relative_to(top) for parent, _, names in os.walk(top) for name in names)
        return sorted(_as_typed(path.as_posix()) for path in found)

    def missing(self, name: str, what: str, others: Sequence[str] = ()) -> Fault:
        parent = posixpath.dirname(name.replace("\\", "/"))
        near = [posixpath.join(parent, entry) for entry in self.names(parent)]
        hint = did_you_mean(name, [*near, *others], "paths start from the folder that holds game.yaml")
        return Fault(f"missing-{what}", f"there is no {what} '{name}'", hint)

    def read(self, name: str, what: str = "file", limit: limits.Limit = limits.ASSET_FILE) -> bytes:
        path = self.find(name)
        if path is None or not path.is_file():
            raise self.missing(name, what)
        try:
            limit.check(path.stat().st_size)
            data = path.read_bytes()
        except OSError as error:
            hint = "close the program that has it open, or check its permissions"
            raise Fault("unreadable", f"cannot read '{name}': {error.strerror}", hint) from error
        self.checksums[name] = checksum(data)
        return data

    def text(self, name: str) -> str:
        text = decode(self.read(name, limit=limits.TEXT_FILE), name)
        self.checksums[name] = checksum(text.encode())
        return text

    def _listing(self, path: Path) -> dict[str, str]:
        if path not in self._listings:
            try:
                entries = sorted(entry.name for entry in path.iterdir())
            except OSError:
                entries = []
            self._listings[path] = {_as_typed(entry): entry for entry in entries}
        return self._listings[path]


def _as_typed(name: str) -> str:
    """Under an ASCII locale, Python hands over a Japanese name's bytes undecoded."""
    return unicodedata.normalize(
        "NFC", re.sub("[\udc80-\udcff]+", lambda run: os.fsencode(run[0]).decode(errors="replace"), name)
    )


def checksum(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"


def _outside(name: str) -> Fault:
    return Fault(
        "outside", f"'{name}' is outside the game's folder", "copy the file into the folder, and name it from there"
    )
