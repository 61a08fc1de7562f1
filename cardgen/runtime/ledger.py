"""What a piece of work found and what it read, so that its result can be kept and trusted.

A function such as `draw_face` opens a ledger and returns its contents. The code below it, from a card's fields to a
font, writes to that ledger without being handed it.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import NOWHERE, CardgenError, Diagnostic, Place
from cardgen.runtime.progress import beat

_T = TypeVar("_T")


class Read(NamedTuple):
    """One thing that was looked at, whether or not it was there.

    `kind` is `file` or `folder`, with its `name` in the project; `card`, with its id and one `field`, or no field
    where all were listed; `game`, with a name that templates see, such as `theme`, and one key as its `field`; or
    `picture`, with the name that a template gave. The `game` read `all cards` stands for any field of any card.
    """

    kind: str
    name: str
    field: str = ""


class Ledger:
    """`reads` is in order, with repeats. For the limits, it counts `elements` drawn, and those of cards `shown`.

    It is the open one for the length of a `with` block. Nothing in it reaches an outer one.
    """

    __slots__ = ("_token", "elements", "found", "reads", "shown")

    def __init__(self) -> None:
        self.found: list[Diagnostic] = []
        self.reads: list[Read] = []
        self.elements = self.shown = 0

    def __enter__(self) -> "Ledger":
        self._token = _open.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        _open.reset(self._token)

    def spend(self, elements: int) -> None:
        self.elements += elements
        if self.elements + self.shown > limits.ELEMENTS.most:
            raise limits.ELEMENTS.fault()


_open: ContextVar[Ledger | None] = ContextVar("ledger", default=None)


def recording() -> Ledger:
    """A new ledger, for a `with` block. Work may be cancelled here."""
    beat()
    return Ledger()


@contextmanager
def trial() -> Iterator[None]:
    """What is found while measuring is found again in drawing. Only the work counts, against the limits."""
    outer = current()
    with recording() as ledger:
        ledger.elements = outer.elements
        yield
    outer.elements = ledger.elements


@contextmanager
def located(place: Place) -> Iterator[None]:
    """Warnings and faults from the block that have no place take this one."""
    outer = current()
    with recording() as ledger:
        try:
            yield
        except CardgenError as error:
            error.diagnostics = placed(error.diagnostics, place)
            raise
        finally:
            outer.found += placed(ledger.found, place)
            outer.reads += ledger.reads


def placed(diagnostics: Iterable[Diagnostic], place: Place) -> tuple[Diagnostic, ...]:
    return tuple(found if found.file else replace(found, place=place) for found in diagnostics)


def current() -> Ledger:
    """Outside any recording, what is written is dropped."""
    return _open.get() or Ledger()


def note_read(kind: str, name: str, field: str = "") -> None:
    if ledger := _open.get():
        ledger.reads.append(Read(kind, name, field))


def note(diagnostics: Iterable[Diagnostic]) -> None:
    current().found.extend(diagnostics)


def warn(code: str, message: str, hint: str, place: Place = NOWHERE) -> None:
    """With no `place`, it is laid to the element and the card that are being drawn."""
    current().found.append(Diagnostic(code, message, hint, place, "warning"))


class Memo:
    """Results by key. Each use writes to the ledger what the first did, so remembering changes nothing but time."""

    def __init__(self, most: float = float("inf")) -> None:
        # Each has the value, what was found and read, and any error.
        self._known: dict[Hashable, Any] = {}
        self._most = most

    def get(self, key: Hashable, make: Callable[[], _T]) -> _T:
        known: Any = self._known.get(key)
        if known is None:
            if len(self._known) >= self._most:
                return make()
            made, failed = None, None
            with Ledger() as own:
                try:
                    made = make()
                except CardgenError as raised:
                    failed = raised
            known = self._known[key] = made, tuple(own.found), tuple(dict.fromkeys(own.reads)), failed
        value: _T
        value, found, reads, error = known
        if ledger := _open.get():
            ledger.found += found
            ledger.reads += reads
        if error:
            raise CardgenError(error.diagnostics)
        return value
