"""Works out a template's values for one card, and which of the card's fields is behind each."""

from collections import ChainMap
from contextlib import suppress
from typing import Any

from cardgen.layout.context import DrawContext
from cardgen.layout.reuse import Binding
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.ledger import Read, current, recording
from cardgen.runtime.messages import msg
from cardgen.template.elements import Element, Setting
from cardgen.template.fields import CardFields
from cardgen.template.idioms import FIELD


def with_names(element: Element, spot: DrawContext) -> DrawContext:
    """With an element's `let` added."""
    spot = spot._replace(names=spot.names.inner())
    add_names(element, spot)
    return spot


def add_names(element: Element, spot: DrawContext) -> None:
    shared, names = spot.materials.shared, spot.names
    for setting in element.names:
        names.set(setting.name, shared[setting].get(names, None, _bound, setting, spot))


def _bound(setting: Setting, spot: DrawContext) -> Binding:
    return spot.names.binding(*_afresh(setting, spot))


def worked_out(setting: Setting, spot: DrawContext) -> tuple[Any, str]:
    """A setting's value, and the card's own field that it came from, to which any fault in it is laid."""
    return spot.materials.shared[setting].get(spot.names, None, _afresh, setting, spot)


def _afresh(setting: Setting, spot: DrawContext) -> tuple[Any, str]:
    ledger = current()
    first_found, first_read = len(ledger.found), len(ledger.reads)
    try:
        value = setting.value(spot.names.values)
    except CardgenError as error:
        raise spot.blamed(error, setting.place, _field_behind(setting, ledger.reads[first_read:], spot)) from None
    field = _field_behind(setting, ledger.reads[first_read:], spot)
    if len(ledger.found) > first_found:
        spot.settle(first_found, setting.place, field)
    for name in setting.drops_zero + setting.takes_no:
        _doubt(setting, name, value, spot)
    return value, field


def _field_behind(setting: Setting, reads: list[Read], spot: DrawContext) -> str:
    if not setting.is_shared and (field := field_among(reads, spot)):
        return field
    return next(filter(None, map(spot.names.fields.get, setting.names)), "")


def field_among(reads: list[Read], spot: DrawContext) -> str:
    """Of this card's fields that were read, the longest, which is the likeliest to be at fault."""
    card = spot.names.card
    if card is None:
        return ""
    fields = [field for kind, name, field in reads if kind == "card" and name == card.id]
    if len(fields) > 1:
        return max(fields, key=lambda field: len(str(card.fields.get(field, ""))))
    return fields[0] if fields else ""


def _doubt(setting: Setting, name: str, value: object, spot: DrawContext) -> None:
    """Warns where Jinja's idea of whether a name is true is not a person's, and where that changes the value."""
    card, scope = spot.card, spot.names.values
    seen = scope.get("card")
    is_field = name.startswith(FIELD)
    if not card or (is_field and not (isinstance(seen, CardFields) and seen.row.id == card.id)):
        return
    field = scope["card"].spelling(name.removeprefix(FIELD)) if is_field else spot.names.fields.get(name, "")
    typed = card.fields.get(field)
    if name in setting.drops_zero and typed == 0 and (is_field or scope.get(name) == 0):
        code, meant = "zero", 1
        message = msg("'{name}' is 0 or false, which this element takes for empty and does not print", name=field)
        hint = msg("to print it, test `{name} != ''`", name=name)
    elif name in setting.takes_no and spot.materials.columns.says_no(field, typed):
        code, meant = "near-miss", 0
        message = msg("'{text}' is only a word, so `{name}` counts as true", text=typed, name=name)
        hint = msg("write false in the card, or leave it empty")
    else:
        return
    instead = {"card": ChainMap({name.removeprefix(FIELD): meant}, scope["card"])} if is_field else {name: meant}
    differs = False
    with suppress(CardgenError), recording():
        differs = setting.value(scope | instead) != value
    if differs:
        spot.warn(code, message, hint, setting.place, field)
