"""Files that are replaced whole or not at all, by one writer at a time, and why one could not be."""

import errno
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardgen.runtime.devices import why_not
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.runtime.progress import listener

# The folder where a batch waits until all of it is written.
STAGE = ".cardgen-unfinished"
# Windows cannot lock a folder itself, so it locks this file in it.
LOCK = ".cardgen.lock"
# The seconds to wait for another writer.
PATIENCE = 20.0


def check_name(path: Path) -> None:
    """What is written to a device is lost. Which names are devices differs between versions, so Windows is asked."""
    if os.name == "nt":
        for step in path, *path.parents:
            if os.path.abspath(step).startswith("\\\\.\\"):  # noqa: PTH100
                raise Fault("write", *why_not(step.name))


def drafted(draft: Path, data: bytes) -> Path:
    """Written through to the disk. After a power cut, the file that it replaces is old or new, and never empty."""
    with draft.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    return draft


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock if its holder dies."""
    if sys.platform == "win32":
        handle = os.open(folder / LOCK, os.O_RDWR | os.O_CREAT)
    else:
        handle = os.open(folder, os.O_RDONLY)
    try:
        deadline = time.monotonic() + PATIENCE
        while not _try_lock(handle):
            if time.monotonic() > deadline:
                message = msg("another build is writing to '{folder}'", folder=folder)
                raise Fault("busy", message, msg("wait for it to end, then build again"))
            if tell := listener.get():
                tell(msg("Waiting for another build in the same folder"), 0, 0)
            time.sleep(0.05)
        yield
    finally:
        os.close(handle)
        if sys.platform == "win32":
            # Windows refuses while another writer has it open, so the last one takes it away.
            with suppress(OSError):
                (folder / LOCK).unlink()


def _try_lock(handle: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Some network folders have no locks. Each file is still replaced whole.
        return error.errno not in (errno.EAGAIN, errno.EACCES, errno.EDEADLK)
    return True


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
