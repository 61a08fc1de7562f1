"""Where a line may break, after W3C JLREQ for Japanese and at spaces and hyphens for Latin."""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from cardgen.model.script import KANA, KANJI
from cardgen.text.markup import OBJECT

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
_WIDE = re.compile(f"[{KANJI}{KANA}\u2460-\u27bf\u3000-\u303f\u3200-\u33ff！-／：-＠［-｀｛-ﾟ―…‥]")
# A reference mark at the end of a clause stays with the word that it marks.
_NOTE_MARK = re.compile("[★☆※](?:[、。]|$)")
_FULL_WIDTH_NUMBER = re.compile(r"\d[．，]\d")
# A number stays with its counter, as in 3枚, and a range stays whole.
_COUNTER = f"[{KANJI}つ]"


def can_break(text: str, index: int) -> bool:
    """Whether a line may start at `index`."""
    before, after = text[index - 1], text[index]
    if after in NO_START or after in " \u3000\xa0" or "\u0300" <= after <= "\u036f":
        return False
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
    if _WIDE.match(before) or _WIDE.match(after):
        return not _FULL_WIDTH_NUMBER.match(text, max(index - 2, 0))
    return before in "-–—/" and after.isalpha() and index > 1 and text[index - 2].isalpha()


@cache
def _budoux() -> Any:
    import budoux

    return budoux.load_default_japanese_parser()


@lru_cache(maxsize=4096)
def phrase_starts(text: str) -> frozenset[int]:
    """Where each phrase (文節) starts. A space or a full stop ends a phrase too."""
    starts = accumulate(map(len, _budoux().parse(text)))
    return frozenset([*starts, *(found.end() for found in re.finditer("[ \u3000、。！？]", text))])
