"""Files that are replaced whole or not at all, and why one could not be."""

import errno
import os
import shutil
import signal
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardgen.runtime.devices import why_not
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option

# The folder where a batch waits until all of it is written.
STAGE = ".cardgen-unfinished"
# Windows cannot lock a folder itself, so it locks this file in it.
LOCK = ".cardgen.lock"


def check_name(path: Path) -> None:
    """What is written to a device is lost. Which names are devices differs between versions, so Windows is asked."""
    if os.name == "nt":
        for step in path, *path.parents:
            if os.path.abspath(step).startswith("\\\\.\\"):  # noqa: PTH100
                raise Fault("write", *why_not(step.name))


def drafted(draft: Path, parts: Iterable[bytes]) -> Path:
    """Written through to the disk. After a power cut, the file that it replaces is old or new, and never empty."""
    with draft.open("xb") as file:
        file.writelines(parts)
        file.flush()
        os.fsync(file.fileno())
    return draft


def write_whole(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.unfinished")
    try:
        # Whatever has the draft's name may be a link, which must not be written through.
        draft.unlink(missing_ok=True)
        drafted(draft, [data]).replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """Each run has a folder of its own, so that what an earlier one could not clear away is never in the way."""
    shutil.rmtree(folder / STAGE, ignore_errors=True)
    stage = folder / STAGE / os.urandom(4).hex()
    try:
        stage.parent.mkdir(exist_ok=True)
        stage.mkdir()
        yield stage
    finally:
        shutil.rmtree(folder / STAGE, ignore_errors=True)


def move_all(moves: list[tuple[Path, Path]], stage: Path) -> None:
    """If one fails, as on a file that a viewer holds, those before it are undone."""
    backups: dict[Path, Path] = {}
    for _, target in moves:
        if target.exists() and target not in backups:
            # A copy, since Windows cannot delete a hard link to a file that a viewer holds.
            backups[target] = stage / f"previous-{len(backups)}"
            shutil.copy2(target, backups[target])
    undo: list[tuple[Path, Path]] = []
    with uninterrupted():
        try:
            for source, target in moves:
                source.replace(target)
                undo.append((backups[target], target) if target in backups else (target, source))
        except BaseException:
            for source, target in reversed(undo):
                with suppress(OSError):
                    source.replace(target)
            raise


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C, a request to end and a closed terminal all wait the moment that it takes to swap the files."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    handlers = {number: signal.signal(number, lambda caught, _: received.append(caught)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler or signal.SIG_DFL)
        for number in dict.fromkeys(received):
            signal.raise_signal(number)


@contextmanager
def made(folder: Path) -> Iterator[None]:
    """Makes a folder with its parents. If the block fails, those that are new and still empty go again."""
    check_name(folder)
    absent = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        for path in absent:
            with suppress(OSError):
                (path / LOCK).unlink(missing_ok=True)
                path.rmdir()
        raise


def unwritable(error: OSError, folder: Path) -> Fault:
    """Names the file that the person knows, never one in the stage."""
    names = (str(name) for name in (error.filename2, error.filename) if name)
    path = next((Path(name) for name in names if STAGE not in name), folder)
    cause: str
    if error.errno in (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", None)):
        cause = msg("the disk is full")
        hint = msg("free some space, or choose another folder with {out}")
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EBUSY, errno.ETXTBSY) and path.is_file():
        cause = msg("another program has it open, or it is read-only")
        hint = msg("close it in your PDF viewer, then try again")
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        cause = msg("the folder is read-only")
        hint = msg("choose a folder that you can write to with {out}")
    elif error.errno in (errno.EEXIST, errno.ENOTDIR):
        cause = msg("a file is where a folder should be")
        hint = msg("move that file, or choose another folder with {out}")
    else:
        cause = error.strerror or str(error)
        hint = msg("choose another folder with {out}")
    message = msg("cannot write '{path}': {cause}. The earlier files are unchanged", path=path, cause=cause)
    return Fault("write", message, hint.given(out=Option("out")))
