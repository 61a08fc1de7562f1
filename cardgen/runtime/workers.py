"""A loop shared with a pool of processes, where the program allows one. Anywhere else it is a plain loop.

Only the command line allows it, so a program that imports cardgen never gets a second process. Whatever a worker cannot
finish or send back is done again here, so results and faults are those of the plain loop.
"""

import contextvars
import gc
import io
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from cardgen.runtime.messages import person_language
from cardgen.runtime.progress import listener, pulse

_T = TypeVar("_T")
_R = TypeVar("_R")

# Past this many, taking in their results is the slower part.
_MOST_PROCESSES = 8
_allowed = contextvars.ContextVar("workers", default=False)
_worker: contextvars.ContextVar["_Worker"] = contextvars.ContextVar("worker")


@contextmanager
def workers_allowed(allowed: bool = True) -> Iterator[None]:
    token = _allowed.set(allowed)
    try:
        yield
    finally:
        _allowed.reset(token)


def cores() -> int:
    """How many processes may work at once."""
    if not _allowed.get():
        return 1
    return min(len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1, _MOST_PROCESSES)


def can_fork() -> bool:
    """It is safe only on Linux, and with no other thread."""
    with suppress(OSError):
        return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1  # noqa: PTH208
    return False


def each(
    work: Callable[[_T], _R], items: Sequence[_T], batch: int = 1, shared: Iterable[object] | None = None
) -> Generator[_R, None, None]:
    """As `map`. A worker takes `batch` items at a time, and what it changes in memory is lost.

    Work and results travel as copies. Work that has `shared` objects, which must come back as themselves, is only given
    to forked workers.
    """
    batches = [items[start : start + batch] for start in range(0, len(items), batch)]
    hands = min(len(batches), cores())
    if hands < 2 or (shared is not None and not can_fork()):
        yield from map(work, items)
        return
    known = {id(found): found for found in shared or ()}
    with _pool(hands - 1, work, known) as pool:
        futures = {}
        with suppress(OSError, RuntimeError):
            for number, some in enumerate(batches):
                if pool and number % hands:
                    futures[number] = pool.submit(_work_on, some)
        for number, some in enumerate(batches):
            future = futures.pop(number, None)
            if future and not future.exception():
                yield from _Unpacker(future.result(), known).load()
            else:
                # Every core is taken already.
                yield from map(workers_allowed(False)(work), some)


@contextmanager
def _pool(size: int, work: Callable[[Any], object], known: dict[int, object]) -> Iterator[Any]:
    """None on a system that has no semaphores."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    try:
        unwanted = context.Event()
        arguments = work, known, unwanted, person_language.get(), gc.get_threshold()
        pool = ProcessPoolExecutor(size, context, _Worker, arguments)
    except (OSError, ImportError, NotImplementedError):
        yield None
        return
    # The pool's own thread takes in results while this one works, and would wait 5 ms for each turn.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield pool
    finally:
        sys.setswitchinterval(interval)
        unwanted.set()
        pool.shutdown(cancel_futures=True)


class _Worker:
    """A worker's own state. It stops at a face's end, when it is `unwanted` or its parent is gone, and so tidies up."""

    def __init__(
        self, work: Callable[[Any], object], known: dict[int, object], unwanted: Any, language: str, sweeps: Any
    ) -> None:
        self.work, self.known, self.busy = work, known, threading.Lock()
        self._unwanted = unwanted
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        gc.set_threshold(*sweeps)
        person_language.set(language)
        _allowed.set(False)
        listener.set(None)
        pulse.set(self._stop_if_unwanted)
        _worker.set(self)
        threading.Thread(target=self._end_with_parent, daemon=True).start()

    def _stop_if_unwanted(self) -> None:
        if self._unwanted.is_set():
            raise KeyboardInterrupt

    def _end_with_parent(self) -> None:
        import multiprocessing

        if parent := multiprocessing.parent_process():
            parent.join()
            self._unwanted.set()
            with self.busy:
                os._exit(0)


def _work_on(items: Sequence[object]) -> bytes:
    worker, file = _worker.get(), io.BytesIO()
    with worker.busy:
        _Packer(file, worker.known).dump([worker.work(item) for item in items])
    return file.getvalue()


def _shared(address: int) -> object:
    """A name in the pickle, which `_Unpacker` answers itself."""
    raise NotImplementedError


class _Packer(pickle.Pickler):
    """A shared object travels as its address, which a fork leaves the same on both sides."""

    def __init__(self, file: io.BytesIO, known: dict[int, object]) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._known = known

    def reducer_override(self, value: Any) -> Any:
        if id(value) in self._known:
            return _shared, (id(value),)
        if isinstance(value, tuple) and not hasattr(value, "__dict__"):
            # A named tuple, without the calls in Python that it would make by itself.
            return tuple.__new__, (type(value), tuple(value))
        return NotImplemented


class _Unpacker(pickle.Unpickler):
    def __init__(self, data: bytes, known: dict[int, object]) -> None:
        super().__init__(io.BytesIO(data))
        self._known = known

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) == (__name__, _shared.__name__):
            return self._known.__getitem__
        return super().find_class(module, name)
