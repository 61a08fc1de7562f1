"""Long loops tell whoever is listening how far they are."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

_T = TypeVar("_T")

# Called with what is being done, how many are done, and of how many.
listener: ContextVar[Callable[[str, int, int], None] | None] = ContextVar("listener", default=None)
# Called before each row, face and figure, so that work which cannot count its steps can still be seen or cancelled.
pulse: ContextVar[Callable[[], None] | None] = ContextVar("pulse", default=None)


def beat() -> None:
    if listening := pulse.get():
        listening()


def tracked(items: Iterable[_T], doing: str, total: int) -> Iterator[_T]:
    tell = listener.get()
    for done, item in enumerate(items):
        if tell:
            tell(doing, done, total)
        yield item
    if tell:
        tell(doing, total, total)
