"""Writes into a game's own folder: a whole new game, or some of its files."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cardgen.disk.files import STAGE, check_name, made, move_all, replacement, staging
from cardgen.load.folder import Folder
from cardgen.model.files import File
from cardgen.model.results import OutputFile
from cardgen.runtime.assets import GAME_FILE
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

# A folder that holds only these is empty to its owner.
_UNSEEN = {".git", ".DS_Store", "Thumbs.db", "desktop.ini", STAGE}


def write_game(target: Path, files: Iterable[File]) -> tuple[OutputFile, ...]:
    """Whole or not at all. An empty folder is filled and not replaced, since a shell may be standing in it."""
    written = []
    check_name(target)
    with _explained(target):
        if os.path.lexists(target) and not _is_empty(target):
            message = msg("'{path}' already exists and is not an empty folder, so nothing was written", path=target)
            raise Fault("exists", message, msg("name a new or empty folder"))
        # The stage is a plain folder inside the target. Files made in a temporary one stay private on Windows.
        with made(target), staging(target) as stage:
            for file in files:
                _put(stage, file)
                written.append(OutputFile(target / file.name, 0, "", file.name))
            _move_in(stage, target)
    return tuple(written)


def _put(stage: Path, file: File) -> None:
    path = stage / file.name
    check_name(path)
    if path.exists():
        message = msg("this disk cannot tell '{name}' from another of the game's files", name=file.name)
        raise Fault("write", message, msg("rename one of them: their names differ only in case"))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file.data)


def _is_empty(folder: Path) -> bool:
    return folder.is_dir() and all(path.name in _UNSEEN for path in folder.iterdir())


def _move_in(stage: Path, target: Path) -> None:
    """game.yaml comes last, so that a folder which has it is a whole game."""
    moved = []
    try:
        for path in sorted(stage.iterdir(), key=lambda path: path.name == GAME_FILE):
            if not os.path.lexists(target / path.name):
                moved.append(path.rename(target / path.name))
    except BaseException:
        for path in moved:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
        raise


def update_game(folder: Path, files: Iterable[File]) -> tuple[OutputFile, ...]:
    """Adds or replaces these files, all of them or none."""
    game, written = Folder(folder), []
    moves: list[tuple[Path, Path]] = []
    with _explained(folder), staging(folder) as stage:
        for file in files:
            # This refuses a link that leads out of the game's folder, and keeps the name's spelling on disk.
            path = game.find(file.name) or folder / file.name
            moves.append(replacement(path, file.data, stage / str(len(moves))))
            written.append(OutputFile(folder / file.name, 0, file.how, file.name))
        move_all(moves, stage)
    return tuple(written)


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = msg("cannot write '{path}': {cause}. Nothing was written", path=folder, cause=error.strerror)
        raise Fault("write", message, msg("name a folder that you can write to, on a disk with free space")) from None
