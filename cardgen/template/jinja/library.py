"""Every filter, test and function that a template may use.

Most are Jinja's own, behind an adapter that makes their arguments text or numbers. The rest are ours, because Jinja's
would escape for HTML, put 10 before 9, or build something huge before it could be refused.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from jinja2 import filters, tests
from jinja2.runtime import Context
from jinja2.utils import Namespace
from markupsafe import Markup

from cardgen.model.values import Cell, Flag, as_cell, as_number, names_in
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.limits import DIGITS, LOOP_STEPS
from cardgen.runtime.messages import Message, msg
from cardgen.template.fields import COLUMNS, Columns
from cardgen.template.jinja.lookups import SANDBOX, no_value, or_default
from cardgen.template.jinja.meter import RUN, Function, Made, defined, made, metered, read, room_for, step
from cardgen.template.jinja.operators import comparable, compare, is_quantity, number, warn_of_quantity
from cardgen.template.jinja.text import join, on_text, percent, replace, text
from cardgen.text import markup

_CONTEXT = Context(SANDBOX, {}, None, {})
# Such as `3 victory points`.
_COUNT = r"\s*[-+−]?\d+ [^\W\d]"


class Library(dict[str, Function]):
    """Metered functions. `get` refuses an unknown name: that is how Jinja asks for one, as `map` or `select` runs."""

    def __init__(self, missing: Message, functions: Mapping[str, Function]) -> None:
        super().__init__({name: partial(metered, one) for name, one in functions.items()})
        self._missing = missing

    def get(self, name: Any, *_: Any) -> Any:
        if name not in self:
            raise Fault("template", self._missing.given(name=text(name)), did_you_mean(text(name), sorted(self)))
        return self[name]


def _on_numbers(function: Function) -> Function:
    return lambda *args, **kwargs: function(*map(number, args), **kwargs)


def _on_cell(test: Function) -> Function:
    return lambda value: test(as_number(value) if isinstance(value, Cell) else value)


def _converted(kind: Callable[[float], float], value: object, default: object = None) -> object:
    """Jinja's own `int` and `float` would silently give 0 for a word."""
    found = as_number(value)
    if isinstance(found, int | float):
        return kind(found)
    try:
        return kind(float(unicodedata.normalize("NFKC", text(value))))
    except ValueError:
        if default is None:
            return number(text(value))
    # A default that no cell could hold, such as -1 or '', is there to tell words from numbers.
    if isinstance(default, int | float) and default >= 0 and (is_quantity(value) or re.match(_COUNT, text(value))):
        warn_of_quantity(value)
    return default


def _round(value: object, precision: int = 0, method: Any = "common") -> float:
    DIGITS.check(abs(precision))
    return filters.do_round(number(value), precision, method)


def _batch(value: Any, linecount: int, fill_with: object = None) -> object:
    if fill_with is not None:
        room_for(number(linecount))
    return filters.do_batch(value, number(linecount), fill_with)


def _slice(value: Any, slices: int, fill_with: object = None) -> object:
    step(max(number(slices), 0))
    return filters.sync_do_slice(value, number(slices), fill_with)


def _range(*bounds: int) -> range:
    numbers = range(*bounds)
    if numbers[LOOP_STEPS.most :]:
        raise LOOP_STEPS.fault()
    return numbers


def _picked(value: Any, attribute: Any, default: object = None) -> list[Any]:
    return list(map(filters.make_attrgetter(SANDBOX, attribute, default=default), value))


def _sum(value: Any, attribute: Any = None, start: Any = 0) -> Any:
    items = _picked(value, attribute)
    if isinstance(start, list):
        return [item for part in (start, *items) for item in part]
    return sum(map(number, items), number(start))


def _keys(items: list[Any], case_sensitive: bool, attribute: Any) -> list[Any]:
    """What to order items by."""
    values = _picked(items, attribute)
    # Text and numbers were paid for as they were picked.
    read([defined(value) for value in values if not isinstance(value, (str, int, float))], Mapping)
    keys = comparable(list(map(as_cell, values)))
    return keys if case_sensitive else list(map(filters.ignore_case, keys))


def _sort(value: Any, reverse: bool = False, case_sensitive: bool = False, attribute: Any = None) -> list[Any]:
    items = list(value)
    names = attribute.split(",") if isinstance(attribute, str) else [attribute]
    for name in reversed(names):
        keys = _keys(items, case_sensitive, name)
        order = sorted(range(len(items)), key=keys.__getitem__, reverse=reverse)
        items = [items[index] for index in order]
    return items


def _dictsort(value: Any, case_sensitive: bool = False, by: Any = "key", reverse: bool = False) -> list[Any]:
    if by == "value":
        return _sort(value.items(), reverse, case_sensitive, 1)
    return filters.do_dictsort(value, case_sensitive, by, reverse)


def _extreme(pick: Function, value: Any, case_sensitive: bool = False, attribute: Any = None) -> Any:
    if not (items := list(value)):
        return no_value("No aggregated item, sequence was empty.")
    keys = _keys(items, case_sensitive, attribute)
    return as_cell(items[keys.index(pick(keys))])


def _extreme_of(pick: Function, *values: Any, **default: Any) -> Any:
    """Python's own `min` and `max`, which take either one list or several values."""
    items = list(values[0] if len(values) == 1 else values)
    return _extreme(partial(pick, **default), items, True) if items else pick(items, **default)


def _unique(value: Any, case_sensitive: bool = False, attribute: Any = None) -> list[Any]:
    items = list(value)
    firsts: dict[object, object] = {}
    for item, key in zip(items, _picked(items, attribute), strict=True):
        found = as_number(key or "") if isinstance(key, Cell) else key
        firsts.setdefault(found if case_sensitive else filters.ignore_case(found), item)
    return list(firsts.values())


def _groupby(value: Any, attribute: Any, default: object = None, case_sensitive: bool = False) -> list[Any]:
    items = list(value)
    keys = comparable(_picked(items, attribute, default))
    groups = filters.sync_do_groupby(SANDBOX, zip(keys, items, strict=True), 0, case_sensitive=case_sensitive)
    return [group._replace(list=[item for _, item in group.list]) for group in groups]


def _length(value: Any) -> int:
    return len(value or "") if isinstance(value, Cell) else len(value)


def _names(value: object, between: object = None) -> list[object]:
    columns = RUN.get().scope.get(COLUMNS)
    if isinstance(value, list | tuple):
        names = list(map(text, value))
    elif between is not None:
        names = [name.strip() for name in text(value).split(text(between).strip() or None) if name.strip()]
    else:
        names = columns.names(text(value)) if isinstance(columns, Columns) else list(names_in(text(value)))
    return list(map(as_cell, names))


def _is(truth: bool, value: object) -> bool:
    return isinstance(value, bool | Flag) and bool(value) is truth


def _compared(sign: str, value: object, other: object) -> bool:
    step()
    return compare(value, sign, other)


def _from(table: Mapping[str, Any], names: str, adapt: Function = lambda same: same) -> dict[str, Function]:
    return {name: adapt(table[name]) for name in names.split()}


_FILTERS: dict[str, Function] = {
    **_from(filters.FILTERS, "items reverse"),
    **_from(filters.FILTERS, "map reject rejectattr select selectattr", lambda one: partial(one, _CONTEXT)),
    **_from(filters.FILTERS, "capitalize lower string title trim upper", on_text),
    **_from(filters.FILTERS, "center indent", partial(on_text, pads=True)),
    "abs": _on_numbers(abs),
    "batch": _batch,
    "dictsort": _dictsort,
    "float": partial(_converted, float),
    "format": lambda value, *args, **kwargs: percent(value, kwargs or args),
    "groupby": _groupby,
    "int": partial(_converted, int),
    "join": lambda value, d="", attribute=None: join(d, _picked(value, attribute)),
    "list": list,
    "literal": lambda value: markup.escape(text(value)),
    "max": partial(_extreme, max),
    "min": partial(_extreme, min),
    "names": _names,
    "plain": lambda value: markup.unmarked(text(value), RUN.get().scope.get(markup.DIALECT)),
    "replace": replace,
    "round": _round,
    "safe": lambda value: Markup(text(value)),
    "slice": _slice,
    "sort": _sort,
    "sum": _sum,
    "unique": _unique,
}
FILTERS = Library(msg("there is no filter '{name}'"), _FILTERS)
# These make nothing, and take the same time for any value.
FILTERS.update(first=partial(filters.sync_do_first, SANDBOX), last=partial(filters.do_last, SANDBOX))
FILTERS.update(d=or_default, default=or_default, count=_length, length=_length)

_TESTS: dict[str, Function] = {
    **_from(tests.TESTS, "iterable lower mapping none sameas sequence string upper"),
    **_from(tests.TESTS, "float integer number", _on_cell),
    **_from(tests.TESTS, "divisibleby even odd", _on_numbers),
    "boolean": lambda value: isinstance(value, bool | Flag),
    "false": partial(_is, False),
    "true": partial(_is, True),
}
TESTS = Library(msg("there is no test '{name}'"), _TESTS)
TESTS.update(_from(tests.TESTS, "defined undefined"))
# Jinja's tests such as `gt` are Python's operators, and its name for each is one that `compare` knows.
_COMPARISONS = "== eq equalto != ne < lt lessthan <= le > gt greaterthan >= ge"
TESTS.update(_from(tests.TESTS, _COMPARISONS, lambda test: partial(_compared, test.__name__)))
TESTS["in"] = lambda value, seq: _compared("in", value, seq)
SANDBOX.filters, SANDBOX.tests = FILTERS, TESTS

# These are metered as they are called.
GLOBALS: dict[str, Function] = {
    "range": _on_numbers(_range),
    "min": partial(_extreme_of, min),
    "max": partial(_extreme_of, max),
    "dict": Made,
    "namespace": lambda *args, **kwargs: Namespace(made(Made(*args, **kwargs))),
    # Rounded, so that sin(180) is 0 and every system gives the same figure.
    "sin": lambda degrees: round(math.sin(math.radians(number(degrees))), 12) + 0.0,
    "cos": lambda degrees: round(math.cos(math.radians(number(degrees))), 12) + 0.0,
}
