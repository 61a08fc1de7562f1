"""A cell as its number format shows it. Where that is not certain, the cell is unclear."""

import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple

from cardgen.load.sheets.runs import Look, Run, flattened
from cardgen.load.sheets.sheet import Unclear
from cardgen.model import limits
from cardgen.model.messages import msg

# The formats that a file names by number alone, and that look the same everywhere.
_BUILT_IN = {
    0: "General",
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    20: "h:mm",
    21: "h:mm:ss",
    45: "mm:ss",
    49: "@",
}
# These differ from one region to another only in how they show a negative number.
_SIGNED = {37: "#,##0", 38: "#,##0", 39: "#,##0.00", 40: "#,##0.00"}
_IN_JAPAN = {
    **_SIGNED,
    **dict.fromkeys([5, 6], "¥#,##0;¥-#,##0"),
    **dict.fromkeys([7, 8], "¥#,##0.00;¥-#,##0.00"),
    14: "yyyy/m/d",
    22: "yyyy/m/d h:mm",
    31: "yyyy年m月d日",
    32: "h時mm分",
    33: "h時mm分ss秒",
    55: "yyyy年m月",
    56: "m月d日",
}
_TOKEN = re.compile(r'(?i)"[^"]*"|\[[^\]]*\]|[\\_*].|general|y+|m+|d+|h+|s+|.', re.DOTALL)
_COLOUR = re.compile(r"(?i)\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]")
_LOCALE = re.compile(r"\[\$([^-]*)(-(?![Ff])[0-9A-Fa-f]{1,4}|-[a-z]{2}-[A-Z]{2})?\]")
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_TESTS = {"<=": operator.le, ">=": operator.ge, "<>": operator.ne, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_DIGITS = ("0", "#", "?")
_GENERAL_WIDTH = 11
_AS_TEXT = msg("format the cell as Text and type it as it should print, or save the sheet as CSV")


class Style(NamedTuple):
    """A cell's number format, by its code or else by its built-in number, and its font's look."""

    number: int = 0
    code: str | None = None
    look: Look = Look()


class Region(NamedTuple):
    """A workbook does not say where it was made, so a game in Japanese is taken to come from Japan."""

    japan: bool = False
    from_1904: bool = False


class _Part(NamedTuple):
    text: str
    literal: bool = False


_Section = tuple[_Part, ...]
_TEXT = _Part("@")


class _TooLongError(Exception):
    """A General number that the spreadsheet shortens. The argument is its digits."""


def shown_text(runs: list[Run], style: Style) -> str:
    code = style.code or ""
    if "@" not in code and code.count(";") < 3:
        return flattened(runs)
    laid_out = []
    for part in _sections(code)[-1]:
        if part == _TEXT:
            laid_out += runs
        else:
            laid_out.append(Run(part.text, style.look))
    return flattened(laid_out)


def shown_number(value: float, style: Style, region: Region) -> str:
    code = _code(style, region)
    if code is None:
        message = msg("this is a date or number whose look depends on the computer's region")
        return Unclear(str(value), message, _AS_TEXT)
    try:
        text = _formatted(value, _sections(code), region)
    except _TooLongError as error:
        message = msg("the spreadsheet shows {number} shortened, to fit its column", number=error.args[0][:30])
        return Unclear(str(value), message, _AS_TEXT)
    except (ArithmeticError, LookupError, ValueError):
        message = msg("the number format '{format}' is not supported for this value", format=code[:40])
        return Unclear(str(value), message, _AS_TEXT)
    if value < 0 and style.code is None and style.number in _SIGNED and not region.japan:
        message = msg("this prints as {text}, but in some regions the spreadsheet shows a minus sign", text=text)
        return Unclear(text, message, msg("give the cell a format of its own, such as #,##0"), "warning")
    return flattened([Run(text, style.look)])


def _code(style: Style, region: Region) -> str | None:
    if style.code is not None:
        return style.code or "General"
    if region.japan and style.number in _IN_JAPAN:
        return _IN_JAPAN[style.number]
    if style.number in _SIGNED:
        return f"{_SIGNED[style.number]};({_SIGNED[style.number]})"
    return _BUILT_IN.get(style.number)


@lru_cache(256)
def _sections(code: str) -> list[_Section]:
    limits.NUMBER_FORMAT.check(len(code))
    sections: list[list[_Part]] = [[]]
    for token in _TOKEN.findall(code):
        locale = _LOCALE.fullmatch(token)
        if token == ";":
            sections.append([])
        elif locale:
            sections[-1].append(_Part(locale[1], literal=True))
        elif token[0] == '"':
            sections[-1].append(_Part(token[1:-1], literal=True))
        elif token[0] == "\\":
            sections[-1].append(_Part(token[1:], literal=True))
        elif token in "$+-(): '" or not token.isascii():
            sections[-1].append(_Part(token, literal=True))
        elif token[0] not in "_*" and not _COLOUR.fullmatch(token):
            sections[-1].append(_Part(token.lower()))
    return [tuple(section) for section in sections]


def _formatted(value: float, sections: list[_Section], region: Region) -> str:
    sections = [section for section in sections[:3] if _TEXT not in section] or _sections("General")
    section = sections[0]
    if any(map(_condition, sections)):
        section = _first_that_holds(value, sections)
    elif value < 0 and len(sections) > 1:
        section, value = sections[1], -value
    elif value == 0 and len(sections) > 2:
        section = sections[2]
    if any(not part.literal and part.text[0] in "ymdhs" for part in section):
        return _date(value, section, region.from_1904)
    return _number(value, section)


def _condition(section: _Section) -> re.Match[str] | None:
    if not section or section[0].literal:
        return None
    return _CONDITION.fullmatch(section[0].text)


def _first_that_holds(value: float, sections: list[_Section]) -> _Section:
    if value < 0:
        raise ValueError("spreadsheets disagree about the sign")
    for section in sections:
        condition = _condition(section)
        if condition and _TESTS[condition[1]](value, float(condition[2])):
            return section[1:]
    if _condition(sections[-1]):
        raise ValueError("no section is left")
    return sections[-1]


def _number(value: float, section: _Section) -> str:
    # A spreadsheet keeps 15 digits, which hides the noise in 0.1 + 0.2.
    exact = Decimal(f"{abs(value):.15g}").scaleb(2 * section.count(_Part("%")))
    if not exact.is_finite():
        raise ValueError("not a number")
    # One sign for each part, so that patterns can find what the commas and slashes do.
    shape = "".join(map(_sign_for, section))
    if re.search("x|0/[/']*0|g.*[0g]|0.*g", shape):
        raise ValueError("a fraction, an exponent, or a code that is not known")
    texts = [part.text for part in section]
    for commas in re.finditer("(?<=0),+", shape):
        texts[commas.start() : commas.end()] = [""] * len(commas[0])
        if not shape.startswith("0", commas.end()):
            exact = exact.scaleb(-3 * len(commas[0]))
    shown = Decimal(0)
    if "g" in shape:
        shown = exact
        texts[shape.index("g")] = _general(exact)
    elif "0" in shape:
        shown = _fill_digits(exact, shape, texts)
    if value < 0 and shown:
        texts.insert(0, "-")
    return "".join(texts)


def _sign_for(part: _Part) -> str:
    if part.literal or part.text == "%":
        return "'"
    if part.text in _DIGITS:
        return "0"
    if part.text == "general":
        return "g"
    if part.text in (".", ",", "/"):
        return part.text
    return "x"


def _general(exact: Decimal) -> str:
    digits = f"{exact.normalize():f}"
    if len(digits) > _GENERAL_WIDTH:
        raise _TooLongError(digits)
    return digits


def _fill_digits(exact: Decimal, shape: str, texts: list[str]) -> Decimal:
    """Puts digits in place of the 0, # and ? among `texts`, and returns the number that they show."""
    point = len(shape.partition(".")[0])
    slots = [index for index, sign in enumerate(shape) if sign == "0"]
    before = [index for index in slots if index < point]
    after = [index for index in slots if index > point]
    rounded = exact.quantize(Decimal(1).scaleb(-len(after)), context=Context(60, ROUND_HALF_UP))
    whole, _, fraction = f"{rounded:f}".partition(".")

    fraction = fraction.rstrip("0").ljust([texts[index] for index in after].count("0"), "0")
    for position, index in enumerate(after):
        texts[index] = fraction[position : position + 1]

    whole = whole.lstrip("0").zfill([texts[index] for index in before].count("0"))
    digits = list(whole)
    if re.search("0,+0", shape[:point]):
        for position in range(len(digits) - 4, -1, -3):
            digits[position] += ","
    for index in reversed(before):
        texts[index] = digits.pop() if digits else ""
    # The first place takes whatever digits are left over.
    first = min([*before, point])
    texts[first] = "".join(digits) + texts[first]
    return rounded


def _date(value: float, section: _Section, from_1904: bool) -> str:
    places = [index for index, part in enumerate(section) if not part.literal and part.text not in ".,/"]
    codes = [section[index].text for index in places]
    has_day = any(code[0] in "yd" for code in codes)
    if value < 0 or (value < 61 and has_day and not from_1904):
        raise ValueError("spreadsheets disagree about the days before March 1900")
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    moment = epoch + timedelta(seconds=round(value * 86_400))
    fields = {"m": moment.month, "d": moment.day, "h": moment.hour, "s": moment.second}
    texts = [part.text for part in section]
    for index, before, code, after in zip(places, [" ", *codes], codes, [*codes[1:], " "], strict=False):
        if code in ("yy", "yyyy"):
            texts[index] = str(moment.year)[-len(code) :]
        elif len(code) > 2:
            raise ValueError("the names of months and days follow the computer's language")
        elif code[0] == "m" and (before[0] == "h" or after[0] == "s"):
            texts[index] = str(moment.minute).zfill(len(code))
        else:
            texts[index] = str(fields[code[0]]).zfill(len(code))
    return "".join(texts)
