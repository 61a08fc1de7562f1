"""Walks a template's elements, working out conditions, repeats and values, and which card's field is behind each."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias, TypeVar

from cardgen.layout.context import DrawContext, Turn
from cardgen.layout.materials import Materials
from cardgen.layout.reuse import Shared
from cardgen.model.frame import Counted
from cardgen.model.values import as_number
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Diagnostic
from cardgen.runtime.ledger import Read, current, note, recording
from cardgen.runtime.messages import msg
from cardgen.template.elements import Element, Setting
from cardgen.template.fields import CardFields
from cardgen.template.idioms import FIELD
from cardgen.template.sandbox import Scope

_T = TypeVar("_T")
# What an element shows matters more than how, when several fields go into it.
_CONTENT = ("text", "src", "id", "fill", "stroke")


Visit: TypeAlias = Callable[[Turn], list[_T]]


def walk(elements: Iterable[Element], scope: Scope, spot: DrawContext, depth: int, visit: Visit[_T]) -> list[_T]:
    """A faulty element is reported and left out, so that one pass finds every fault."""
    results: list[_T] = []
    ledger = current()
    for element in elements:
        first_found, first_read = len(ledger.found), len(ledger.reads)
        try:
            ledger.spend(1)
            limits.NESTING.check(depth)
            if not element.broken and _decided(element, "if", scope, spot):
                results += _repeats(element, scope, spot, depth, visit)
        except CardgenError as error:
            fail(error, element, spot, _field_among(ledger.reads[first_read:], spot))
        if len(ledger.found) > first_found:
            settle(first_found, element, spot, _field_among(ledger.reads[first_read:], spot))
    return results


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
        inner[setting.name], fields[setting.name] = worked_out(setting, inner, spot)
    return inner, spot


def _decided(element: Element, key: str, scope: Scope, spot: DrawContext) -> Any:
    return worked_out(element.control[key], scope, spot)[0] if key in element.control else element.fixed[key]


def worked_out(setting: Setting, scope: Scope, spot: DrawContext) -> tuple[Any, str]:
    """A setting's value, and the card's own field that it came from, to which any fault in it is laid."""
    ledger = current()
    first_found, first_read = len(ledger.found), len(ledger.reads)
    try:
        value = _shared_value(setting, scope, spot.materials) if setting.is_shared else setting(scope)
    except CardgenError as error:
        field = _field_behind(setting, ledger.reads[first_read:], spot)
        raise CardgenError(spot.located(found, setting.place, field) for found in error.diagnostics) from None
    if setting.drops_zero or setting.takes_no:
        _doubt(setting, value, scope, spot)
    field = _field_behind(setting, ledger.reads[first_read:], spot)
    if len(ledger.found) > first_found:
        latest = ledger.found[first_found:]
        ledger.found[first_found:] = [one if one.file else spot.located(one, setting.place, field) for one in latest]
    return value, field


def _shared_value(setting: Setting, scope: Scope, materials: Materials) -> Any:
    known = materials.shared
    shared = known.get(setting) or known.setdefault(setting, Shared(setting.names, materials.scope))
    return shared.get(scope, None, setting, scope) if shared.credit > 0 else setting(scope)


def _field_behind(setting: Setting, reads: list[Read], spot: DrawContext) -> str:
    if not setting.is_shared and (field := _field_among(reads, spot)):
        return field
    return next(filter(None, map(spot.named_fields.get, setting.names)), "")


def _field_among(reads: list[Read], spot: DrawContext) -> str:
    """Of this card's fields that were read, the longest, which is the likeliest to be at fault."""
    card = spot.card
    if card is None:
        return ""
    fields = [field for kind, name, field in reads if kind == "card" and name == card.id]
    if len(fields) > 1:
        return max(fields, key=lambda field: len(str(card.fields.get(field, ""))))
    return fields[0] if fields else ""


def _doubt(setting: Setting, value: object, scope: Scope, spot: DrawContext) -> None:
    """Warns where Jinja's idea of true is not a person's, and where that changes the value."""
    card = scope.get("card")
    if not spot.card or not isinstance(card, CardFields) or card.id != spot.card.id:
        return
    for name in (*setting.drops_zero, *setting.takes_no):
        is_field = name.startswith(FIELD)
        field = card.spelling(name.removeprefix(FIELD)) if is_field else spot.named_fields.get(name, "")
        typed = spot.card.fields.get(field)
        if name in setting.drops_zero and typed == 0 and (is_field or scope.get(name) == 0):
            code, meant = "zero", 1
            message = msg("'{name}' is 0 or false, which this element takes for empty and does not print", name=field)
            hint = msg("to print it, test `{name} != ''`", name=name)
        elif name in setting.takes_no and spot.materials.columns.says_no(field, typed):
            code, meant = "near-miss", 0
            message = msg("'{text}' is only a word, so `{name}` counts as true", text=typed, name=name)
            hint = msg("write false in the card, or leave it empty")
        else:
            continue
        instead = {"card": ChainMap({name.removeprefix(FIELD): meant}, card)} if is_field else {name: meant}  # type: ignore[arg-type]
        if _would_differ(setting, value, {**scope, **instead}):
            note([spot.located(Diagnostic(code, message, hint, severity="warning"), setting.place, field)])


def _would_differ(setting: Setting, value: object, scope: Scope) -> bool:
    with suppress(CardgenError), recording():
        return bool(setting(scope) != value)
    return False


def _repeats(element: Element, scope: Scope, spot: DrawContext, depth: int, visit: Visit[_T]) -> list[_T]:
    if "repeat" in element.control:
        values, field = worked_out(element.control["repeat"], scope, spot)
    else:
        values, field = element.fixed["repeat"], ""
    if values is None:
        return visit(_turn(element, scope, spot, 0, depth))
    count, name = len(values), _decided(element, "as", scope, spot)
    spot = spot._replace(named_fields={**spot.named_fields, name: field})
    counted: Counted = "number" if field and not element.typed_out else ""
    if not counted and (filling := _filled_by(element, name, spot)):
        field, counted = filling, "filling"
        if FIELD + field in element.only_gauge_of and values == list(range(count)):
            _check_gauge(element, field, count, spot)
    ledger = current()
    ledger.spend(count)
    results: list[_T] = []
    spent = []
    first_found, any_shows = len(ledger.found), False
    for index, value in enumerate(values):
        spent.append(ledger.elements + ledger.shown)
        if index == 2:
            # Two turns show what the rest will cost, so a runaway loop is refused before it is drawn.
            cheaper_turn = min(spent[1] - spent[0], spent[2] - spent[1])
            limits.ELEMENTS.check(cheaper_turn * count / 1.5)
        loop = {"index": index + 1, "index0": index, "length": count, "first": index == 0, "last": index == count - 1}
        earlier = len(ledger.found)
        results += visit(_turn(element, {**scope, name: value, "loop": loop}, spot, index, depth, field, counted))
        any_shows = any_shows or all(found.code != "stray" for found in ledger.found[earlier:])
    if any_shows:
        # A pattern may well run on past the bleed.
        ledger.found[first_found:] = [found for found in ledger.found[first_found:] if found.code != "stray"]
    return results


def _filled_by(element: Element, turn: str, spot: DrawContext) -> str:
    """The card's field that says how many turns are filled, as in a rating."""
    for other in element.filled_by:
        if spot.card and other.startswith(FIELD):
            return other.removeprefix(FIELD)
        if other != turn and (field := spot.named_fields.get(other, "")):
            return field
    return ""


def _check_gauge(element: Element, field: str, count: int, spot: DrawContext) -> None:
    filled = as_number(spot.card.fields.get(field)) if spot.card else None
    if isinstance(filled, int | float) and filled > count:
        message = msg(
            "'{name}' is {filled}, and there are only {count} to fill", name=field, filled=filled, count=count
        )
        found = Diagnostic("repeat", message, msg("raise `repeat`, or correct the card"), severity="warning")
        note([spot.located(found, element.place, field)])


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
        varying[setting.name], source = worked_out(setting, scope, spot)
        if source and (not field or setting.name in _CONTENT):
            field = source
    spec = element.fixed | varying if varying else element.fixed
    return Turn(element, spec, varying, scope, spot, depth, index, field, counted)
