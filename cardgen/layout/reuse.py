"""Values and whole elements are worked out once for all the cards that give them the same names and fields."""

from collections.abc import Callable, Collection, Hashable
from typing import Any, TypeVar

from cardgen.model.game import Card
from cardgen.model.values import Translated, TwoNumbers, with_looks
from cardgen.runtime.ledger import Read, current
from cardgen.template.elements import Element, Setting
from cardgen.template.fields import CardFields
from cardgen.template.idioms import FIELD

_T = TypeVar("_T")
# A name's value, field and key.
Binding = tuple[object, str, Hashable]
# Among the names that something mentions, this says that they are not all known.
ANY_NAME = "*"
# Through these, Jinja may read any card.
_ALL_CARDS = {"cards", "tagged", "rules"}
# The key of a value that is not compared, such as a whole card.
_UNIQUE = object()
# A larger value takes longer to compare than to use.
_MOST_ITEMS, _DEEPEST = 32, 2
# Each miss costs one credit, and each hit earns some. With none left, the work is each card's own, and is not kept.
_CREDIT, _EARNED = 128, 3
_MOST_READS = 300


class BoundNames:
    """What Jinja sees at one point in drawing a figure or a `card`: the edition's own `values`, and those set since.

    For each that was set, `fields` has the card's field that is behind it, and `keys` what it is compared by.
    """

    __slots__ = ("card", "fields", "keys", "values")

    def __init__(self, values: dict[str, Any], card: Card | None) -> None:
        self.values = values.copy()
        self.card = card
        self.fields: dict[str, str] = {}
        self.keys: dict[str, Hashable] = {}

    def inner(self) -> "BoundNames":
        inner = BoundNames(self.values, self.card)
        inner.fields, inner.keys = self.fields.copy(), self.keys.copy()
        return inner

    def binding(self, value: object, field: str = "") -> Binding:
        key = _key(value)
        if field and self.card and key is not _UNIQUE:
            # Which field it is, and whether that is 0, decide where a fault is laid and whether there is one.
            key = key, field, self.card.fields.get(field) == 0
        return value, field, key

    def set(self, name: str, binding: Binding) -> None:
        self.values[name], self.fields[name], self.keys[name] = binding

    def set_loop(self, index: int, count: int) -> None:
        loop = {"index": index + 1, "index0": index, "length": count, "first": index == 0, "last": index == count - 1}
        self.values["loop"], self.keys["loop"] = loop, (index, count)


class Shared:
    """The results of one piece of work, which depends only on the names that it `mentions`, and what its caller adds.

    What found a fault is not kept, so that each card finds it.
    """

    def __init__(self, mentions: Collection[str]) -> None:
        self.mentions = mentions
        self._fields = [name.removeprefix(FIELD) for name in mentions if name.startswith(FIELD)]
        self._others = [name for name in mentions if not name.startswith(FIELD)]
        # A namespace is the one value that a template can change.
        is_own = ANY_NAME in mentions or "namespace" in mentions
        # Its own card's reads could not be told from those of any other.
        is_mixed = self._fields and not _ALL_CARDS.isdisjoint(mentions)
        self._credit = 0 if is_own or is_mixed else _CREDIT
        # Each has the ledger's reads, apart from the card's own fields, and its count of elements.
        self._results: dict[Hashable, tuple[Any, list[Read], list[str], int]] = {}

    def get(
        self, names: BoundNames, more: Hashable, make: Callable[[Any, Any], _T], subject: object, spot: object
    ) -> _T:
        """`make(subject, spot)`, or what that gave before."""
        if self._credit <= 0:
            return make(subject, spot)
        self._credit -= 1
        key = more, *map(names.keys.get, self._others)
        if self._fields:
            key += _card_key(names.values.get("card"), self._fields, names.card)
        ledger = current()
        if known := self._results.get(key):
            self._credit += 1 + _EARNED
            result: _T
            result, reads, fields, elements = known
            ledger.reads += reads
            for field in fields:
                ledger.reads.append(Read("card", names.values["card"].row.id, field))
            if elements:
                ledger.spend(elements)
            return result
        if _UNIQUE in key:
            return make(subject, spot)
        found, first_read, elements, shown = len(ledger.found), len(ledger.reads), ledger.elements, ledger.shown
        result = make(subject, spot)
        if len(ledger.found) == found and ledger.shown == shown:
            reads, fields = list(dict.fromkeys(ledger.reads[first_read:])), []
            if self._fields:
                fields = [read.field for read in reads if read.kind == "card"]
                reads = [read for read in reads if read.kind != "card"]
            elif len(reads) > _MOST_READS:
                reads = ledger.reads[first_read:] = _summed_up(reads)
            self._results[key] = result, reads, fields, ledger.elements - elements
        return result


class Sharing(dict[Setting | Element, Shared]):
    """One edition's. That of a value is made when it is first wanted."""

    def __missing__(self, setting: Setting) -> Shared:
        return self.setdefault(setting, Shared(setting.names))


def _summed_up(reads: list[Read]) -> list[Read]:
    """A total over the deck would otherwise give each card as many reads as there are cards."""
    of_cards = [read for read in reads if read.kind == "card" or read[:2] == ("game", "cards")]
    one_of_each = {read.field: read for read in of_cards if read.kind == "card"}
    others = set(reads).difference(of_cards)
    return [*(read for read in reads if read in others), *one_of_each.values(), Read("game", "all cards")]


def _card_key(card: object, fields: list[str], drawn: Card | None) -> tuple[Hashable, ...]:
    """A template may give the name `card` to another than the one that is `drawn`, or to anything at all."""
    if type(card) is not CardFields:
        return (_UNIQUE,)
    key: tuple[Hashable, ...] = (drawn and drawn.id == card.row.id,)
    for name, value in map(card.peek, fields):
        key += name, _key(value)
    return key


def _key(value: object, depth: int = 0) -> Hashable:
    """Values that Python takes for equal, such as 1, 1.0 and `01`, still print differently."""
    kind: type = type(value)
    if kind is str or kind is int:
        return value
    if (kind is float and value) or value is None:
        return kind, value
    # A cell that may be asked about knows its own place.
    if isinstance(value, (str, int, float)) and kind is not TwoNumbers:
        return kind, str(with_looks(value))
    if isinstance(value, Translated):
        value = [*value.by_language, *value.by_language.values()]
    if not isinstance(value, (list, tuple)) or len(value) > _MOST_ITEMS or depth >= _DEEPEST:
        return _UNIQUE
    keys = [_key(item, depth + 1) for item in value]
    return _UNIQUE if _UNIQUE in keys else (kind, *keys)
