"""Where a line may break: after W3C JLREQ for Japanese, between words for Thai, and else at spaces and hyphens."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from cardgen.runtime.script import KANA, KANJI
from cardgen.text.markup import IGNORABLE, OBJECT

OPENING = frozenset("（〔［｛〈《「『【〖〘〝｟｢“‘«([{")
CLOSING = frozenset("）〕］｝〉》」』】〗〙〟｠｣”’»)]}")
STOPS = frozenset("、。，．")
_SMALL_KANA = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰㇱㇲㇳㇴㇵㇶㇷㇸㇹㇺㇻㇼㇽㇾㇿｧｨｩｪｫｬｭｮｯ"
NO_START = (
    CLOSING | STOPS | frozenset(_SMALL_KANA + "？！：；・ー々〻ゝゞヽヾ〜～‐゠‼⁇⁈⁉％℃°゛゜\u3099\u309aｰﾞﾟ｡､･,.?!:;%")
)
NO_END = OPENING | frozenset("￥＄¥$£#＃")
_LEADERS = frozenset("―—…‥─")
# Characters that a line may break beside. Full-width letters and digits are not among them: they make words.
_WIDE = f"[{KANJI}{KANA}\u2460-\u27bf\u3000-\u303f\u3200-\u33ff！-／：-＠［-｀｛-ﾟ―…‥]"
# A reference mark at the end of a clause stays with the word that it marks.
_NOTE_MARK = re.compile("[★☆※](?:[、。]|$)")
_FULL_WIDTH_NUMBER = re.compile(r"\d[．，]\d")
# A number stays with its counter, as in 3枚, and a range stays whole.
_COUNTER = f"[{KANJI}つ]"
SOFT_HYPHEN, _ZERO_WIDTH_SPACE = "\xad", "\u200b"
_JOINERS = frozenset("\u200d\u2060\ufeff")
# Signs that go before a number, and after one.
_SIGNS = frozenset("+-−–±×÷＋－▲△€￡₩№")
_UNITS = frozenset("%％‰€℃")


def can_break(text: str, index: int, loosely: bool = False) -> bool:
    """Whether a line may start at `index`. `loosely` lets a sign part from its number."""
    before, after = text[index - 1], text[index]
    if after in NO_START:
        return False
    if _is_ideograph(after) and (_is_ideograph(before) or before in "、。"):
        return True
    if after in " \u3000\xa0" or after in IGNORABLE or unicodedata.category(after)[0] == "M":
        return False
    if before in IGNORABLE:
        if before in (SOFT_HYPHEN, _ZERO_WIDTH_SPACE):
            return True
        if before in _JOINERS and not loosely:
            return False
        before = text[index - 2]
    if not loosely and _parts_a_number(text, index):
        return False
    if "\u0e01" <= before <= "\u0e5b" and "\u0e01" <= after <= "\u0e5b":
        return index in _thai_words(text)
    if _NOTE_MARK.match(text, index):
        return False
    if before in " \u3000":
        return text[max(index - 40, 0) : index].rstrip(" \u3000")[-1:] not in NO_END
    if before in NO_END or before == "\xa0" or (before in _LEADERS and after in _LEADERS):
        return False
    if before == OBJECT:  # An icon stays with the word that it labels.
        return after == OBJECT
    if (before.isdecimal() and re.match(_COUNTER, after)) or (before in "～〜" and after.isdecimal()):
        return False
    if _is_wide(before) or _is_wide(after):
        return not _FULL_WIDTH_NUMBER.match(text, max(index - 2, 0))
    return before in "-–—/" and after.isalpha() and index > 1 and text[index - 2].isalpha()


@cache
def _is_ideograph(char: str) -> bool:
    """Kanji and kana, between which most lines break."""
    return "ぁ" <= char <= "ゖ" or "ァ" <= char <= "ヺ" or "一" <= char <= "\u9fff"


@cache
def _is_wide(char: str) -> bool:
    return _is_ideograph(char) or (not char.isascii() and re.match(_WIDE, char) is not None)


def _parts_a_number(text: str, index: int) -> bool:
    before, after = text[index - 1], text[index]
    if before in _SIGNS:
        return after.isdecimal()
    if after in _UNITS:
        return text[max(index - 2, 0) : index].rstrip(" ")[-1:].isdecimal()
    # A sign that ends a number, as in 3＋, and is not the start of the next.
    return before.isdecimal() and after in _SIGNS and not text[index + 1 : index + 2].isdecimal()


@cache
def _budoux(language: str) -> Any:
    import budoux

    if language == "th":
        return budoux.load_default_thai_parser()
    return budoux.load_default_japanese_parser()


@lru_cache(maxsize=256)
def _thai_words(text: str) -> frozenset[int]:
    return frozenset(accumulate(map(len, _budoux("th").parse(text))))


@lru_cache(maxsize=4096)
def phrase_starts(text: str) -> frozenset[int]:
    """Where each phrase (文節) starts. A space or a full stop ends a phrase too."""
    starts = accumulate(map(len, _budoux("ja").parse(text)))
    return frozenset([*starts, *(found.end() for found in re.finditer("[ \u3000\u200b、。！？]", text))])
