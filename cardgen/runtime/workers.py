"""A loop shared out among forked processes, where the program allows them. Anywhere else it is a plain loop.

Only the command line allows them, so a program that imports cardgen is never forked. Whatever a worker cannot finish or
send back is done again here, so results and faults are those of the plain loop.
"""

import gc
import io
import os
import pickle
import signal
import sys
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import partial
from typing import Any, BinaryIO, NoReturn, TypeVar

from cardgen.runtime.progress import listener, pulse

_T = TypeVar("_T")
_R = TypeVar("_R")

# Past this many, taking in their results is the slower part.
_MOST_PROCESSES = 8
_PIPE_BYTES = 1 << 20
_allowed: ContextVar[bool] = ContextVar("workers", default=False)
# Objects from before the fork, by address, which is the same on both sides.
_inherited: dict[int, object] = {}


@contextmanager
def workers_allowed(allowed: bool = True) -> Iterator[None]:
    token = _allowed.set(allowed)
    try:
        yield
    finally:
        _allowed.reset(token)


def cores() -> int:
    """How many processes may work at once. Forking is safe only on Linux, and with no other thread."""
    if not _allowed.get() or sys.platform != "linux":
        return 1
    with suppress(OSError):
        if len(os.listdir("/proc/self/task")) == 1:  # noqa: PTH208
            return min(len(os.sched_getaffinity(0)), _MOST_PROCESSES)
    return 1


def each(
    work: Callable[[_T], _R], items: Sequence[_T], batch: int = 1, shared: Collection[type] = ()
) -> Generator[_R, None, None]:
    """As `map`. A worker takes `batch` items at a time, and what it changes in memory is lost.

    Results come back as copies, but for objects of the `shared` types that were there before.
    """
    batches = [items[start : start + batch] for start in range(0, len(items), batch)]
    hands = min(len(batches), cores())
    if hands < 2:
        yield from map(work, items)
        return
    workers: dict[int, _Worker] = {}
    try:
        if shared:
            kinds = frozenset(shared)
            _inherited.update({id(found): found for found in gc.get_objects() if type(found) in kinds})
        with suppress(OSError):
            for hand in range(1, hands):
                workers[hand] = _Worker(work, batches[hand::hands], list(workers.values()))
        for number, some in enumerate(batches):
            worker = workers.get(number % hands)
            results = worker.results() if worker else None
            if results is None:
                # Every core is taken already.
                results = map(workers_allowed(False)(work), some)
            yield from results
    finally:
        for worker in workers.values():
            worker.stop()
        _inherited.clear()


class _Worker:
    def __init__(
        self, work: Callable[[Any], object], batches: Sequence[Sequence[Any]], others: "list[_Worker]"
    ) -> None:
        import fcntl

        reading, writing = os.pipe()
        self.pipe = os.fdopen(reading, "rb")
        with os.fdopen(writing, "wb") as outlet:
            with suppress(OSError):
                fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
            self._pid = os.fork()
            if not self._pid:
                _serve(work, batches, outlet, [self.pipe, *(other.pipe for other in others)])

    def results(self) -> Any:
        """Those of its next batch, or None."""
        try:
            data = pickle.load(self.pipe)
        except (EOFError, pickle.UnpicklingError):
            return None
        return pickle.loads(data) if data else None

    def stop(self) -> None:
        self.pipe.close()
        with suppress(OSError):
            os.kill(self._pid, signal.SIGTERM)
            os.waitpid(self._pid, 0)


def _serve(
    work: Callable[[Any], object], batches: Sequence[Sequence[Any]], outlet: BinaryIO, inlets: Sequence[BinaryIO]
) -> NoReturn:
    try:
        # Ctrl-C reaches a worker through its parent, and so only once, which lets it tidy up.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        for inlet in inlets:
            inlet.close()
        _allowed.set(False)
        listener.set(None)
        pulse.set(partial(_stop_if_unwanted, outlet))
        for some in batches:
            data = b""
            with suppress(Exception):
                data = _packed([work(item) for item in some])
            pickle.dump(data, outlet)
            outlet.flush()
    finally:
        os._exit(0)


def _stop_if_unwanted(outlet: BinaryIO) -> None:
    """A parent that was killed has sent no signal, but its end of the pipe has closed."""
    import select

    watch = select.poll()
    watch.register(outlet, select.POLLERR)
    if watch.poll(0):
        raise KeyboardInterrupt


def _packed(results: object) -> bytes:
    file = io.BytesIO()
    _Packer(file, pickle.HIGHEST_PROTOCOL).dump(results)
    return file.getvalue()


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if id(value) in _inherited:
            return _original, (id(value),)
        if isinstance(value, tuple):
            # A named tuple, without the calls in Python that it would make by itself.
            return tuple.__new__, (type(value), tuple(value))
        return NotImplemented


def _original(address: int) -> object:
    return _inherited[address]
