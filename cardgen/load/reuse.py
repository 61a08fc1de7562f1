"""Lets a program that reads one game after every save keep the cards whose entries have not changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeAlias

from cardgen.load.nodes import Node
from cardgen.model.game import Card

# By all that a list's cards share, and then by line: each entry, the id made for it, and the card that it gave.
KnownCards: TypeAlias = dict[str, dict[int, tuple[Node, str | None, Card]]]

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


class Reuse:
    """For one list of cards. `setting` is whatever else its cards are made from. Outside `reusing`, it does nothing."""

    def __init__(self, *setting: object) -> None:
        readings = _readings.get()
        self._active = readings is not None
        earlier, known = readings or ({}, {})
        self._earlier = earlier.get(repr(setting), {})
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
