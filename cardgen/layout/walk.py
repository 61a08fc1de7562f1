"""Walks a template's elements, working out conditions, repeats and values, and which card's field is behind each."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cardgen.layout.context import DrawContext
from cardgen.model.frame import Counted
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.ledger import Ledger, Read, current, recording, warn
from cardgen.runtime.messages import msg
from cardgen.template.elements import Element, Setting
from cardgen.template.idioms import compared_with_turn, tested_and_printed
from cardgen.template.sandbox import Scope

_T = TypeVar("_T")
Spec: TypeAlias = Mapping[str, Any]
# What an element shows matters more than how, when several fields go into it.
_CONTENT = ("text", "src", "id", "fill", "stroke")


class Turn(NamedTuple):
    """One turn of an element, with its `varying` values worked out. `number` counts repeats from 0.

    `field` is the card's own field that filled it. It is `counted` if a field gave or filled the turns.
    """

    element: Element
    varying: Spec
    scope: Scope
    spot: DrawContext
    depth: int
    number: int
    field: str
    counted: Counted

    @property
    def spec(self) -> Spec:
        return {**self.element.fixed, **self.varying}

    def given(self, **values: object) -> "Turn":
        return self._replace(varying={**self.varying, **values})


def walk(
    elements: Iterable[Element], scope: Scope, spot: DrawContext, depth: int, visit: Callable[[Turn], list[_T]]
) -> list[_T]:
    """A faulty element is reported and left out, so that one pass finds every fault."""
    results: list[_T] = []
    ledger = current()
    for element in elements:
        first_found, first_read = len(ledger.found), len(ledger.reads)
        try:
            _spend(ledger, 1)
            limits.NESTING.check(depth)
            shown = not element.broken and element.decide("if", scope)
            if shown:
                results += _repeats(element, scope, spot, depth, visit)
            for name in tested_and_printed(element):
                if shown or ("if" in element.control and name in element.control["if"].words):
                    _warn_of_zero(name, element, spot)
        except CardgenError as error:
            fail(error, element, spot, _field_read(first_read, spot))
        if len(ledger.found) > first_found:
            settle(first_found, element, spot, _field_read(first_read, spot))
    return results


def _warn_of_zero(name: str, element: Element, spot: DrawContext) -> None:
    value = spot.card.fields.get(name) if spot.card else None
    if not isinstance(value, int | float) or value:
        return
    first = len(current().found)
    message = msg("'{name}' is 0 or false, which this element takes for empty and does not print", name=name)
    hint = msg("to print it, test `card.{name} != ''`; if it is meant, write `allow: [zero]`", name=name)
    warn("zero", message, hint)
    settle(first, element, spot, name)


def fail(error: CardgenError, element: Element, spot: DrawContext, field: str = "") -> None:
    located = [spot.located(found, element.place, field) for found in error.diagnostics]
    # Going on would pass the same limit again for every other card.
    if any(found.code == "limit" for found in located):
        raise CardgenError(located)
    current().found.extend(located)


def settle(first: int, element: Element, spot: DrawContext, field: str = "") -> None:
    """Lays the ledger's warnings from `first` on to this element, unless they have a place or it allows them."""
    ledger = current()
    latest = ledger.found[first:]
    del ledger.found[first:]
    for found in latest:
        if not found.is_allowed(element.fixed.get("allow", ())):
            ledger.found.append(found if found.file else spot.located(found, element.place, field))


@contextmanager
def trial() -> Iterator[None]:
    """What is found while measuring is found again in drawing. Only the work counts, against the limits."""
    outer = current()
    with recording() as ledger:
        ledger.elements = outer.elements
        yield
    outer.elements = ledger.elements


def with_names(element: Element, scope: Scope, spot: DrawContext) -> tuple[Scope, DrawContext]:
    """The scope with an element's `let` added, and a spot that knows which field is behind each name."""
    if not element.names:
        return scope, spot
    inner = dict(scope)
    fields = dict(spot.named_fields)
    spot = spot._replace(named_fields=fields)
    for setting in element.names:
        inner[setting.name], fields[setting.name] = _worked_out(setting, inner, spot)
    return inner, spot


def _worked_out(setting: Setting, scope: Scope, spot: DrawContext) -> tuple[Any, str]:
    """A setting's value, and the card's own field that it came from."""
    if spot.card is None:
        return setting(scope), ""
    reads = current().reads
    first_read = len(reads)
    value = setting(scope)
    if field := _field_among(reads[first_read:], spot):
        return value, field
    for word in setting.words:
        if field := spot.named_fields.get(word, ""):
            return value, field
    return value, ""


def _field_read(first: int, spot: DrawContext) -> str:
    return _field_among(current().reads[first:], spot)


def _field_among(reads: list[Read], spot: DrawContext) -> str:
    """Of this card's fields that were read, the longest, which is the likeliest to be at fault."""
    card = spot.card
    if card is None:
        return ""
    fields = [field for kind, name, field in reads if kind == "card" and name == card.id]
    if len(fields) > 1:
        return max(fields, key=lambda field: len(str(card.fields.get(field, ""))))
    return fields[0] if fields else ""


def _spend(ledger: Ledger, elements: int) -> None:
    ledger.elements += elements
    limits.ELEMENTS.check(ledger.elements + ledger.shown)


def _repeats(
    element: Element, scope: Scope, spot: DrawContext, depth: int, visit: Callable[[Turn], list[_T]]
) -> list[_T]:
    if "repeat" in element.control:
        values, field = _worked_out(element.control["repeat"], scope, spot)
    else:
        values, field = element.fixed["repeat"], ""
    if values is None:
        return visit(_turn(element, scope, spot, 0, depth))
    count, name = len(values), element.decide("as", scope)
    spot = spot._replace(named_fields={**spot.named_fields, name: field})
    counted: Counted = "number" if field else ""
    if not field and (field := _filled_by(element, name, spot)):
        counted = "filling"
    ledger = current()
    _spend(ledger, count)
    results: list[_T] = []
    spent = []
    for index, value in enumerate(values):
        spent.append(ledger.elements + ledger.shown)
        if index == 2:
            # Two turns show what the rest will cost, so a runaway loop is refused before it is drawn.
            cheaper_turn = min(spent[1] - spent[0], spent[2] - spent[1])
            limits.ELEMENTS.check(cheaper_turn * count / 1.5)
        loop = {"index": index + 1, "index0": index, "length": count, "first": index == 0, "last": index == count - 1}
        results += visit(_turn(element, {**scope, name: value, "loop": loop}, spot, index, depth, field, counted))
    return results


def _filled_by(element: Element, turn: str, spot: DrawContext) -> str:
    """The card's field that says how many turns are filled, as in a rating."""
    for other in compared_with_turn(element, turn):
        if spot.card and other.startswith("card."):
            return other.split(".")[1]
        if field := spot.named_fields.get(other, ""):
            return field
    return ""


def _turn(
    element: Element,
    scope: Scope,
    spot: DrawContext,
    index: int,
    depth: int,
    counted_by: str = "",
    counted: Counted = "",
) -> Turn:
    """`counted_by` is the card's field that gave or filled the turns."""
    if element.names:
        scope, spot = with_names(element, scope, spot)
    varying = {}
    field = counted_by
    for setting in element.varying:
        varying[setting.name], source = _worked_out(setting, scope, spot)
        if source and (not field or setting.name in _CONTENT):
            field = source
    return Turn(element, varying, scope, spot, depth, index, field, counted)
