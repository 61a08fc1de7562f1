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

from jinja2 import Environment, filters, pass_environment, tests
from jinja2.utils import Namespace
from markupsafe import Markup

from cardgen.model.values import Cell, Flag, as_cell, as_number, names_in
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.limits import DIGITS, LOOP_STEPS
from cardgen.runtime.messages import Message, msg
from cardgen.template.fields import COLUMNS, Columns
from cardgen.template.jinja.meter import RUN, Function, Made, defined, made, metered, read, room_for, step
from cardgen.template.jinja.operators import comparable, compare, is_quantity, number, warn_of_quantity
from cardgen.template.jinja.text import join, on_text, percent, replace, text
from cardgen.template.jinja.undefined import or_default
from cardgen.text import markup

# Such as `3 victory points`.
_COUNT = re.compile(r"\s*[-+−]?\d+ [^\W\d]")


class Library(dict[str, Function]):
    """`get` refuses an unknown name, with a hint. That is how Jinja asks for one, as `map` or `select` runs."""

    def __init__(self, missing: Message, functions: Mapping[str, Function]) -> None:
        super().__init__(functions)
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
    if isinstance(default, int | float) and default >= 0 and (is_quantity(value) or _COUNT.match(text(value))):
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


def _picked(environment: Environment, value: Any, attribute: Any, default: object = None) -> list[Any]:
    return list(map(filters.make_attrgetter(environment, attribute, default=default), value))


@pass_environment
def _join(environment: Environment, value: Any, d: object = "", attribute: Any = None) -> str:
    return join(d, _picked(environment, value, attribute))


@pass_environment
def _sum(environment: Environment, value: Any, attribute: Any = None, start: Any = 0) -> Any:
    items = _picked(environment, value, attribute)
    if isinstance(start, list):
        return [item for part in (start, *items) for item in part]
    return sum(map(number, items), number(start))


def _keys(values: list[Any], case_sensitive: bool = True) -> list[Any]:
    """What to order values by."""
    # Text and numbers were paid for as they were picked.
    read([defined(value) for value in values if not isinstance(value, (str, int, float))], Mapping)
    keys = comparable(list(map(as_cell, values)))
    return keys if case_sensitive else list(map(filters.ignore_case, keys))


@pass_environment
def _sort(
    environment: Environment, value: Any, reverse: bool = False, case_sensitive: bool = False, attribute: Any = None
) -> list[Any]:
    items = list(value)
    names = attribute.split(",") if isinstance(attribute, str) else [attribute]
    for name in reversed(names):
        keys = _keys(_picked(environment, items, name), case_sensitive)
        order = sorted(range(len(items)), key=keys.__getitem__, reverse=reverse)
        items = [items[index] for index in order]
    return items


@pass_environment
def _dictsort(
    environment: Environment, value: Any, case_sensitive: bool = False, by: Any = "key", reverse: bool = False
) -> list[Any]:
    if by == "value":
        return _sort(environment, value.items(), reverse, case_sensitive, 1)
    return filters.do_dictsort(value, case_sensitive, by, reverse)


def _extreme(
    pick: Function, environment: Environment, value: Any, case_sensitive: bool = False, attribute: Any = None
) -> Any:
    items = list(value)
    if not items:
        return environment.undefined("No aggregated item, sequence was empty.")
    keys = _keys(_picked(environment, items, attribute), case_sensitive)
    return as_cell(items[keys.index(pick(keys))])


def _extreme_of(pick: Function, *values: Any, **options: Any) -> Any:
    """Python's own `min` and `max`, which take either one list or several values."""
    items = list(values[0] if len(values) == 1 else values)
    if not items:
        return pick(items, **options)
    keys = _keys(items)
    return as_cell(items[keys.index(pick(keys, **options))])


@pass_environment
def _unique(environment: Environment, value: Any, case_sensitive: bool = False, attribute: Any = None) -> list[Any]:
    items = list(value)
    firsts: dict[object, object] = {}
    for item, key in zip(items, _picked(environment, items, attribute), strict=True):
        found = as_number(key or "") if isinstance(key, Cell) else key
        firsts.setdefault(found if case_sensitive else filters.ignore_case(found), item)
    return list(firsts.values())


@pass_environment
def _groupby(
    environment: Environment, value: Any, attribute: Any, default: object = None, case_sensitive: bool = False
) -> list[Any]:
    items = list(value)
    keys = comparable(_picked(environment, items, attribute, default))
    groups = filters.sync_do_groupby(environment, zip(keys, items, strict=True), 0, case_sensitive=case_sensitive)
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


def _plain(value: object) -> str:
    dialect: Any = RUN.get().scope.get(markup.DIALECT)
    return markup.unmarked(text(value), dialect)


def _is(truth: bool, value: object) -> bool:
    return isinstance(value, bool | Flag) and bool(value) is truth


def _comparison(test: Function) -> Function:
    """Jinja's tests such as `gt` are Python's operators, and its name for each is one that `compare` knows."""
    return lambda value, other: step() and compare(value, test.__name__, other)


def _from(table: Mapping[str, Any], names: str, adapt: Function = lambda same: same) -> dict[str, Function]:
    return {name: adapt(table[name]) for name in names.split()}


_FILTERS: dict[str, Function] = {
    **_from(filters.FILTERS, "items list map reject rejectattr reverse select selectattr"),
    **_from(filters.FILTERS, "capitalize lower string title trim upper", on_text),
    **_from(filters.FILTERS, "center indent", partial(on_text, pads=True)),
    "abs": _on_numbers(abs),
    "batch": _batch,
    "dictsort": _dictsort,
    "float": partial(_converted, float),
    "format": lambda value, *args, **kwargs: percent(value, kwargs or args),
    "groupby": _groupby,
    "int": partial(_converted, int),
    "join": _join,
    "literal": lambda value: markup.escape(text(value)),
    "max": pass_environment(partial(_extreme, max)),
    "min": pass_environment(partial(_extreme, min)),
    "names": _names,
    "plain": _plain,
    "replace": replace,
    "round": _round,
    "safe": lambda value: Markup(text(value)),
    "slice": _slice,
    "sort": _sort,
    "sum": _sum,
    "unique": _unique,
}
FILTERS = Library(msg("there is no filter '{name}'"), {name: metered(one) for name, one in _FILTERS.items()})
# These make nothing, and take the same time for any value.
FILTERS.update(_from(filters.FILTERS, "first last"), d=or_default, default=or_default, count=_length, length=_length)

_TESTS: dict[str, Function] = {
    **_from(tests.TESTS, "iterable lower mapping none sameas sequence string upper"),
    **_from(tests.TESTS, "float integer number", _on_cell),
    **_from(tests.TESTS, "divisibleby even odd", _on_numbers),
    "boolean": lambda value: isinstance(value, bool | Flag),
    "false": partial(_is, False),
    "true": partial(_is, True),
}
TESTS = Library(msg("there is no test '{name}'"), {name: metered(one) for name, one in _TESTS.items()})
TESTS.update(_from(tests.TESTS, "defined undefined"))
TESTS.update(_from(tests.TESTS, "== eq equalto != ne < lt lessthan <= le > gt greaterthan >= ge", _comparison))
TESTS["in"] = lambda value, seq: step() and compare(value, "in", seq)

# The sandbox meters these as it calls them.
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
