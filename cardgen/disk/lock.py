"""One writer at a time in a folder. The system frees the lock if its holder dies."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardgen.disk.files import LOCK
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.runtime.progress import listener

PATIENCE = 20.0


@contextmanager
def locked(folder: Path) -> Iterator[None]:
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
