"""Bytes set aside in a temporary file, so that memory does not grow with a game's photographs."""

import os
import threading
import weakref
from typing import IO, TypeAlias

# Up to this many bytes stay in memory, so most games never need the file.
_ALLOWANCE = 4_000_000


class Spooled:
    """It stands for some bytes: `len` and `bytes` work as on them."""

    def __init__(self, spool: "Spool", file: "_File", data: bytes) -> None:
        self._spool = spool
        self._file = file
        self._start = file.append(data)
        self._length = len(data)

    def __len__(self) -> int:
        return self._length

    def __bytes__(self) -> bytes:
        return self._file.read(self._start, self._length)

    def __reduce__(self) -> tuple[object, ...]:
        # From a worker's file to its parent's.
        return Spool.kept, (self._spool, bytes(self))


Data: TypeAlias = bytes | Spooled


class Spool:
    """Its file has no name, and goes when nothing in it is wanted."""

    def __init__(self) -> None:
        self._held = 0
        self._file: _File | None = None

    def kept(self, data: bytes) -> Data:
        """Where there is no room on the disk, they stay as they are."""
        self._held += len(data)
        if self._held <= _ALLOWANCE:
            return data
        try:
            if self._file is None or self._file.writer != os.getpid():
                self._file = _File()
            return Spooled(self, self._file, data)
        except OSError:
            return data


class _File:
    def __init__(self) -> None:
        from tempfile import TemporaryFile

        self.writer = os.getpid()
        self._lock = threading.Lock()
        self._file: IO[bytes] = TemporaryFile(buffering=0)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def append(self, data: bytes) -> int:
        with self._lock:
            start = self._file.seek(0, os.SEEK_END)
            if self._file.write(data) != len(data):
                raise OSError("the disk is full")
            return start

    def read(self, start: int, length: int) -> bytes:
        if hasattr(os, "pread"):
            # A forked worker shares the file's position with its parent, and must not move it.
            return os.pread(self._file.fileno(), length, start)
        with self._lock:
            self._file.seek(start)
            return self._file.read(length)
