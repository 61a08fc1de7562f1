"""A cell as its number format shows it. Where that is not certain, the cell is unclear."""

import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from cardgen.runtime import limits
from cardgen.runtime.messages import msg
from cardgen.tables.runs import CellFont, CellRun, flattened
from cardgen.tables.sheet import DateText, Unclear

# The formats that a file names by number alone, and that look the same everywhere.
_BUILT_IN = {
    0: "General",
    1: "0",
    2: "0.00",
    3: "#,##0",
    4: "#,##0.00",
    9: "0%",
    10: "0.00%",
    12: "# ?/?",
    13: "# ??/??",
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
# Quoted, escaped, a currency with its region, or a sign that needs no quotes.
_LITERAL = re.compile(
    r"""(?s)"(.*)"|\\(.)|\[\$([^-]*)(?:-(?![Ff])[0-9A-Fa-f]{1,4}|-[a-z]{2}-[A-Z]{2})?\]|([-$+(): ']|[^\0-\x7f])"""
)
# Padding and colours.
_IDLE = re.compile(r"(?is)[_*].?|\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]")
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)(-?\d+(?:\.\d+)?)\]")
_TESTS = {"<=": operator.le, ">=": operator.ge, "<>": operator.ne, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_SIGNS = {"general": "g", "#": "0", "?": "0", **{sign: sign for sign in "0.,/%@"}}
_FRACTION = re.compile(r'([#0](?:\\? |" "))?[?#]{1,3}/([?#]{1,3}|[1-9]\d{0,2})')
_GENERAL_WIDTH = 11
_AS_TEXT = msg("format the cell as Text and type it as it should print, or save the sheet as CSV")


class CellStyle(NamedTuple):
    """A cell's number format, by its code or else by its built-in number, and its font's look."""

    number: int = 0
    code: str | None = None
    look: CellFont = CellFont()


class Locale(NamedTuple):
    """A workbook does not say where it was made, so a game in Japanese is taken to come from Japan."""

    japan: bool = False
    from_1904: bool = False

    @property
    def epoch(self) -> datetime:
        return datetime(1904, 1, 1) if self.from_1904 else datetime(1899, 12, 30)


class _Section:
    """`shape` has a sign for each of `texts`: one of `_SIGNS`, ' for a literal, d for part of a date, else x."""

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.shape = ""
        self.condition: re.Match[str] | None = None


class _TooLongError(Exception):
    """A General number that the spreadsheet shortens. The argument is its digits."""


def shown_text(runs: list[CellRun], style: CellStyle) -> str:
    code = style.code or ""
    if not runs or ("@" not in code and code.count(";") < 3):
        return flattened(runs, style.look)
    section, laid_out = _sections(code)[-1], []
    limits.UNPACKED.check(section.shape.count("@") * sum(len(run.text) for run in runs))
    for text, sign in zip(section.texts, section.shape, strict=True):
        laid_out += runs if sign == "@" else [CellRun(text)]
    return flattened(laid_out, style.look)


def shown_number(value: float, style: CellStyle, region: Locale) -> str:
    code = _code(style, region)
    if code is None:
        message = msg("this is a date or number whose look depends on the computer's region")
        return Unclear(f"{value:.15g}", message, _AS_TEXT)
    try:
        fraction = _FRACTION.fullmatch(code)
        text = _fraction(value, *fraction.groups()) if fraction else _formatted(value, _sections(code), region)
    except _TooLongError as error:
        message = msg("the spreadsheet shows {number} shortened, to fit its column", number=error.args[0][:30])
        return Unclear(f"{value:.15g}", message, _AS_TEXT)
    except (ArithmeticError, LookupError, ValueError):
        message = msg("the number format '{format}' is not supported for this value", format=code[:40])
        return Unclear(f"{value:.15g}", message, _AS_TEXT)
    if isinstance(text, DateText):
        return text
    # Japan's files keep the yen sign where others have the backslash.
    return flattened([CellRun(text.replace("\\", "¥") if region.japan else text)], style.look)


def _code(style: CellStyle, region: Locale) -> str | None:
    if style.code is not None:
        return style.code or "General"
    if region.japan and style.number in _IN_JAPAN:
        return _IN_JAPAN[style.number]
    if style.number in _SIGNED:
        return f"{_SIGNED[style.number]};({_SIGNED[style.number]})"
    return _BUILT_IN.get(style.number)


def _sections(code: str) -> list[_Section]:
    limits.NUMBER_FORMAT.check(len(code))
    sections = [_Section()]
    for token in _TOKEN.findall(code):
        section = sections[-1]
        if token == ";":
            sections.append(_Section())
        elif literal := _LITERAL.fullmatch(token):
            section.texts.append("".join(literal.groups("")))
            section.shape += "'"
        elif _CONDITION.fullmatch(token) and not section.texts:
            section.condition = _CONDITION.fullmatch(token)
        elif not _IDLE.fullmatch(token):
            section.texts.append(token.lower())
            section.shape += "d" if token[0] in "ymdhsYMDHS" else _SIGNS.get(token.lower(), "x")
    return sections


def _formatted(value: float, sections: list[_Section], region: Locale) -> str:
    sections = [section for section in sections[:3] if "@" not in section.shape] or _sections("General")
    section = sections[0]
    if any(section.condition for section in sections):
        section = _first_that_holds(value, sections)
    elif value < 0 and len(sections) > 1:
        section, value = sections[1], -value
    elif value == 0 and len(sections) > 2:
        section = sections[2]
    if "d" in section.shape:
        return _date(value, section, region)
    return _number(value, section.shape, list(section.texts))


def _first_that_holds(value: float, sections: list[_Section]) -> _Section:
    for section in sections:
        if section.condition and value >= 0 and _TESTS[section.condition[1]](value, float(section.condition[2])):
            return section
    if value < 0 or sections[-1].condition:
        raise ValueError("spreadsheets disagree about the sign, or no section is left")
    return sections[-1]


def _number(value: float, shape: str, texts: list[str]) -> str:
    # A spreadsheet keeps 15 digits, which hides the noise in 0.1 + 0.2.
    exact = Decimal(f"{abs(value):.15g}").scaleb(2 * shape.count("%"))
    if not exact.is_finite() or re.search("x|0/[/'%]*0|g.*[0g]|0.*g", shape):
        raise ValueError("a fraction, an exponent, or a code that is not known")
    for commas in re.finditer("(?<=0),+", shape):
        texts[commas.start() : commas.end()] = [""] * len(commas[0])
        if not shape.startswith("0", commas.end()):
            exact = exact.scaleb(-3 * len(commas[0]))
    shown = Decimal(0)
    if "g" in shape:
        shown = exact
        texts[shape.index("g")] = digits = f"{exact.normalize():f}"
        if len(digits) > _GENERAL_WIDTH:
            raise _TooLongError(digits)
    elif "0" in shape:
        shown = _fill_digits(exact, shape, texts)
    if value < 0 and shown:
        texts.insert(0, "-")
    return "".join(texts)


def _fraction(value: float, whole_part: str | None, below: str) -> str:
    """`below` is a fixed denominator, or a sign for each digit that it may have."""
    if below.isdecimal():
        top, bottom = round(abs(value) * int(below)), int(below)
    else:
        top, bottom = Fraction(abs(value)).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
    whole, top = divmod(top, bottom) if whole_part else (0, top)
    parts = [str(whole) if whole or not top else "", f"{top}/{bottom}" if top else ""]
    return "-" * (value < 0) + " ".join(parts).strip()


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


def _date(value: float, section: _Section, region: Locale) -> str:
    places = [index for index, sign in enumerate(section.shape) if sign not in "'.,/"]
    texts = list(section.texts)
    codes = [texts[index] for index in places]
    has_day = any(code[0] in "yd" for code in codes)
    if value < 0 or (value < 61 and has_day and not region.from_1904):
        raise ValueError("spreadsheets disagree about the days before March 1900")
    moment = region.epoch + timedelta(seconds=round(value * 86_400))
    fields = {"m": moment.month, "d": moment.day, "h": moment.hour, "s": moment.second}
    for index, before, code, after in zip(places, [" ", *codes], codes, [*codes[1:], " "], strict=False):
        if code in ("yy", "yyyy"):
            texts[index] = str(moment.year)[-len(code) :]
        elif len(code) > 2:
            raise ValueError("the names of months and days follow the computer's language")
        elif code[0] == "m" and (before[0] == "h" or after[0] == "s"):
            texts[index] = str(moment.minute).zfill(len(code))
        else:
            texts[index] = str(fields[code[0]]).zfill(len(code))
    return DateText("".join(texts))
