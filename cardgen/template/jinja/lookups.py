"""What `a.b` and `a[b]` reach: data, and a short list of methods that change nothing.

What is not there is an `Undefined`, whose hint is only worked out if it is used, since `default` is common.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from jinja2 import Environment, StrictUndefined, Undefined, nodes
from jinja2.runtime import LoopContext
from jinja2.utils import Namespace

from cardgen.model.values import Cell, Whole, as_cell, as_number
from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.template.fields import CardFields, Fields, RowFields, TableRows
from cardgen.template.jinja import text
from cardgen.template.jinja.meter import RUN, Function, defined, read, step
from cardgen.template.jinja.operators import same, warn_of_near_miss
from cardgen.template.jinja.tree import spelling

_STR = """capitalize count endswith find isalpha isascii isdigit lower lstrip partition removeprefix removesuffix
rstrip split splitlines startswith strip title upper"""
_LOOP = "index index0 revindex revindex0 first last length depth depth0 previtem nextitem cycle changed"
_TEXT_METHODS: dict[str, Function] = {
    **{name: text.on_text(getattr(str, name)) for name in _STR.split()},
    **{name: text.on_text(getattr(str, name), pads=True) for name in ("center", "ljust", "rjust", "zfill")},
    "format": lambda pattern, /, *args, **kwargs: text.Braces(SANDBOX)(pattern, *args, **kwargs),
    "replace": text.replace,
    "join": text.join,
}
_MAPPING_METHODS: dict[str, Function] = {
    "keys": list,
    "values": lambda mapping: list(map(as_cell, mapping.values())),
    "items": lambda mapping: [(key, as_cell(value)) for key, value in mapping.items()],
}
_LIST_METHODS: dict[str, Function] = {
    "index": lambda items, item: read(items, Mapping).index(item),
    "count": lambda items, item: sum(same(one, item) for one in read(items, Mapping)),
}
# Where the cards do not show which of two spellings is the slip, one of these is taken to be right.
_USUAL_FIELDS = "name text image title cost type points value number description color colour picture art icon power"
_CARDS_ASKED = 200


def look_up(owner: Any, key: Any, node: nodes.Node | None = None) -> Any:
    """No method is found here, so a card may have a field named `items` or `values`. `node` is for messages."""
    if not isinstance(key, (str, int)):
        read(key)
    if isinstance(owner, (dict, Mapping)):
        try:
            return _entry(owner, key)
        except KeyError:
            return no_key(owner, key, node)
    if isinstance(defined(owner), (str, list, tuple, range)) and isinstance(index := as_number(key), int):
        if not -len(owner) <= index < len(owner):
            return _undefined(partial(_no_item, len(owner), index, node))
        return owner[index] if isinstance(owner, str) else as_cell(owner[index])
    if key in _fields(owner) and not str(key).startswith("_"):
        return getattr(owner, key)
    return no_key(_fields(owner), key, node)


def method_of(owner: Any, key: Any, node: nodes.Node) -> Any:
    """For a name that is about to be called."""
    if isinstance(owner, Mapping):
        if key == "get":
            return partial(_get, owner)
        methods = _MAPPING_METHODS
    elif isinstance(owner, str | list | tuple):
        methods = _TEXT_METHODS if isinstance(owner, str) else _LIST_METHODS
        if isinstance(key, str) and key not in methods:
            return no_key(methods, key, node)
    else:
        methods = {}
    return partial(methods[key], read(owner)) if read(key) in methods else look_up(owner, key, node)


def _entry(owner: Mapping[Any, object], key: Any) -> object:
    try:
        return as_cell(owner[key])
    except KeyError:
        if not isinstance(key, Cell | Whole) or not isinstance(as_number(key), int):
            raise
    # A cell that holds ３ or +3 finds the entry for 3.
    return as_cell(owner[int(as_number(key))])


def _get(owner: Mapping[Any, object], key: object, default: object = None) -> object:
    return or_default(look_up(owner, key), default)


def _fields(owner: Any) -> Iterable[str]:
    if isinstance(owner, LoopContext):
        return _LOOP.split()
    if isinstance(owner, Namespace):
        return list(owner._Namespace__attrs)
    return getattr(type(owner), "_fields", None) or getattr(type(owner), "__dataclass_fields__", ())


def or_default(value: object, default_value: object = "", boolean: bool = False) -> object:
    """Jinja's `default`, which would otherwise hide a key that is only misspelt."""
    if not isinstance(value, Undefined):
        return default_value if boolean and not value else value
    owner, key = value._undefined_obj, value._undefined_name
    if type(owner) is RowFields:
        # A table's rows all have the same fields, so a name that is nearly one is a slip.
        if near := _nearest(str(key), owner):
            message = msg("the table has no column '{header}'", header=str(key))
            ledger.warn("unused-field", message, msg("did you mean '{name}'?", name=near))
    elif isinstance(owner, Mapping):
        warn_of_near_miss(key, owner)
    return default_value


def _undefined(fault: Callable[[], Fault], owner: object = None, key: Any = None) -> Undefined:
    raises: Any = lambda _: fault()  # noqa: E731
    return StrictUndefined("undefined", owner, key, exc=raises)


def no_value(detail: str, **_: object) -> Undefined:
    """Jinja's own cases, such as a macro's missing argument, or the first of an empty list."""
    message = msg("there is no value here: {detail}", detail=detail)
    return _undefined(lambda: Fault("undefined", message, msg("give it a value, or add `| default(…)`")))


def no_key(owner: Iterable[object], key: object, node: nodes.Node | None = None) -> Undefined:
    return _undefined(lambda: _missing(owner, key, spelling(node) if node else ""), owner, key)


def _no_item(length: int, index: int, node: nodes.Node | None) -> Fault:
    name = spelling(node) if node else index
    message = msg("'{name}' is not defined: there is no item {index}", name=name, index=index)
    return Fault("undefined", message, msg("there are {length} items, and the first is number 0", length=length))


def _missing(owner: Iterable[object], key: object, spelt: str) -> Fault:
    word = str(key)[:100] if isinstance(key, str | int | float) else "…"
    if isinstance(owner, TableRows) and not spelt.endswith((f".{word}", f"[{word!r}]")):
        return owner.missing(word)
    message = msg("'{name}' is not defined", name=spelt or word)
    if spelt and word not in spelt:
        message = msg("'{name}' is not defined: there is no '{key}'", name=spelt, key=word)
    if not isinstance(owner, CardFields) or not (slip := _slip_in_card(word, owner)):
        return Fault("undefined", message, _hint(owner, word))
    place = owner.row.places[slip]
    if place.column:
        hint = msg("rename the column '{slip}' to '{name}', in the header of {file}", file=place.file)
    else:
        hint = msg("rename the card's '{slip}' to '{name}', in {place}", place=str(place))
    fault = Fault("undefined", message, hint.given(slip=slip, name=word))
    fault.diagnostics = (replace(fault.diagnostics[0], card=owner.row.id, card_place=place, field=slip),)
    return fault


def _hint(owner: Iterable[object], word: str) -> str:
    if owner is RUN.get().scope:
        return _hint_for_name(word, RUN.get().scope)
    if word in ("length", "size") and not isinstance(owner, RowFields):
        return msg("to count, write `| length` after it")
    if isinstance(owner, Fields):
        return owner.hint(word)
    if not owner and not isinstance(owner, Mapping):
        return msg("only keys and values have fields")
    return did_you_mean(word, map(str, islice(owner, 2000)))


def _hint_for_name(word: str, scope: Mapping[str, object]) -> str:
    card = scope.get("card")
    if isinstance(card, CardFields) and card.peek(word)[1] is not None:
        return msg("did you mean '{name}'?", name=f"card.{word}")
    if word in ("item", "loop"):
        return msg("it is only there inside a `repeat`, and after `if`: repeat a group, and put `if` on what it holds")
    if near := _nearest(word, filter(str.isidentifier, scope)):
        return msg("did you mean '{name}'?", name=near)
    return msg("for the word itself, write '{word}' in quotes; for a card's field, write card.{word}", word=word)


def _slip_in_card(word: str, card: CardFields) -> str:
    """The card's misspelling of `word`, unless the template is more likely to be the one that is wrong."""
    cards = RUN.get().scope.get("cards")
    rows = islice(cards.values(), _CARDS_ASKED) if isinstance(cards, Mapping) else ()
    others = [set(row) for row in rows if isinstance(row, Fields)]
    usual = _USUAL_FIELDS.split()
    # A field that some card has beside `word` is not a slip for it.
    sound = {*usual, "id", "count", "tags"}.union(*(names for names in others if word in names))
    by_folded = {field.casefold(): field for field in card if field not in sound and field in card.row.places}
    slip = by_folded.get(_nearest(word.casefold(), by_folded, 0.6), "")
    is_rarer = sum(slip in names for names in others) <= sum(word in names for names in others)
    return slip if word in usual or is_rarer else ""


def _nearest(word: str, choices: Iterable[str], likeness: float = 0.75) -> str:
    from difflib import get_close_matches

    return "".join(get_close_matches(word, list(choices), n=1, cutoff=likeness))


class _Sandbox(Environment):
    """What Jinja's own filters, loops and macros see as their environment."""

    def getitem(self, obj: Any, argument: Any) -> Any:
        """How filters read an `attribute`, which they may go on to compare or copy."""
        step(0.25)
        found = look_up(obj, argument)
        return found if isinstance(found, Undefined) else read(found, dict)

    getattr = getitem  # type: ignore[assignment]


SANDBOX: Any = _Sandbox(keep_trailing_newline=True)
SANDBOX.undefined = no_value
