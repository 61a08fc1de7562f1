"""Following a long job, and following a game as it is edited."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from os import PathLike
from pathlib import Path

from cardgen.api.frontend import locate
from cardgen.runtime.arguments import checked
from cardgen.runtime.progress import listener


@checked
@contextmanager
def progress(tell: Callable[[str, int, int], None]) -> Iterator[None]:
    """Jobs in the block call `tell(doing, done, total)`. An exception that it raises cancels the job."""
    token = listener.set(tell)
    try:
        yield
    finally:
        listener.reset(token)


@checked
def watch(
    games: Iterable[str | PathLike[str]], *, ignore: str | PathLike[str] | None = None
) -> AbstractContextManager[Iterator[Path]]:
    """Gives a game's folder after each burst of saves in it. Saves under `ignore` do not count."""
    from cardgen.disk.watch import watching

    return watching([locate(str(game)) for game in games], Path(ignore) if ignore else None)
