"""Values and whole elements are worked out once for all the cards that give them the same names and fields."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from cardgen.model.values import Translated, with_looks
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
_MOST_READS = 300


class _UniqueError(Exception):
    """A value that is not compared, such as a whole card."""


class Shared:
    """The results of one piece of work, which depends only on what some `names` hold, and on what its caller adds.

    `constants` are the edition's own names. What found a fault is not kept, so that each card finds it.
    """

    def __init__(self, names: Sequence[str], constants: Scope) -> None:
        self.names = names
        self.credit = 0 if ANY_NAME in names else _CREDIT
        self._fields = [name.removeprefix(FIELD) for name in names if name.startswith(FIELD)]
        self._others = [(name, constants.get(name, ...)) for name in names if not name.startswith(FIELD)]
        # Each has the ledger's reads, apart from the card's own fields, and its count of elements.
        self._results: dict[Hashable, tuple[Any, list[Read], list[str], int]] = {}

    def get(self, scope: Scope, more: Hashable, make: Callable[..., _T], *arguments: object) -> _T:
        """`make(*arguments)`, or what that gave before. It is only for one that has `credit`."""
        self.credit -= 1
        card = scope.get("card") if self._fields else None
        own = card if isinstance(card, CardFields) else None
        try:
            keys = [... if (value := scope.get(name, ...)) is same else _key(value) for name, same in self._others]
            key = more, _key(card) if own is None else _fields_key(self._fields, own), *keys
        except _UniqueError:
            return make(*arguments)
        ledger = current()
        if known := self._results.get(key):
            self.credit += 1 + _EARNED
            result: _T
            result, reads, fields, elements = known
            ledger.reads += reads
            if own is not None:
                ledger.reads += [Read("card", own.id, name) for name in fields]
            if elements:
                ledger.spend(elements)
            return result
        found, first_read, elements, shown = len(ledger.found), len(ledger.reads), ledger.elements, ledger.shown
        result = make(*arguments)
        if len(ledger.found) == found and ledger.shown == shown:
            reads, fields = list(dict.fromkeys(ledger.reads[first_read:])), []
            if own is not None:
                fields = [read.field for read in reads if read.kind == "card"]
                reads = [read for read in reads if read.kind != "card"]
            elif len(reads) > _MOST_READS:
                reads = ledger.reads[first_read:] = _summed_up(reads)
            self._results[key] = result, reads, fields, ledger.elements - elements
        return result


def _summed_up(reads: list[Read]) -> list[Read]:
    """A total over the deck would otherwise give each card as many reads as there are cards."""
    of_cards = [read for read in reads if read.kind == "card" or read[:2] == ("game", "cards")]
    one_of_each = {read.field: read for read in of_cards if read.kind == "card"}
    others = set(reads).difference(of_cards)
    return [*(read for read in reads if read in others), *one_of_each.values(), Read("game", "all cards")]


def _fields_key(fields: list[str], card: CardFields) -> Hashable:
    return tuple((name, _key(value)) for name, value in map(card.peek, fields))


def _key(value: object, depth: int = 0) -> Hashable:
    """Values that Python takes for equal, such as 1, 1.0 and `01`, still print differently."""
    kind: type = type(value)
    if kind is str or kind is int or value is None:
        return value
    if kind is float and value:
        return kind, value
    if isinstance(value, (str, int, float)):
        return kind, str(with_looks(value))
    if isinstance(value, Translated):
        return kind, _key(value.by_language, depth)
    if isinstance(value, (list, tuple, dict)) and len(value) <= _MOST_ITEMS and depth < _DEEPEST:
        items = [*value, *value.values()] if isinstance(value, dict) else value
        return kind, *[_key(item, depth + 1) for item in items]
    raise _UniqueError
