"""Where a line may break: by the kinsoku of W3C JLREQ, between Thai words, and at spaces and hyphenation points."""

import re
import unicodedata
from functools import cache
from itertools import accumulate, pairwise
from string import ascii_letters
from typing import Any

from cardgen.runtime.script import has_japanese
from cardgen.text.markup import IGNORABLE, OBJECT, is_kanji

OPENING, CLOSING = "（〔［｛〈《「『【〖〘〝｟｢", "）〕］｝〉》」』】〗〙〟｠｣、。，．"
_SMALL_KANA = "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶㇰㇱㇲㇳㇴㇵㇶㇷㇸㇹㇺㇻㇼㇽㇾㇿｧｨｩｪｫｬｭｮｯ"
_NO_START = frozenset(
    CLOSING + _SMALL_KANA + "”’»)]}？！：；・ー々〻ゝゞヽヾ〜～‐゠‼⁇⁈⁉％℃°゛゜\u3099\u309aｰﾞﾟ｡､･,.?!:;%"
)
_NO_END = frozenset(OPENING + "“‘«([{￥＄¥$£#＃")
_LEADERS = frozenset("―—…‥─")
# Like kanji and kana, a line may break beside these. Full-width letters and digits are not among them: they make words.
_WIDE_SIGNS = "[\u2460-\u27bf\u3000-\u303f\u3200-\u33ff！-／：-＠［-｀｛-ﾟ―…‥]"
# A reference mark at the end of a clause stays with the word that it marks.
_NOTE_MARKS = "★☆※"
SOFT_HYPHEN, _ZERO_WIDTH_SPACE = "\xad", "\u200b"
_JOINERS = frozenset("\u200d\u2060\ufeff")
# Signs that go before a number, and after one.
_SIGNS = frozenset("+-−–±×÷＋－▲△€￡₩№")
_UNITS = frozenset("%％‰€℃")
# Short words are left whole, and so are those that the writer has hyphenated.
_LONG_WORD = r"(?<![\w\xad/@-])[^\W\d_]{6,}(?![\w\xad/@-])"
_MAIN_DICTIONARY = {"en": "en_US", "de": "de_DE", "pt": "pt_PT", "no": "nb_NO"}
# The last sounds of particles, and of the verb endings that close a verse's phrase.
_PHRASE_ENDS = "はがをにのもとでへやばてりらぬ"
# In this, 漢 stands for any kanji.
_PARTICLE = "(?:漢(?:まで|[にでと][はも]|より|から|[はがをにのもとでへや])|..より)(?=[ぁ-ゖ]{2})"


def can_break(text: str, index: int) -> bool:
    """Whether a line may start at `index`, leaving aside what needs a dictionary."""
    before, after = text[index - 1], text[index]
    if after in _NO_START:
        return False
    if _is_ideograph(after) and (_is_ideograph(before) or before in "、。"):
        return True
    if before in ascii_letters and after in ascii_letters:
        return False
    if after in " \u3000\xa0" or after in IGNORABLE or unicodedata.category(after)[0] == "M":
        return False
    if before in IGNORABLE:
        if before in (SOFT_HYPHEN, _ZERO_WIDTH_SPACE):
            return True
        if before in _JOINERS:
            return False
        before = text[index - 2]
    if _parts_a_number(text, index) or (after in _NOTE_MARKS and text[index + 1 : index + 2] in "、。"):
        return False
    if before in " \u3000":
        return text[max(index - 40, 0) : index].rstrip(" \u3000")[-1:] not in _NO_END
    if before in _NO_END or before == "\xa0" or (before in _LEADERS and after in _LEADERS):
        return False
    if before == OBJECT:  # An icon stays with the word that it labels.
        return after == OBJECT
    # A number stays with its counter, as in 3枚, and a range stays whole.
    if (before.isdecimal() and (is_kanji(after) or after == "つ")) or (before in "～〜" and after.isdecimal()):
        return False
    if _is_wide(before) or _is_wide(after):
        return not re.match(r"\d[．，]\d", text[max(index - 2, 0) : index + 1])
    return before in "-–—/" and after.isalpha() and index > 1 and text[index - 2].isalpha()


@cache
def _is_ideograph(char: str) -> bool:
    """Kanji and kana, between which most lines break."""
    return "ぁ" <= char <= "ゖ" or "ァ" <= char <= "ヺ" or "一" <= char <= "\u9fff"


@cache
def _is_wide(char: str) -> bool:
    return has_japanese(char) or (not char.isascii() and re.match(_WIDE_SIGNS, char) is not None)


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

    return budoux.load_default_thai_parser() if language == "th" else budoux.load_default_japanese_parser()


def is_thai(char: str) -> bool:
    return "\u0e01" <= char <= "\u0e5b"


def thai_word_starts(text: str) -> frozenset[int]:
    starts = accumulate(map(len, _budoux("th").parse(text)[:-1]))
    return frozenset(at for at in starts if is_thai(text[at - 1]) and unicodedata.category(text[at])[0] != "M")


def phrase_starts(text: str, verse: bool = False) -> frozenset[int]:
    """Where each phrase (文節) starts. A space or a full stop ends a phrase too.

    The model learnt from prose, and cuts words that are spelt in kana, as in だん|ご. So a cut between two hiragana
    must not leave one of them alone, and in a `verse` it must follow a particle.
    """
    sure = {found.end() for found in re.finditer("[ \u3000\u200b、。！？\n]", text)}
    edges = [0, *accumulate(map(len, _budoux("ja").parse(text)))]
    starts = {len(text), *sure}
    masked = "".join(["漢" if is_kanji(char) else char for char in text])
    for (before, at), (_, after) in pairwise(pairwise(edges)):
        alone = after - at == 1 or at + 1 in sure or (verse and at - before == 1)
        mid_word = alone or (verse and text[at - 1] not in _PHRASE_ENDS)
        if not mid_word or not re.match("[ぁ-ゖ]{2}", text[at - 1 : at + 1]) or text[at - 1] == "を":
            starts.add(at)
        elif particle := re.compile(_PARTICLE).search(masked, max(before - 1, 0), after):
            starts.add(particle.end())
    return frozenset(starts)


@cache
def hyphenator(language: str) -> Any:
    """None for a language that pyphen has no dictionary for."""
    import pyphen

    name = pyphen.language_fallback(_MAIN_DICTIONARY.get(language, language))
    return name and pyphen.Pyphen(lang=name, left=2, right=3)


def hyphenation_points(text: str, language: str) -> frozenset[int]:
    points: set[int] = set()
    for word in re.finditer(_LONG_WORD, text):
        if word[0][0] < "\u2e80" and hyphenator(language):
            # A break that changes the spelling is left out.
            points.update(word.start() + at for at in hyphenator(language).positions(word[0]) if not at.data)
    return frozenset(points)
