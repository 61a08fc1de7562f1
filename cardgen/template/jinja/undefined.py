"""What stands for a name that is not there. Its hint is only worked out if it is used, since `default` is common."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from difflib import get_close_matches
from itertools import islice
from typing import Any

from jinja2 import StrictUndefined, Undefined
from jinja2.filters import do_default

from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.template.fields import CardFields, Fields, RowFields, TableRows
from cardgen.template.jinja.meter import RUN
from cardgen.template.jinja.near_misses import warn_of_near_key

# Where the cards do not show which of two spellings is the slip, one of these is taken to be right.
_USUAL_FIELDS = "name text image title cost type points value number description color colour picture art icon power"
_CARDS_ASKED = 200
_SLIP = 0.75


def _undefined(fault: Callable[[], Fault], owner: object = None, key: Any = None) -> Undefined:
    raises: Any = lambda _: fault()  # noqa: E731
    return StrictUndefined("undefined", owner, key, exc=raises)


def or_default(value: object, default_value: object = "", boolean: bool = False) -> object:
    """Jinja's `default`, which would otherwise hide a key that is only typed in another case."""
    if isinstance(value, Undefined) and isinstance(value._undefined_obj, Mapping):
        warn_of_missing_key(value._undefined_name, value._undefined_obj)
    return do_default(value, default_value, boolean)


def warn_of_missing_key(key: object, owner: Mapping[Any, object]) -> None:
    """Where a default stands in. A table's rows all have the same fields, so a name that is nearly one is a slip."""
    if type(owner) is not RowFields:
        warn_of_near_key(key, owner)
    elif near := get_close_matches(str(key), list(owner), n=1, cutoff=_SLIP):
        message = msg("the table has no column '{header}'", header=str(key))
        ledger.warn("unused-field", message, msg("did you mean '{name}'?", name=near[0]))


def no_name(hint: str | None = None, obj: object = None, name: str | None = None) -> Undefined:
    """Jinja's own cases: an unknown name, a macro's missing argument, the first of an empty list."""
    if not hint:
        return no_key(RUN.get().scope, name, "")
    message = msg("there is no value here: {detail}", detail=hint)
    return _undefined(lambda: Fault("undefined", message, msg("give it a value, or add `| default(…)`")))


def no_item(length: int, index: int, spelling: str) -> Undefined:
    message = msg("'{name}' is not defined: there is no item {index}", name=spelling or index, index=index)
    hint = msg("there are {length} items, and the first is number 0", length=length)
    return _undefined(lambda: Fault("undefined", message, hint))


def no_key(owner: Iterable[object], key: object, spelling: str) -> Undefined:
    return _undefined(lambda: _missing(owner, key, spelling), owner, key)


def _missing(owner: Iterable[object], key: object, spelling: str) -> Fault:
    word = str(key)[:100] if isinstance(key, str | int | float) else "…"
    if isinstance(owner, TableRows) and not spelling.endswith((f".{word}", f"[{word!r}]")):
        return owner.missing(word)
    message = msg("'{name}' is not defined", name=spelling or word)
    if spelling and word not in spelling:
        message = msg("'{name}' is not defined: there is no '{key}'", name=spelling, key=word)
    if owner is RUN.get().scope:
        return Fault("undefined", message, _hint_for_name(word))
    if word in ("length", "size") and not isinstance(owner, RowFields):
        return Fault("undefined", message, msg("to count, write `| length` after it"))
    if isinstance(owner, Fields) and not isinstance(owner, CardFields):
        return Fault("undefined", message, owner.hint(word))
    choices = [str(choice) for choice in islice(owner, 2000)]
    if not choices and not isinstance(owner, Mapping):
        return Fault("undefined", message, msg("only keys and values have fields"))
    slip = _slip_in_card(word, choices)
    if not slip or not isinstance(owner, Fields) or not (place := owner.place_of(slip)):
        return Fault("undefined", message, did_you_mean(word, choices))
    if place.column:
        hint = msg(
            "rename the column '{slip}' to '{name}', in the header of {file}", slip=slip, name=word, file=place.file
        )
    else:
        hint = msg("rename the card's '{slip}' to '{name}', in {place}", slip=slip, name=word, place=str(place))
    fault = Fault("undefined", message, hint)
    fault.diagnostics = (replace(fault.diagnostics[0], card=str(owner["id"]), card_place=place, field=slip),)
    return fault


def _hint_for_name(word: str) -> str:
    scope = RUN.get().scope
    card = scope.get("card")
    if isinstance(card, CardFields) and card.peek(word)[1] is not None:
        return msg("did you mean '{name}'?", name=f"card.{word}")
    if word in ("item", "loop"):
        return msg("it is only there inside a `repeat`, and after `if`: repeat a group, and put `if` on what it holds")
    if near := get_close_matches(word, [name for name in scope if name.isidentifier()], n=1, cutoff=_SLIP):
        return msg("did you mean '{name}'?", name=near[0])
    return msg("for the word itself, write '{word}' in quotes; for a card's field, write card.{word}", word=word)


def _slip_in_card(word: str, fields: list[str]) -> str | None:
    """The card's misspelling of `word`, unless the template is more likely to be the one that is wrong."""
    cards = RUN.get().scope.get("cards")
    if not isinstance(cards, Mapping) or "id" not in fields:
        return None
    others = [set(card) for card in islice(cards.values(), _CARDS_ASKED) if isinstance(card, Fields)]
    usual = _USUAL_FIELDS.split()
    # A field that some card has beside `word` is not a slip for it.
    beside = set().union(*(names for names in others if word in names))
    by_folded = {field.casefold(): field for field in fields if field not in {*beside, *usual, "id", "count", "tags"}}
    near = get_close_matches(word.casefold(), by_folded, n=1)
    if not near:
        return None
    slip = by_folded[near[0]]
    if word in usual or sum(word in names for names in others) >= sum(slip in names for names in others):
        return slip
    return None
