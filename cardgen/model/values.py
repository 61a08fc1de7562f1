"""Values from a game's files. Each prints exactly as it was typed, and a number still computes."""

import re
from collections.abc import Mapping
from typing import Any, Self

from cardgen.runtime.diagnostics import NOWHERE, Fault, Place
from cardgen.runtime.messages import msg


class AsTyped:
    text: str

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        return super().__format__(spec) if spec else self.text

    def spelt(self, text: str) -> Self:
        self.text = text
        return self


class Whole(AsTyped, int):
    """Such as `007`."""


class Decimal(AsTyped, float):
    """Such as `1.50`."""


class Flag(AsTyped, int):
    """`true` or `false`."""


_NUMBER = r"[-+]?(?=\.?[0-9０-９])[0-9０-９]{0,18}(\.[0-9０-９]{1,18})?"
_FLAGS = {"true": 1, "True": 1, "TRUE": 1, "false": 0, "False": 0, "FALSE": 0}
_NUMBER_OR_FLAG = re.compile(rf"\s*(?:{_NUMBER}|({'|'.join(_FLAGS)}))\s*")


def as_typed(text: str) -> object:
    """The value of an unquoted scalar or a table cell."""
    if not (match := _NUMBER_OR_FLAG.fullmatch(text)) or isinstance(text, TwoNumbers):
        return text
    if match[2]:
        return Flag(_FLAGS[match[2]]).spelt(text)
    if match[1]:
        return Decimal(text).spelt(text)
    return int(text) if str(int(text)) == text else Whole(text).spelt(text)


class Cell(str):
    """Text from a game's files that a person reads as a number, such as `1,200`, or as empty.

    It is still text to whatever wants text, so `1,200` can be split at its comma.
    """

    __slots__ = ()

    def __bool__(self) -> bool:
        return bool(self.strip())


class TwoNumbers(Cell):
    """`1.200` or `1,200` that may be 1200 or 1.2. It prints as typed, and is a question only if computed with."""

    place: Place

    def __new__(cls, text: str, place: Place = NOWHERE) -> Self:
        cell = super().__new__(cls, text)
        cell.place = place
        return cell


class Styled(str):
    """A workbook's cell whose parts have looks. It is its plain words to all but a text, which prints `marked`."""

    marked: str

    def __new__(cls, text: str, marked: str = "") -> Self:
        cell = super().__new__(cls, text)
        cell.marked = marked
        return cell

    def __repr__(self) -> str:
        return f"Styled({str(self)!r}, {self.marked!r})"


def with_looks(value: Any) -> Any:
    """A value on its way to being printed as words."""
    return value.marked if isinstance(value, Styled) else value


# Full-width figures, and the dashes that are typed for a minus sign: a Japanese keyboard gives the long vowel mark.
_PLAIN = str.maketrans("０１２３４５６７８９＋，．－−–‐‑ー", "0123456789+,.------")
_FIGURES = re.compile(r"(?:[-+] ?)?(?=\.?[0-9])(?:[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}|[0-9]{0,18})(?:\.[0-9]{1,18})?")
_LETTER = re.compile(r"[^\W\dー]")
# Longer text is not examined, so that looking a field up takes a fixed time.
_LONGEST_CELL = 100


def figures(text: str) -> str | None:
    """A number as Python would read it, or None for text that is no number."""
    if len(text) > _LONGEST_CELL or not text.rstrip()[-1:].isdigit() or _LETTER.match(text):
        return None
    plain = text.strip().translate(_PLAIN)
    if not _FIGURES.fullmatch(plain):
        return None
    return plain.replace(",", "").replace(" ", "").removeprefix("+")


def as_cell(value: object) -> object:
    if type(value) is str and len(value) <= _LONGEST_CELL and (value.isspace() or figures(value)):
        return Cell(value)
    return value


def as_number(value: Any) -> Any:
    """Text that reads as a number becomes one, and still prints as typed. Any other value is left as it is."""
    if not isinstance(value, str) or (plain := figures(value)) is None:
        return value
    if isinstance(value, TwoNumbers):
        plain = value.strip().replace(",", ".").removeprefix("+")
        whole, decimal = plain.replace(".", ""), f"{float(plain):g}"
        message = msg("'{text}' may be {whole} or {decimal}", text=value.strip(), whole=whole, decimal=decimal)
        hint = msg("type it as {whole}, or as {decimal}", whole=whole, decimal=plain + "0")
        raise Fault("ask", message, hint, value.place)
    kind = Decimal if "." in plain else Whole
    return kind(plain).spelt(str(value))


def printed(value: object) -> str:
    """A computed number loses its binary noise: 1.1 × 3 is 3.3."""
    return str(float(f"{value:.14g}") if type(value) is float else value)


class Translated:
    """One value in several languages."""

    def __init__(self, by_language: Mapping[str, object], place: Place = NOWHERE) -> None:
        self.by_language = by_language
        self.place = place

    def __repr__(self) -> str:
        return f"Translated({self.by_language!r})"

    def pick(self, language: str) -> object:
        if language not in self.by_language:
            sample = str(next(iter(self.by_language.values()), ""))[:30]
            message = msg("'{text}' has no translation into '{language}'", text=sample, language=language)
            hint = msg("add `{language}: …` beside it", language=language)
            if self.place.column:
                hint = msg("fill in this row's cell in the column that ends in .{language}", language=language)
            raise Fault("missing-translation", message, hint, self.place)
        return self.by_language[language]


def in_language(value: object, language: str) -> object:
    return value.pick(language) if isinstance(value, Translated) else value


def names_in(value: object) -> tuple[str, ...]:
    """A list of ids or tags, which a table cell holds with commas or spaces between them."""
    if isinstance(value, list | tuple):
        return tuple(map(str, value))
    return tuple(word for word in re.split(r"[\s,;、，]+", str(value)) if word)
