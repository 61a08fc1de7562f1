"""Files that are replaced whole or not at all, and why one could not be."""

import errno
import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from cardgen.model.diagnostics import Fault

# The folder where a batch waits until all of it is written.
STAGE = ".cardgen-unfinished"


def write_whole(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.unfinished")
    try:
        # Whatever has the draft's name may be a link, which must not be written through.
        draft.unlink(missing_ok=True)
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def move_all(moves: list[tuple[Path, Path]], stage: Path) -> None:
    """If one fails, as on a file that a viewer holds, those before it are undone."""
    undo: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            back = target, source
            if target.exists():
                back = stage / f"previous-{len(undo)}", target
                try:
                    os.link(target, back[0])
                except OSError:
                    shutil.copy2(target, back[0])
            source.replace(target)
            undo.append(back)
    except BaseException:
        for source, target in reversed(undo):
            with suppress(OSError):
                source.replace(target)
        raise


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C waits the moment that it takes to swap the files."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    previous = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
    if pressed:
        signal.raise_signal(signal.SIGINT)


def unwritable(error: OSError, folder: Path) -> Fault:
    """Names the file that the person knows, never one in the stage."""
    names = (str(name) for name in (error.filename2, error.filename) if name)
    path = next((Path(name) for name in names if STAGE not in name), folder)
    if error.errno in (errno.ENOSPC, errno.EFBIG, getattr(errno, "EDQUOT", None)):
        cause, hint = "the disk is full", "free some space, or choose another folder with --out"
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EBUSY, errno.ETXTBSY) and path.is_file():
        cause, hint = "another program has it open, or it is read-only", "close it in your PDF viewer, then try again"
    elif error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        cause, hint = "the folder is read-only", "choose a folder that you can write to with --out"
    elif error.errno in (errno.EEXIST, errno.ENOTDIR):
        cause, hint = "a file is where a folder should be", "move that file, or choose another folder with --out"
    else:
        cause, hint = error.strerror or str(error), "choose another folder with --out"
    return Fault("write", f"cannot write '{path}': {cause}. The earlier files are unchanged", hint)
