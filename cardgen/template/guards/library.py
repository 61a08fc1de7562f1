"""Every filter, test and function that a template may use. Each pays for what it reads and makes."""

import math
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import partial, wraps
from typing import Any

from jinja2 import Environment, filters, pass_environment, tests
from jinja2.utils import Namespace
from markupsafe import Markup

from cardgen.model.diagnostics import Fault
from cardgen.model.limits import DIGITS, LOOP_STEPS
from cardgen.model.values import Flag, names_in
from cardgen.template.guards import operators
from cardgen.template.guards.meter import Made, made, read, room_for, step
from cardgen.template.guards.results import defined, joined, text
from cardgen.text import markup

Function = Callable[..., Any]
_JINJA_TESTS: Mapping[str, Any] = tests.TESTS


def _metered(function: Function, *, compares: bool = False) -> Function:
    """Results are lists, never generators, so that all the work is done and paid for here."""
    start = 1 if hasattr(function, "jinja_pass_arg") else 0

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        whole = compares and "attribute" not in kwargs
        for value in step((*args[start:], *kwargs.values())):
            read(defined(value), Mapping if whole and not isinstance(value, Mapping) else Made)
        if compares and start:
            # A filter that sorts or sifts makes a key for each item.
            step(None, len(args[1]))
        result = function(*args, **kwargs)
        return made(list(result) if isinstance(result, Iterator) else result)

    return call


def compared(value: Any, within: bool = False) -> Any:
    """One side of a comparison. Looking for a key goes through nothing."""
    return value if within and isinstance(value, Mapping) else read(defined(value), Mapping)


def _number(kind: Callable[[float], float], value: object, default: object = None) -> object:
    """Jinja's own `int` and `float` would silently give 0 for a word."""
    try:
        return kind(value if isinstance(value, int | float) else float(unicodedata.normalize("NFKC", text(value))))
    except ValueError:
        if default is None:
            hint = "correct the value, or give a default, as in `| int(0)`"
            raise Fault("template", f"'{text(value)[:40]}' is not a number", hint) from None
        return default


def _round(value: float, precision: int = 0, method: Any = "common") -> float:
    DIGITS.check(abs(precision))
    return filters.do_round(value, precision, method)


def _batch(value: Any, linecount: int, fill_with: object = None) -> object:
    room_for(0 if fill_with is None else linecount)
    return filters.do_batch(value, linecount, fill_with)


def _slice(value: Any, slices: int, fill_with: object = None) -> object:
    return filters.sync_do_slice(value, step(slices, max(slices, 0)), fill_with)


def _picked(environment: Environment, value: Any, attribute: str | None) -> list[Any]:
    return list(map(filters.make_attrgetter(environment, attribute), value))


@pass_environment
def _join(environment: Environment, value: Any, d: object = "", attribute: str | None = None) -> str:
    return joined(_picked(environment, value, attribute), d)


@pass_environment
def _sum(environment: Environment, value: Any, attribute: str | None = None, start: Any = 0) -> Any:
    items = _picked(environment, value, attribute)
    if isinstance(start, list):
        return [item for part in (start, *items) for item in part]
    return sum(items, start + 0)


def _range(*bounds: int) -> range:
    numbers = range(*bounds)
    if numbers[LOOP_STEPS.most :]:
        raise LOOP_STEPS.fault()
    return numbers


def _dict(*args: Any, **kwargs: Any) -> Made:
    return Made(*args, **kwargs)


def _is(truth: bool, value: object) -> bool:
    return isinstance(value, bool | Flag) and bool(value) is truth


_OWN: dict[str, Function] = {
    **{
        name: filters.FILTERS[name]
        for name in [
            "abs",
            "dictsort",
            "groupby",
            "items",
            "list",
            "map",
            "reject",
            "rejectattr",
            "select",
            "selectattr",
        ]
    },
    **{name: partial(operators.on_text, name) for name in ("capitalize", "lower", "upper")},
    "batch": _batch,
    "center": lambda value, width=80: operators.on_text("center", value, width),
    "float": partial(_number, float),
    "format": lambda value, *args, **kwargs: operators.percent(operators.like(value, text(value)), kwargs or args),
    "indent": operators.indent,
    "int": partial(_number, int),
    "join": _join,
    "literal": lambda value: markup.escape(text(value)),
    "names": lambda value: list(names_in([*map(text, value)] if isinstance(value, list | tuple) else text(value))),
    "plain": lambda value: markup.unmarked(text(value)),
    "replace": operators.replace,
    "reverse": filters.do_reverse,
    "round": _round,
    "safe": lambda value: Markup(text(value)),
    "slice": _slice,
    "string": lambda value: operators.like(value, text(value)),
    "sum": _sum,
    "title": lambda value: operators.like(value, filters.do_title(text(value))),
    "trim": lambda value, chars=None: operators.on_text("strip", value, chars),
}
FILTERS: dict[str, Function] = {
    **{name: _metered(function) for name, function in _OWN.items()},
    **{name: _metered(filters.FILTERS[name], compares=True) for name in ["max", "min", "sort", "unique"]},
    # These make nothing, and take the same time for any value.
    **{name: filters.FILTERS[name] for name in ["count", "d", "default", "first", "last", "length"]},
}
_TESTS: dict[str, Function] = {
    **{
        name: _JINJA_TESTS[name]
        for name in ["float", "integer", "iterable", "lower", "mapping", "none", "number", "sequence"]
    },
    **{name: _JINJA_TESTS[name] for name in ["sameas", "string", "upper"]},
    "boolean": lambda value: isinstance(value, bool | Flag),
    "divisibleby": lambda value, num: (value + 0) % num == 0,
    "even": lambda value: (value + 0) % 2 == 0,
    "odd": lambda value: (value + 0) % 2 == 1,
    "false": partial(_is, False),
    "true": partial(_is, True),
}
_COMPARISONS = "!= < <= == > >= eq equalto ge greaterthan gt in le lessthan lt ne"
TESTS: dict[str, Function] = {
    **{name: _metered(function) for name, function in _TESTS.items()},
    **{name: _metered(_JINJA_TESTS[name], compares=True) for name in _COMPARISONS.split()},
    **{name: _JINJA_TESTS[name] for name in ("defined", "undefined")},
}
GLOBALS: dict[str, Function] = {
    "range": _range,
    "min": _metered(min, compares=True),
    "max": _metered(max, compares=True),
    "dict": _metered(_dict),
    "namespace": lambda *args, **kwargs: Namespace(made(_dict(*args, **kwargs))),
    # Rounded, so that sin(180) is 0 and every system gives the same figure.
    "sin": lambda degrees: round(math.sin(math.radians(degrees)), 12) + 0.0,
    "cos": lambda degrees: round(math.cos(math.radians(degrees)), 12) + 0.0,
}
