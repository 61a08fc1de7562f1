"""Operators and text functions that could make something huge from something small. Each looks before it builds."""

import math
import operator
import re
from collections.abc import Mapping, Sequence
from string import Formatter
from typing import Any

from markupsafe import Markup

from cardgen.model.diagnostics import Fault
from cardgen.model.limits import DIGITS
from cardgen.template.guards.meter import made, read, room_for, step, weight
from cardgen.template.guards.results import defined, escaped, joined, text

_ARITHMETIC = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
}
_ORDER = {"lt": operator.lt, "lteq": operator.le, "gt": operator.gt, "gteq": operator.ge}
OPERATORS = frozenset({*_ARITHMETIC, "**"})


def calculate(sign: str, left: Any, right: Any) -> Any:
    if isinstance(left, int | float) and isinstance(right, int | float):
        return made(_power(left, right) if sign == "**" else _ARITHMETIC[sign](left, right))
    step((defined(left), defined(right)))
    if sign == "%" and isinstance(left, str):
        return made(percent(left, right))
    if sign in "+*" and all(isinstance(side, int) or _looks_numeric(side) for side in (left, right)):
        message = f"cannot work out {_described(left)} {sign} {_described(right)}"
        raise Fault("template", message, "write the number in digits alone, or use `| int`; join text with ~")
    if sign == "+" and isinstance(left, str) and isinstance(right, str):
        return made(joined((left, right)))
    if sign == "+" and isinstance(left, list | tuple) and isinstance(right, list | tuple):
        return made([*left, *right])
    if sign == "*":
        for items, times in ((left, right), (right, left)):
            if isinstance(items, str | list | tuple) and isinstance(times, int):
                room_for(len(items) * times)
                return made(items * times)
    hint = "join text with ~, and turn text into a number with `| int` or `| float`"
    raise Fault("template", f"cannot work out {_described(left)} {sign} {_described(right)}", hint)


def _looks_numeric(value: object) -> bool:
    """Repeating or joining such text would pass for arithmetic."""
    return isinstance(value, str) and len(value) < 40 and bool(re.fullmatch(r"[-+¥￥$€£ ]{0,2}\d[\d,.]*\s?\D?", value))


def compare(left: Any, name: str, right: Any) -> Any:
    """A number equals the text that it was typed as, since a file does not show which of the two it holds."""

    def same(one: object, other: object) -> bool:
        mixed = isinstance(one, str) != isinstance(other, str) and all(
            isinstance(v, str | int | float) for v in (one, other)
        )
        return str(one) == str(other) if mixed else one == other

    if name in ("eq", "ne"):
        return same(left, right) == (name == "eq")
    if name in ("in", "notin"):
        found = any(same(left, item) for item in right) if isinstance(right, list | tuple) else left in right
        return found == (name == "in")
    if isinstance(left, str) != isinstance(right, str):
        hint = "correct the value; for a cell that may be empty, write `card.FIELD | int(0)`"
        raise Fault("template", f"cannot compare {_described(left)} with {_described(right)}", hint)
    return _ORDER[name](left, right)


def _described(value: object) -> str:
    if isinstance(value, str):
        return f"the text '{value[:20]}'"
    return str(value) if isinstance(value, int | float) else "a list" if isinstance(value, list | tuple) else "this"


def _power(base: float, exponent: float) -> Any:
    if abs(base) > 1 and exponent > 0:
        DIGITS.check(exponent * math.log10(abs(base)))
    return base**exponent if isinstance(exponent, int) else math.pow(base, exponent)


def like(original: object, result: str) -> str:
    """Safe text stays safe."""
    return Markup(result) if isinstance(original, Markup) else result


def _inserted(value: object, into: object) -> Any:
    if isinstance(value, int | float):
        return value
    return escaped(value) if isinstance(into, Markup) else text(value)


def _widths(spec: str) -> int:
    return sum(int(digits.lstrip("0")[:9] or 0) for digits in re.findall(r"\d+", spec))


def percent(pattern: str, values: Any) -> str:
    remaining = iter(values if isinstance(values, list | tuple) else [values])

    def field(match: re.Match[str]) -> str:
        if match[0] == "%%":
            return "%"
        value = next(remaining, remaining) if match[1] is None else values[match[1]]
        if value is remaining:
            raise TypeError("the format has more % fields than there are values")
        room_for(_widths(match[2]))
        return str(step(made(f"%{match[2]}" % _inserted(value, pattern))))

    result = re.sub(r"%(?:\(([^()]*)\))?([-+ #.0-9]*.?)", field, text(read(pattern)))
    if not isinstance(values, Mapping) and list(remaining):
        raise TypeError("there are more values than the format has % fields")
    return like(pattern, result)


class Braces(Formatter):
    """`'{:02}'.format(n)`, without the attribute access that Python allows in a field."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        if re.search(r"[.\[]", field_name):
            raise Fault("template", f"'{{{field_name}}}' is not allowed in a format", "pass the value itself")
        value, key = super().get_field(field_name, args, kwargs)
        return _inserted(value, self.pattern), key

    def format_field(self, value: Any, format_spec: str) -> str:
        room_for(_widths(format_spec))
        return step(made(format(value, format_spec)))


def braces(pattern: str, /, *args: object, **kwargs: object) -> str:
    return like(pattern, Braces(pattern).format(text(pattern), *args, **kwargs))


def replace(value: object, old: object, new: object, count: int = -1) -> str:
    source, before, after = text(value), text(old), text(_inserted(new, value))
    times = source.count(before)
    room_for(len(source) + (times if count < 0 else min(times, count)) * (len(after) - len(before)))
    return like(value, source.replace(before, after, count))


def indent(value: object, width: int | str = 4, first: bool = False, blank: bool = False) -> str:
    lines = text(value).split("\n")
    room_for((width if isinstance(width, int) else weight(width)) * len(lines))
    margin = " " * width if isinstance(width, int) else _inserted(width, value)
    moved = [margin + line if (line or blank if index else first) else line for index, line in enumerate(lines)]
    return like(value, "\n".join(moved))


def on_text(name: str, value: object, /, *args: Any, **kwargs: Any) -> Any:
    """One of str's own methods."""
    source = text(value)
    if args and name in ("center", "ljust", "rjust", "zfill"):
        room_for(operator.index(args[0]))
    if args and name.endswith("strip"):
        step(None, len(source) * weight(args[0]) / 10_000)
    result = getattr(source, name)(*args, **kwargs)
    if isinstance(result, list | tuple):
        return [like(value, part) for part in result]
    return like(value, result) if isinstance(result, str) else result
