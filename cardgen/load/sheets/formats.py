"""A cell as its number format shows it. Where that is not certain, the cell is refused."""

import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

# The formats that a file names by number alone. The rest follow the computer's region.
BUILT_IN = {
    "0": "General",
    "1": "0",
    "2": "0.00",
    "3": "#,##0",
    "4": "#,##0.00",
    "9": "0%",
    "10": "0.00%",
    "20": "h:mm",
    "21": "h:mm:ss",
    "37": "#,##0;(#,##0)",
    "38": "#,##0;(#,##0)",
    "45": "mm:ss",
    "49": "@",
}
_TOKEN = re.compile(r'(?i)"[^"]*"|\[[^\]]*\]|[\\_*].|general|y+|m+|d+|h+|s+|[#0][#0,]*(?:\.[#0]*)?|.', re.DOTALL)
_COLOUR = re.compile(r"(?i)\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]")
_LOCALE = re.compile(r"\[\$([^-]*)(-(?![Ff])[0-9A-Fa-f]{1,4}|-[a-z]{2}-[A-Z]{2})?\]")
_GENERAL_WIDTH = 11
_Section = tuple[tuple[bool, str], ...]


class UnclearError(Exception):
    """What the spreadsheet shows cannot be told. The argument says why."""


def shown(value: float | str, code: str | None, from_1904: bool = False) -> str:
    if isinstance(value, str):
        last = _sections(code)[-1] if code and ("@" in code or code.count(";") > 2) else ((False, "@"),)
        return "".join(value if (literal, part) == (False, "@") else part for literal, part in last)
    if code is None:
        raise UnclearError("this is a date or number whose look depends on the computer's region")
    sections = [section for section in _sections(code)[:3] if (False, "@") not in section] or _sections("General")
    index = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    section = sections[index]
    try:
        if any(not literal and part[0] in "ymdhs" for literal, part in section):
            return _date(value, section, from_1904)
        return _number(abs(value) if index else value, section)
    except (ArithmeticError, LookupError, ValueError):
        raise UnclearError(f"the number format '{code[:40]}' is not supported for this value") from None


@lru_cache(256)
def _sections(code: str) -> list[_Section]:
    """Each part is literal text or a code."""
    sections: list[list[tuple[bool, str]]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        elif locale := _LOCALE.fullmatch(token):
            sections[-1].append((True, locale[1]))
        elif token[0] in '"\\':
            sections[-1].append((True, token[1:-1] if token[0] == '"' else token[1:]))
        elif token[0] not in "_*" and not _COLOUR.fullmatch(token):
            sections[-1].append((token in "$+-/():. ,'" or not token.isascii(), token.lower()))
    return list(map(tuple, sections))


def _number(value: float, section: _Section) -> str:
    # A spreadsheet keeps 15 digits, which hides the noise in 0.1 + 0.2.
    exact = Decimal(f"{abs(value):.15g}").scaleb(2 * section.count((False, "%")))
    codes = [part for literal, part in section if not literal and part != "%"]
    if len(codes) > 1 or (codes and (True, ".") in section) or not exact.is_finite():
        raise ValueError
    digits = _digits(exact, codes[0]) if codes else ""
    sign = "-" if value < 0 and digits.strip("0.,") else ""
    return sign + "".join(part if literal or part == "%" else digits for literal, part in section)


def _digits(exact: Decimal, code: str) -> str:
    if code == "general":
        if len(digits := f"{exact.normalize():f}") > _GENERAL_WIDTH:
            raise UnclearError(f"the spreadsheet shows {digits[:30]} shortened, to fit its column")
        return digits
    whole, point, places = code.partition(".")
    if code[0] not in "#0" or whole.endswith(","):
        raise ValueError
    rounded = exact.quantize(Decimal(1).scaleb(-len(places)), context=Context(60, ROUND_HALF_UP))
    before, _, after = f"{rounded:f}".partition(".")
    before = before.lstrip("0").zfill(whole.count("0"))
    if "," in whole:
        before = re.sub(r"(?<=\d)(?=(\d{3})+$)", ",", before)
    return before + point + after.rstrip("0").ljust(places.count("0"), "0")


def _date(value: float, section: _Section, from_1904: bool) -> str:
    codes = [part for literal, part in section if not literal]
    # Spreadsheets disagree about the days before March 1900.
    if value < (61 if not from_1904 and any(part[0] in "yd" for part in codes) else 0):
        raise ValueError
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    moment = epoch + timedelta(seconds=round(value * 86_400))
    fields = {"m": moment.month, "d": moment.day, "h": moment.hour, "s": moment.second}
    texts = []
    for before, part, after in zip([" ", *codes], codes, [*codes[1:], " "], strict=False):
        if part in ("yy", "yyyy"):
            texts.append(str(moment.year)[-len(part) :])
        elif len(part) > 2:
            raise ValueError
        else:
            minutes = part[0] == "m" and (before[0] == "h" or after[0] == "s")
            texts.append(str(moment.minute if minutes else fields[part[0]]).zfill(len(part)))
    return "".join(part if literal else texts.pop(0) for literal, part in section)
