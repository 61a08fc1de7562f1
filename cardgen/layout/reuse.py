"""Values and whole elements are worked out once for all the cards that give them the same names and fields."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from cardgen.model.values import Translated, with_looks
from cardgen.runtime import limits
from cardgen.runtime.ledger import Read, current
from cardgen.template.fields import CardFields
from cardgen.template.idioms import FIELD
from cardgen.template.sandbox import Scope

_T = TypeVar("_T")
# Among the names that something depends on, this says that they are not known.
ANY_NAME = "*"
# Each miss costs one credit, and each hit earns some. With none left, the work is each card's own, and is not kept.
_CREDIT, _EARNED = 128, 3
# A larger value takes longer to compare than to use.
_MOST_ITEMS, _DEEPEST = 32, 2


class _UniqueError(Exception):
    """A value that is not compared, such as a whole card."""


@dataclass(slots=True)
class _Kept:
    """Each result has the ledger's reads, apart from the `card`'s own fields, and its count of elements."""

    credit: int = _CREDIT
    results: dict[Hashable, tuple[Any, list[Read], list[str], int]] = field(default_factory=dict)


class Reuse:
    """For one edition, whose own names are `constants`. What found a fault is not kept, so that each card finds it."""

    def __init__(self, constants: Scope) -> None:
        self._constants = constants
        self._kept: dict[object, _Kept] = {}
        # The names that each element depends on, with all that it holds.
        self.names: dict[object, tuple[str, ...]] = {}

    def get(self, subject: object, names: Sequence[str], scope: Scope, more: Hashable, make: Callable[[], _T]) -> _T:
        """What `make` gives, which depends only on its `subject`, on what the `names` hold, and on `more`."""
        kept = self._kept.get(subject) or self._kept.setdefault(subject, _Kept())
        if kept.credit <= 0:
            return make()
        kept.credit -= 1
        card = scope.get("card")
        try:
            key = more, *[self._held(name, scope, card) for name in names]
        except _UniqueError:
            return make()
        ledger = current()
        own = card.id if isinstance(card, CardFields) else None
        if known := kept.results.get(key):
            kept.credit += 1 + _EARNED
            result: _T
            result, reads, fields, elements = known
            ledger.reads += reads
            if own is not None:
                ledger.reads += [Read("card", own, name) for name in fields]
            ledger.elements += elements
            limits.ELEMENTS.check(ledger.elements + ledger.shown)
            return result
        found, first_read, elements, shown = len(ledger.found), len(ledger.reads), ledger.elements, ledger.shown
        result = make()
        if len(ledger.found) == found and ledger.shown == shown:
            reads, fields = list(dict.fromkeys(ledger.reads[first_read:])), []
            if own is not None and any(name.startswith(FIELD) for name in names):
                fields = [read.field for read in reads if read.kind == "card"]
                reads = [read for read in reads if read.kind != "card"]
            kept.results[key] = result, reads, fields, ledger.elements - elements
        return result

    def _held(self, name: str, scope: Scope, card: object) -> Hashable:
        if name.startswith(FIELD) and isinstance(card, CardFields):
            spelling, value = card.peek(name[len(FIELD) :])
            return spelling, _key(value)
        if name == ANY_NAME:
            raise _UniqueError
        value = scope.get(name.partition(".")[0])
        return ... if value is self._constants.get(name, ...) else _key(value)


def _key(value: object, depth: int = 0) -> Hashable:
    """Values that Python takes for equal, such as 1, 1.0 and `01`, still print differently."""
    kind = type(value)
    if kind is str or kind is int or value is None:
        return value
    if isinstance(value, (str, int, float)):
        return kind, str(with_looks(value))
    if isinstance(value, Translated):
        return kind, _key(value.by_language, depth)
    if isinstance(value, (list, tuple, dict)) and len(value) <= _MOST_ITEMS and depth < _DEEPEST:
        items = [*value, *value.values()] if isinstance(value, dict) else value
        return kind, *[_key(item, depth + 1) for item in items]
    raise _UniqueError
