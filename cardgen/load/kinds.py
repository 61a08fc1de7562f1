"""The kinds of value that a file may hold. Each reads a value, and describes itself as JSON Schema."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from cardgen.model.colours import css_colour
from cardgen.model.frame import Colour
from cardgen.model.units import CARD_SIZES, PAPERS, PT, Box, parse_length, parse_size
from cardgen.model.values import Flag, Translated, names_in, printed
from cardgen.runtime import limits
from cardgen.runtime.codes import WARNINGS
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.messages import joined, msg

_WEIGHTS = {"thin": 100, "light": 300, "regular": 400, "medium": 500, "semibold": 600, "bold": 700, "black": 900}


class Kind(NamedTuple):
    read: Callable[[Any], Any]
    schema: Mapping[str, object]


def wrong(value: object, expected: str, hint: str) -> Fault:
    if isinstance(value, str) and re.match(r"\w+：", value):
        hint = msg("a key ends in a full-width colon: type a half-width colon and a space")
    if isinstance(value, list | Mapping | Translated):
        found = msg("a list") if isinstance(value, list) else msg("keys and values")
    else:
        found = msg("nothing") if value in ("", None) else msg("'{text}'", text=str(value)[:40])
    return Fault("value", msg("expected {expected}, but found {found}", expected=expected, found=found), hint)


def text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str | int | float):
        raise wrong(value, msg("text"), msg("put text that starts with [ or { in quotes"))
    return printed(value)


def _float(value: object) -> float | None:
    if isinstance(value, bool | Flag) or not isinstance(value, str | int | float):
        return None
    try:
        number = float(unicodedata.normalize("NFKC", value) if isinstance(value, str) else value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def number(least: float = -10_000, most: float = 10_000) -> Kind:
    def read(value: object) -> float:
        found = _float(value)
        if found is None:
            raise wrong(value, msg("a number"), msg("write digits with no unit, such as 2.5"))
        return _within(found, value, least, most, msg("write a number in that range, with no unit"))

    return Kind(read, {"type": "number", "minimum": least, "maximum": most})


def length(least: float = -10_000, most: float = 10_000, unit: float = 1) -> Kind:
    """A bare number is in the key's own `unit`, which is so many mm. Any other says its unit: `0.125in`."""

    def read(value: object) -> float:
        found = _float(value)
        if found is None:
            in_mm = parse_length(value) if isinstance(value, str) else None
            if in_mm is None:
                raise wrong(value, msg("a number"), msg("write digits, such as 2.5, alone or with mm, cm, in or pt"))
            found = round(in_mm / unit, 6)
        return _within(found, value, least, most, msg("lengths are in mm, and type sizes in pt"))

    pattern = '^[-+]?[0-9.]+ ?(mm|cm|in|inch|inches|"|pt)$'
    return Kind(read, {"type": ["number", "string"], "minimum": least, "maximum": most, "pattern": pattern})


def _within(found: float, value: object, least: float, most: float, hint: str) -> float:
    if not least <= found <= most:
        raise wrong(value, msg("a number from {least:g} to {most:g}", least=least, most=most), hint)
    return found


def whole(least: int = 0, limit: limits.Limit = limits.CARDS) -> Kind:
    def read(value: object) -> int:
        found = _float(value)
        if found is None or found != int(found) or found < least:
            expected = msg("a whole number, {least} or more", least=least)
            raise wrong(value, expected, msg("write digits alone, such as 2"))
        limit.check(found)
        return int(found)

    return Kind(read, {"type": "integer", "minimum": least})


def choice(*words: object) -> Kind:
    by_name = {str(word): word for word in words}

    def read(value: object) -> object:
        if str(value) not in by_name:
            raise wrong(value, joined(by_name, msg(" or ")), did_you_mean(str(value), by_name))
        return by_name[str(value)]

    return Kind(read, {"enum": list(words)})


def numbers(names: str, make: Callable[..., object], *kinds: Kind) -> Kind:
    def read(value: object) -> object:
        if not isinstance(value, list | tuple) or len(value) != len(kinds):
            raise wrong(value, msg("{count} numbers", count=len(kinds)), msg("write [{names}] in mm", names=names))
        return make(*[kind.read(item) for kind, item in zip(kinds, value, strict=True)])

    items = [kind.schema for kind in kinds]
    return Kind(read, {"type": "array", "items": items, "minItems": len(kinds), "maxItems": len(kinds)})


def list_of(kind: Kind, least: int = 0) -> Kind:
    def read(value: object) -> tuple[object, ...]:
        if not isinstance(value, list | tuple) or len(value) < least:
            expected = msg("a list of {least} or more", least=least) if least else msg("a list")
            raise wrong(value, expected, msg("write [first, second]"))
        return tuple(map(kind.read, value))

    return Kind(read, {"type": "array", "items": kind.schema, "minItems": least})


def _flag(value: object) -> bool:
    word = text(value).strip().lower()
    if word not in ("true", "false", "yes", "no", "1", "0"):
        raise wrong(value, msg("true or false"), msg("write true or false"))
    return word in ("true", "yes", "1")


def _name(value: object) -> str:
    if not (name := text(value).strip()):
        raise wrong(value, msg("a name"), msg("type one, or remove the key"))
    return name


def _file_name(value: object) -> str:
    name = _name(value)
    if not re.fullmatch(r"\w[\w .-]{0,59}(?<![ .])", name):
        raise wrong(value, msg("a name fit for a file"), msg("use up to 60 letters, digits, - and _"))
    return name


def _names(value: object) -> tuple[str, ...]:
    return tuple(map(_name, value)) if isinstance(value, list) else names_in(text(value))


def _titles(value: object) -> tuple[str, ...]:
    """Unlike names, these may have spaces in them."""
    return tuple(map(_name, value if isinstance(value, list) else [value]))


def colour_and_opacity(value: object) -> tuple[Colour | None, float]:
    word = text(value).strip().lower()
    if word in ("none", "transparent"):
        return None, 1
    if re.fullmatch(r"#[0-9a-f]{3}", word):
        word = "#" + "".join(digit * 2 for digit in word[1:])
    found = css_colour(word) if len(word) < 100 else None
    if not found:
        raise wrong(value, msg("a colour"), msg('write "#c0392b" in quotes, a name such as white, or none'))
    return found


def _colour(value: object) -> Colour | None:
    colour, opacity = colour_and_opacity(value)
    if opacity < 1:
        hint = msg("only a `fill` can be see-through; write a solid colour, and give the element an `opacity`")
        raise wrong(value, msg("a solid colour"), hint)
    return colour


def _warning_codes(value: object) -> tuple[str, ...]:
    codes = _names(value)
    for code in codes:
        if code not in WARNINGS:
            raise wrong(code, msg("the code of a warning"), did_you_mean(code, WARNINGS))
    return codes


def _players(value: object) -> range:
    word = unicodedata.normalize("NFKC", text(value))
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-~〜–−]\s*([0-9]{1,9}))?\s*", word)
    if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]):
        raise wrong(value, msg("a number of players"), msg("write 2, or a range such as 3-6"))
    most = int(match[2] or match[1])
    limits.PLAYERS.check(most)
    return range(int(match[1]), most + 1)


def _wording(value: object) -> object:
    if isinstance(value, Translated):
        return Translated({language: text(item) for language, item in value.by_language.items()}, value.place)
    return text(value)


def _weight(value: object) -> int:
    word = text(value).strip().lower()
    if re.fullmatch("[1-9][0-9]{2}|1000", word):
        return int(word)
    if word not in _WEIGHTS:
        raise wrong(value, msg("a weight"), msg("write a number from 100 to 1000: 400 is regular, and 700 bold"))
    return _WEIGHTS[word]


_SCALAR = ["string", "number", "boolean"]
ANYTHING = Kind(lambda value: value, {})
WORDING = Kind(_wording, {"type": [*_SCALAR, "object"], "additionalProperties": {"type": _SCALAR}})
NAME = Kind(_name, {"type": _SCALAR})
FILE_NAME = Kind(_file_name, {"type": ["string", "integer"]})
NAMES = Kind(_names, {"type": ["array", "string"]})
TITLES = Kind(_titles, {"type": ["array", "string", "integer"]})
WARNING_CODES = Kind(_warning_codes, {"type": ["array", "string"], "items": {"enum": list(WARNINGS)}})
FLAG = Kind(_flag, {"type": "boolean"})
COLOUR = Kind(_colour, {"type": "string", "pattern": r"^(#([0-9a-fA-F]{3,4}){1,2}|[a-zA-Z]+(\(.*\))?)$"})
PLAYERS = Kind(_players, {"type": ["integer", "string"], "pattern": "^[0-9０-９]+ *([-~〜–−～－] *[0-9０-９]+)?$"})
CARD_SIZE = Kind(
    lambda value: parse_size(text(value), CARD_SIZES),
    {"type": "string", "pattern": f"^({'|'.join(CARD_SIZES)})\\b|^[.0-9０-９]", "examples": list(CARD_SIZES)},
)
PAPER = Kind(lambda value: parse_size(text(value), PAPERS), {"type": "string", "examples": list(PAPERS)})
LENGTH = length(0)
TYPE_SIZE = length(1, 1000, PT)
WEIGHT = Kind(_weight, {"anyOf": [{"type": "integer", "minimum": 100, "maximum": 1000}, {"enum": list(_WEIGHTS)}]})
POINT = numbers("x, y", lambda x, y: (x, y), length(), length())
BOX = numbers("x, y, width, height", Box, length(), length(), LENGTH, LENGTH)
