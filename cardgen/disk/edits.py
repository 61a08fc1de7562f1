"""Writes an edit into a game's folder: all its files or none, and never over one that has changed meanwhile."""

import os
import posixpath
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from cardgen.disk.files import STAGE, move_all, replacement, staging
from cardgen.load.folder import Folder
from cardgen.model.project import tidy_name
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.splices.cards import changed_meanwhile


def write_edit(root: Path, before: Mapping[str, bytes | None], after: Mapping[str, bytes | None]) -> None:
    """None stands for no file. A name that a link leads out of the folder is refused."""
    folder = Folder(root)
    folder.find(STAGE)
    paths = {name: _path(folder, tidy_name(name)) for name in after}
    try:
        with staging(folder.root) as stage:
            moves = []
            for number, (name, data) in enumerate(after.items()):
                path, draft = paths[name], stage / str(number)
                if data is None:
                    moves.append((path, draft))
                else:
                    moves.append(replacement(path, data, draft))
            # As late as can be, so that another program has next to no time to save.
            for name, path in paths.items():
                _check(path, name, before[name])
            move_all(moves, stage)
    except OSError as error:
        message = msg("cannot write '{path}': {cause}. Nothing was written", path=root, cause=error.strerror)
        raise Fault("write", message, msg("close the program that has it open, or check its permissions")) from None
    finally:
        for name, path in paths.items():
            _prune(path, name.count("/"))


def _path(folder: Folder, name: str) -> Path:
    """As it is spelt on the disk, as far as it exists."""
    parent, last = posixpath.split(name)
    return folder.find(name) or _path(folder, parent or ".") / last


def _check(path: Path, name: str, expected: bytes | None) -> None:
    if expected is None:
        if os.path.lexists(path):
            raise changed_meanwhile(name)
    elif not path.is_file() or path.read_bytes() != expected:
        raise changed_meanwhile(name)
    elif not os.access(path, os.W_OK):
        message = msg("'{name}' is read-only, so it was left as it is", name=name)
        raise Fault("write", message, msg("close the program that has it open, or check its permissions"))


def _prune(path: Path, depth: int) -> None:
    """The folders that the edit has left empty."""
    with suppress(OSError):
        for parent in path.parents[:depth]:
            parent.rmdir()
