"""How each character stands in a column, after JLREQ and Unicode's vertical orientation."""

import re
import unicodedata
from functools import cache

from cardgen.text.font import Font
from cardgen.text.markup import IGNORABLE
from cardgen.text.shaping import Manner, shape

UPRIGHT, SIDEWAYS, ACROSS = "upright", "sideways", "across"
# These are wrong in a column unless the font has a form for it.
_NEED_A_FORM = frozenset("、。ー〜～（）〔〕［］｛｝〈〉《》「」『』【】")
# These are turned where the font has no form.
_MAY_HAVE_A_FORM = frozenset("：；＝－＿｜￣゠〰〖〗〘〙〚〛｟｠＜＞")
_UPRIGHT_SIGNS = "[§©®±¼-¾×÷†‡‰※‼⁇-⁉℀-↏∞∴∵⑀-⓿■-☙☠-❧❶-➓⬒-⬯⭐-⭙\ue000-\uf8ff\U0001f000-\U0001faff]"
# Up to three digits, a lone letter, or ! and ?, where they are no part of a Latin phrase or a longer number.
_SHORT = (
    r"(?<![A-Za-zÀ-ɏ0-9])(?<![A-Za-z0-9][-.,:/'’ ])(?<![A-Za-z][.,:] )(?<![-+−$¥#])"
    r"(?:[0-9]{1,3}|[A-Za-z])(?![A-Za-zÀ-ɏ0-9%]|[-.,:/'’ ][A-Za-z0-9])"
    r"|(?<![A-Za-z0-9])[-+−][0-9]{1,2}(?![A-Za-z0-9%]|[.,][0-9])"
    r"|(?<![A-Za-z0-9.,])[0-9]{1,2}%|(?<![ -~À-ɏ])[!?]{1,2}(?![!?])"
)
# Numbers and letters with signs between them. With only hyphens or slashes, it is a date or a code.
_TERM = r"[(（]?(?:[0-9]+(?:[.,][0-9]+)*|[A-Za-z□?？])[)）]?"
_OPERATOR = "[-+−×÷*/=<>＋－＝＜＞…]"
_SUM = rf"(?<![A-Za-z0-9]){_TERM}(?:(?: {_OPERATOR} |{_OPERATOR}){_TERM})+(?![A-Za-z0-9])(?: ?[=＝])?"


def has_upright_form(font: Font, char: str) -> bool:
    return char not in _NEED_A_FORM or _has_form(font, char)


def _has_form(font: Font, char: str) -> bool:
    if char not in font.turns:
        font.turns[char] = shape(font, char, Manner("ja", direction="ttb")).glyphs != (font.glyphs[char],)
    return font.turns[char]


@cache
def _is_upright(char: str) -> bool:
    return unicodedata.east_asian_width(char) in ("W", "F") or bool(re.match(_UPRIGHT_SIGNS, char))


def short_groups(text: str) -> list[tuple[int, int]]:
    """The parts that are set across the column, in the room of one character (縦中横)."""
    groups = [found.span() for found in re.finditer(_SHORT, text)]
    for found in re.finditer(_SUM, text):
        if not re.search("[+−×÷*=<>＋－＝＜＞]", found[0]):
            continue
        # A sum's numbers all face one way: upright, unless one of them is too long for that.
        start, end = found.span()
        groups = [group for group in groups if group[1] <= start or group[0] >= end]
        terms = [term.span() for term in re.compile("[0-9][0-9.,]*|[A-Za-z?]").finditer(text, start, end)]
        if all(stop - first <= 3 for first, stop in terms):
            groups += terms
    return groups


def stances(text: str, font: Font) -> list[str]:
    found: list[str] = []
    for char in text:
        if found and (char in IGNORABLE or unicodedata.combining(char)):
            found.append(found[-1])
        elif _is_upright(char) and (char not in _MAY_HAVE_A_FORM or _has_form(font, char)):
            found.append(UPRIGHT)
        else:
            found.append(SIDEWAYS)
    return found
