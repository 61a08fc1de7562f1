"""Where a line may break: by the kinsoku of W3C JLREQ, between Thai words, and at spaces and hyphenation points."""

import re
import unicodedata
from functools import cache
from itertools import accumulate, pairwise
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
# Short words are left whole, and so are those that the writer has hyphenated.
_LONG_WORD = r"(?<![\w\xad/@-])[^\W\d_]{6,}(?![\w\xad/@-])"
_MAIN_DICTIONARY = {"en": "en_US", "de": "de_DE", "pt": "pt_PT", "no": "nb_NO"}
_HIRAGANA = re.compile("[ぁ-ゖ]{2}")
# The last sounds of particles, and of the verb endings that close a verse's phrase.
_PHRASE_ENDS = "はがをにのもとでへやばてりらぬ"
_PARTICLE = f"(?:[{KANJI}](?:まで|[にでと][はも]|より|から|[はがをにのもとでへや])|..より)(?=[ぁ-ゖ]{{2}})"


def can_break(text: str, index: int) -> bool:
    """Whether a line may start at `index`, leaving aside what needs a dictionary."""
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
        if before in _JOINERS:
            return False
        before = text[index - 2]
    if _parts_a_number(text, index):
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


def thai_word_starts(text: str) -> frozenset[int]:
    if not re.search("[\u0e01-\u0e5b]{2}", text):
        return frozenset()
    starts = accumulate(map(len, _budoux("th").parse(text)))
    inside = re.compile("[\u0e01-\u0e5b]{2}")
    return frozenset(at for at in starts if inside.match(text, at - 1) and unicodedata.category(text[at])[0] != "M")


def phrase_starts(text: str, verse: bool = False) -> frozenset[int]:
    """Where each phrase (文節) starts. A space or a full stop ends a phrase too.

    The model learnt from prose, and cuts words that are spelt in kana, as in だん|ご. So a cut between two hiragana
    must not leave one of them alone, and in a `verse` it must follow a particle.
    """
    sure = {found.end() for found in re.finditer("[ \u3000\u200b、。！？\n]", text)}
    edges = [0, *accumulate(map(len, _budoux("ja").parse(text)))]
    starts = {len(text), *sure}
    for (before, at), (_, after) in pairwise(pairwise(edges)):
        alone = after - at == 1 or at + 1 in sure or (verse and at - before == 1)
        mid_word = alone or (verse and text[at - 1] not in _PHRASE_ENDS)
        if not mid_word or not _HIRAGANA.match(text, at - 1) or text[at - 1] == "を":
            starts.add(at)
        elif particle := re.compile(_PARTICLE).search(text, max(before - 1, 0), after):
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
        if word[0][0] >= "\u2e80" or not hyphenator(language):
            continue
        for position in hyphenator(language).positions(word[0]):
            # A break that changes the spelling is left out.
            if not position.data:
                points.add(word.start() + position)
    return frozenset(points)
