"""Arithmetic and comparison, in which a cell means what it looks like."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

from cardgen.model.values import Cell, Decimal, Flag, as_number, figures
from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.limits import DIGITS
from cardgen.runtime.messages import msg
from cardgen.template.fields import CardFields, between_commas
from cardgen.template.jinja import text
from cardgen.template.jinja.meter import RUN, defined, made, read, room_for

_NUMBER = (int, float)
# Such text could be meant either way: is '0' * 3 to be 000 or 0, and is 1,200 a list of two?
_AMBIGUOUS = r"[-+¥￥$€£ ]{0,2}\d[\d,.]*\s?\D?"
_QUANTITY = r"[\Wー]{0,4}\d[\d\W]*(?:[eE][-+]?\d+|[^\W\d]{0,7}\W{0,2})"
# These keep the time that one comparison takes within a bound.
_LONGEST_WORD, _MOST_CHOICES = 40, 50


def _power(base: float, exponent: float) -> Any:
    if abs(base) > 1 and exponent > 0:
        DIGITS.check(exponent * math.log10(abs(base)))
    return base**exponent if isinstance(exponent, int) else math.pow(base, exponent)


_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": _power,
}
_ORDER = {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}
_ORDER |= {"lteq": operator.le, "gteq": operator.ge}


def calculate(sign: str, left: Any, right: Any) -> Any:
    if isinstance(left, _NUMBER) and isinstance(right, _NUMBER):
        return made(_ARITHMETIC[sign](left, right))
    sides = defined(left), defined(right)
    numbers = [as_number(side) for side in sides]
    if sign in ("+", "*") and all(map(_is_ambiguous, sides)) and not all(map(_is_plain_number, sides)):
        raise _cannot(left, sign, right, msg("write the number in digits alone, or use `| int`; join text with ~"))
    if all(isinstance(one, _NUMBER) for one in numbers):
        return calculate(sign, *numbers)
    if sign == "%" and isinstance(left, str):
        return made(text.percent(left, right))
    if sign == "+" and isinstance(left, str) and isinstance(right, str):
        if is_quantity(left) and is_quantity(right):
            warn_of_quantity(left)
        return made(text.join("", sides))
    if sign == "+" and isinstance(left, list | tuple) and isinstance(right, list | tuple):
        return made([*left, *right])
    for items, times in (left, numbers[1]), (right, numbers[0]):
        if sign == "*" and isinstance(items, str | list | tuple) and isinstance(times, int):
            if is_quantity(items):
                warn_of_quantity(items)
            room_for(len(items) * times)
            return made(items * times)
    raise _cannot(left, sign, right, msg("join text with ~, and turn text into a number with `| int` or `| float`"))


def _is_plain_number(value: object) -> bool:
    return "," not in value if isinstance(value, Cell) else isinstance(value, int)


def _is_ambiguous(value: object) -> bool:
    return isinstance(value, int) or (_is_word(value) and bool(re.fullmatch(_AMBIGUOUS, str(value))))


def _is_word(value: object) -> bool:
    return isinstance(value, str) and len(value) <= _LONGEST_WORD


def is_quantity(value: object) -> bool:
    """Such as `3 pts`, `1/2` or `(1,200)`: a number to a person, but not one that can be computed with."""
    return _is_word(value) and bool(re.fullmatch(_QUANTITY, unicodedata.normalize("NFKC", str(value))))


def warn_of_quantity(value: object) -> None:
    message = msg("'{text}' looks like a number, but does not compute as one", text=text.text(value))
    ledger.warn("not-a-number", message, msg("write the number in digits alone, and put any unit in the template"))


def number(value: Any) -> Any:
    """For a filter or function that takes nothing else."""
    found = as_number(defined(value))
    if isinstance(found, str):
        hint = msg("correct the value, or give a default, as in `| int(0)`")
        raise Fault("template", msg("'{text}' is not a number", text=text.text(found)[:40]), hint)
    return found


def compare(left: Any, sign: str, right: Any, computed: bool = False) -> bool:
    """Where both sides are `computed`, as in `word != word | upper`, a difference of case may be what is meant."""
    read(left, Mapping)
    if sign in ("in", "notin"):
        return _is_in(left, right, computed) == (sign == "in")
    read(right, Mapping)
    if sign in _ORDER:
        return bool(_ORDER[sign](*comparable([left, right])))
    is_same = same(left, right)
    if not is_same and not computed:
        warn_of_near_miss(left, [right])
    return is_same == (sign == "eq")


def _is_in(value: Any, whole: Any, computed: bool) -> bool:
    if not isinstance(whole, Mapping):
        read(whole, Mapping)
    if isinstance(whole, range):
        return as_number(value) in whole
    if value in whole or (isinstance(whole, list | tuple) and any(same(value, item) for item in whole)):
        return True
    if not isinstance(whole, str):
        warn_of_near_miss(value, whole)
    elif not computed:
        warn_of_near_miss(value, between_commas(whole))
    return False


def warn_of_near_miss(value: object, choices: Iterable[object]) -> None:
    """For a value that equals none of the choices, though a person takes it for one, as `Rare` for `rare `."""
    # To list a card's fields would count as reading them all, and their names have a check of their own.
    if not (word := _folded(value)) or isinstance(choices, CardFields):
        return
    for choice in islice(choices, _MOST_CHOICES):
        # Jinja that compares with both spellings means to tell them apart.
        if _folded(choice) == word and not RUN.get().words.issuperset((str(value), str(choice))):
            message = msg("'{one}' does not match '{other}': capitals, width and spaces all count")
            hint = msg("spell both the same way, or compare after `| trim | lower`")
            ledger.warn("near-miss", message.given(one=str(value), other=str(choice)), hint)
            return


def _folded(value: object) -> str:
    if not _is_word(value) and not isinstance(value, Flag):
        return ""
    word = unicodedata.normalize("NFKC", str(value)).strip()
    # A single letter's case is often the point, as on alphabet cards.
    return word.casefold() if len(word) > 1 else word


def same(one: Any, other: Any) -> bool:
    """A number equals the text that it was typed as, since a file does not show which of the two it holds."""
    if one == other:
        return True
    if isinstance(other, Cell) or not isinstance(one, str):
        one, other = other, one
    if not isinstance(one, str) or not isinstance(other, (str, int, float)):
        return False
    if not isinstance(other, str):
        return str(other) in (one, figures(one)) or (isinstance(one, Cell) and as_number(one) == other)
    # Two texts must have the same figures, so that the ids 1.1 and 1.10 still differ.
    return isinstance(one, Cell) and (figures(one) or "") == (figures(other) or other.strip())


def comparable(values: list[Any]) -> list[Any]:
    """Values to put in order: as numbers, if all read as numbers."""
    if not any(isinstance(value, str) for value in values):
        return values
    found = [as_number(value) for value in values]
    words = [value for value in found if isinstance(value, str)]
    others = [value for value in values if not isinstance(value, str)]
    if words and others:
        message = msg("cannot compare {left} with {right}", left=_described(words[0]), right=_described(others[0]))
        hint = msg("correct the value; for a cell that may be empty, write `card.FIELD | int(0)`")
        raise Fault("template", message, hint)
    if any(word.strip() for word in words) or len(words) == len(values):
        return [value or "" for value in values]
    # Among texts that are numbers, the empty ones come first.
    return [Decimal("-inf").spelt("") if isinstance(value, str) else value for value in found]


def _cannot(left: object, sign: str, right: object, hint: str) -> Fault:
    message = msg("cannot work out {left} {sign} {right}", left=_described(left), sign=sign, right=_described(right))
    return Fault("template", message, hint)


def _described(value: object) -> str:
    if isinstance(value, str):
        return msg("the text '{text}'", text=text.text(value)[:20])
    if isinstance(value, list | tuple):
        return msg("a list")
    return str(value) if isinstance(value, _NUMBER) else msg("this")
