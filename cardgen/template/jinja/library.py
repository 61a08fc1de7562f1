"""Every filter, test and function that a template may use. Each pays for what it reads and makes."""

import math
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import partial, wraps
from typing import Any

from jinja2 import Environment, filters, pass_environment, tests
from jinja2.utils import Namespace
from markupsafe import Markup

from cardgen.model.limits import DIGITS, LOOP_STEPS
from cardgen.model.values import Cell, Flag, as_cell, as_number, names_in
from cardgen.template.jinja.meter import RUN, Made, defined, made, read, room_for, step
from cardgen.template.jinja.operators import comparable, compare, is_quantity, number, warn_of_quantity
from cardgen.template.jinja.text import indent, join, like, method, percent, replace, text
from cardgen.text import markup

Function = Callable[..., Any]


def metered(function: Function) -> Function:
    """Results are lists, never generators, so that all the work is done and paid for here."""
    start = int(hasattr(function, "jinja_pass_arg"))

    @wraps(function, assigned=())
    def call(*args: Any, **kwargs: Any) -> Any:
        step()
        for value in (*args[start:], *kwargs.values()):
            read(value)
        result = function(*args, **kwargs)
        return made(list(result) if isinstance(result, Iterator) else result)

    return call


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
    if is_quantity(value):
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
    numbers = range(*map(number, bounds))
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
    step(len(values))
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


def _extreme(pick: Function) -> Function:
    @pass_environment
    def call(environment: Environment, value: Any, case_sensitive: bool = False, attribute: Any = None) -> Any:
        items = list(value)
        if not items:
            return environment.undefined("No aggregated item, sequence was empty.")
        keys = _keys(_picked(environment, items, attribute), case_sensitive)
        return as_cell(items[keys.index(pick(keys))])

    return call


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
    step(len(items))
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


def _names(value: object) -> list[object]:
    names = names_in([*map(text, value)] if isinstance(value, list | tuple) else text(value))
    return list(map(as_cell, names))


def _plain(value: object) -> str:
    dialect: Any = RUN.get().scope.get(markup.DIALECT)
    return markup.unmarked(text(value), dialect)


def _is(truth: bool, value: object) -> bool:
    return isinstance(value, bool | Flag) and bool(value) is truth


def _is_kind(name: str, value: object) -> Any:
    return _JINJA_TESTS[name](as_number(value) if isinstance(value, Cell) else value)


def _comparison(name: str) -> Function:
    return lambda value, other: step() and compare(value, name, other)


def _from_jinja(table: Mapping[str, Any], names: str) -> dict[str, Function]:
    return {name: table[name] for name in names.split()}


_JINJA_TESTS: Mapping[str, Any] = tests.TESTS
_FILTERS: dict[str, Function] = {
    **_from_jinja(filters.FILTERS, "items list map reject rejectattr reverse select selectattr"),
    **{name: partial(method, name) for name in ("capitalize", "lower", "upper")},
    "abs": lambda value: abs(number(value)),
    "batch": _batch,
    "center": lambda value, width=80: method("center", value, width),
    "dictsort": _dictsort,
    "float": partial(_converted, float),
    "format": lambda value, *args, **kwargs: percent(value, kwargs or args),
    "groupby": _groupby,
    "indent": indent,
    "int": partial(_converted, int),
    "join": _join,
    "literal": lambda value: markup.escape(text(value)),
    "max": _extreme(max),
    "min": _extreme(min),
    "names": _names,
    "plain": _plain,
    "replace": replace,
    "round": _round,
    "safe": lambda value: Markup(text(value)),
    "slice": _slice,
    "sort": _sort,
    "string": lambda value: like(value, text(value)),
    "sum": _sum,
    "title": lambda value: like(value, filters.do_title(text(value))),
    "trim": lambda value, chars=None: method("strip", value, chars),
    "unique": _unique,
}
FILTERS: dict[str, Function] = {
    **{name: metered(function) for name, function in _FILTERS.items()},
    # These make nothing, and take the same time for any value.
    **_from_jinja(filters.FILTERS, "d default first last"),
    "count": _length,
    "length": _length,
}
_TESTS: dict[str, Function] = {
    **_from_jinja(_JINJA_TESTS, "iterable lower mapping none sameas sequence string upper"),
    **{name: partial(_is_kind, name) for name in ("float", "integer", "number")},
    "boolean": lambda value: isinstance(value, bool | Flag),
    "divisibleby": lambda value, num: number(value) % number(num) == 0,
    "even": lambda value: number(value) % 2 == 0,
    "odd": lambda value: number(value) % 2 == 1,
    "false": partial(_is, False),
    "true": partial(_is, True),
}
_SPELLINGS = {
    "eq": "== eq equalto",
    "ne": "!= ne",
    "lt": "< lt lessthan",
    "lteq": "<= le",
    "gt": "> gt greaterthan",
    "gteq": ">= ge",
}
TESTS: dict[str, Function] = {
    **{name: metered(function) for name, function in _TESTS.items()},
    **{name: _comparison(sign) for sign, names in _SPELLINGS.items() for name in names.split()},
    **_from_jinja(_JINJA_TESTS, "defined undefined"),
    "in": lambda value, seq: step() and compare(value, "in", seq),
}
GLOBALS: dict[str, Function] = {
    "range": _range,
    "min": partial(_extreme_of, min),
    "max": partial(_extreme_of, max),
    "dict": lambda *args, **kwargs: made(Made(*args, **kwargs)),
    "namespace": lambda *args, **kwargs: Namespace(made(Made(*args, **kwargs))),
    # Rounded, so that sin(180) is 0 and every system gives the same figure.
    "sin": lambda degrees: round(math.sin(math.radians(number(degrees))), 12) + 0.0,
    "cos": lambda degrees: round(math.cos(math.radians(number(degrees))), 12) + 0.0,
}
