"""A zip file as a project. Nothing is unpacked until it is read."""

import io
import posixpath
import zipfile
import zlib
from collections.abc import Mapping

from cardgen.model.project import Entry, Project, listings, tidy_name
from cardgen.runtime import limits
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.tables.decode import decode

_UTF8_NAME = 0x800
_DIRECTORY_RECORD = b"PK\1\2"
# Only these unpack a little at a time. A few bytes of bzip2 or LZMA could fill the memory at once.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, OverflowError)


class Archive(Project):
    """The game is the folder in the zip that holds game.yaml, since people zip either a folder or its contents."""

    def __init__(self, data: bytes) -> None:
        limits.ZIP_FILE.check(len(data))
        # Reading a directory of millions takes minutes, so its records are counted first.
        limits.ZIP_ENTRIES.check(data.count(_DIRECTORY_RECORD))
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _DAMAGE as error:
            raise _damaged() from error
        limits.ZIP_UNPACKED.check(sum(member.file_size for member in self._zip.infolist()))
        members = _by_name([member for member in self._zip.infolist() if member.filename and not member.is_dir()])
        top = _game_folder(list(members))
        self._members = {name.removeprefix(top): member for name, member in members.items() if name.startswith(top)}
        self._listings = listings(list(self._members))

    def _listing(self, folder: str) -> Mapping[str, Entry]:
        return self._listings[folder]

    def _contents(self, name: str, limit: limits.Limit) -> bytes:
        member = self._members[name]
        limit.check(member.file_size)
        if member.compress_type not in _METHODS:
            raise _damaged()
        try:
            with self._zip.open(member) as file:
                # With a size, no more is unpacked than the zip admits to.
                return file.read(member.file_size)
        except _DAMAGE as error:
            raise _damaged() from error


def _by_name(members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    """Windows and macOS write names in their own encodings without saying so, and Python reads those as cp437."""
    unmarked = [member for member in members if not member.flag_bits & _UTF8_NAME and "\n" not in member.filename]
    spelling = "\n".join(member.orig_filename for member in unmarked).encode("cp437")
    names = dict(zip(unmarked, decode(spelling, "zip").split("\n"), strict=False))
    return {tidy_name(names.get(member, member.filename)): member for member in members}


def _game_folder(names: list[str]) -> str:
    """What comes before the name of the game file that is nearest the top."""
    games = [name for name in names if posixpath.basename(name) == GAME_FILE]
    if not games:
        raise Fault("missing-game", msg("there is no game.yaml in this zip"), msg("zip the game's whole folder"))
    first, *others = sorted(games, key=lambda name: name.count("/"))
    if others and others[0].count("/") == first.count("/"):
        message = msg("this zip holds more than one game: {one} and {other}", one=first, other=others[0])
        raise Fault("missing-game", message, msg("zip each game's folder on its own"))
    return first.removesuffix(GAME_FILE)


def _damaged() -> Fault:
    message = msg("this zip is damaged, has a password, or is packed in an unusual way")
    return Fault("unreadable", message, msg("zip the game's folder again, with no password"))
