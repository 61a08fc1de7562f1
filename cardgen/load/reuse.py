"""Lets a program that reads one game after every save keep the cards whose entries have not changed."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeAlias, TypeVar

from cardgen.load.nodes import Node
from cardgen.model.game import Card

# What one reading made, by all that it was made from. For a list's cards that is, by line: each entry, the id made
# for it, and the card that it gave.
KnownCards: TypeAlias = dict[Hashable, Any]
_T = TypeVar("_T")

_readings: ContextVar[tuple[KnownCards, KnownCards] | None] = ContextVar("readings", default=None)


@contextmanager
def reusing(earlier: KnownCards) -> Iterator[KnownCards]:
    """A game that is read in the block can take cards from `earlier`. Gives what to pass the next time."""
    known: KnownCards = {}
    token = _readings.set((earlier, known))
    try:
        yield known
    finally:
        _readings.reset(token)


def is_reusing() -> bool:
    return _readings.get() is not None


def kept(key: Hashable, make: Callable[[], _T]) -> _T:
    """What the last reading made for this key, if it made anything."""
    earlier, known = _readings.get() or ({}, {})
    made: _T = earlier[key] if key in earlier else make()
    known[key] = made
    return made


class Reuse:
    """For one list of cards. `setting` is whatever else its cards are made from. Outside `reusing`, it does nothing."""

    def __init__(self, *setting: object) -> None:
        readings = _readings.get()
        self._active = readings is not None
        earlier, known = readings or ({}, {})
        self._earlier: dict[int, tuple[Node, str | None, Card]] = earlier.get(repr(setting), {})
        self._known = known.setdefault(repr(setting), {})

    def find(self, item: Node, made_id: str | None) -> Card | None:
        found = self._earlier.get(item.place.line)
        if found is None or found[:2] != (item, made_id) or not (found[0] is item or _is_plain(item)):
            return None
        self._known[item.place.line] = item, made_id, found[2]
        return found[2]

    def keep(self, item: Node, made_id: str | None, card: Card) -> None:
        """Only for a card that was read with nothing to report."""
        if self._active and _is_plain(item):
            self._known[item.place.line] = item, made_id, card


def _is_plain(node: Node) -> bool:
    """A cell that carries a doubt or a fault is equal to its bare text, and so cannot be compared."""
    value = node.value
    if isinstance(value, str):
        return type(value) is str
    return all(map(_is_plain, value.values() if isinstance(value, dict) else value))
