"""A cell as markup that prints as it was typed, with its readings as furigana."""

import re
import unicodedata

from cardgen.runtime.script import KANA, KANJI
from cardgen.text.markup import escape

_WORD = f"[{KANJI}ヶ\ufe00-\ufe02\U000e0100-\U000e01ef]"
_MARKED = rf"｜([^｜《》\n]+)《([^《》\n]+)》|(?<!{_WORD})({_WORD}++)(?:《([^《》\n]+)》|[(（]([{KANA}]+)[)）])"
_TRAILING = rf"([^()（）《》｜\n]+)[(（《]([{KANA}ｦ-ﾟ 　、。・]+)[)）》]"
# Longer text is no name or verse, and its reading goes over all of it.
_LONGEST_ALIGNED = 200
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}

# Some text and its reading, which may be empty.
Piece = tuple[str, str]


def pieces_of(text: str) -> list[Piece]:
    """Readings are in 《》, or in round brackets straight after kanji. Any other brackets are text."""
    pieces: list[Piece] = []
    done = 0
    for found in re.finditer(_MARKED, text):
        pieces.append((text[done : found.start()], ""))
        pieces.append((found[1] or found[3], found[2] or found[4] or found[5]))
        done = found.end()
    pieces.append((text[done:], ""))
    return [piece for piece in pieces if piece[0]]


def read_as(text: str, reading: str) -> list[Piece]:
    """With a reading for the whole text, from a column of its own or from brackets at its end."""
    trailing = re.fullmatch(_TRAILING, text)
    if trailing and not reading and _is_whole_reading(trailing[1].strip(), _tidied(trailing[2])):
        text, reading = trailing[1].strip(), trailing[2]
    own = pieces_of(text)
    if not reading or any(ruby for _, ruby in own):
        return own
    reading = _tidied(reading)
    words, sounds = re.split(r"(\s+)", text), reading.split()
    if len(words[::2]) != len(sounds):
        return _aligned(text, reading) or _line_by_line(text, reading)
    pieces: list[Piece] = []
    for index, word in enumerate(words):
        if index % 2:
            pieces.append((word, ""))
        else:
            pieces += _aligned(word, sounds[index // 2]) or [(word, sounds[index // 2])]
    return pieces


def markup_of(pieces: list[Piece]) -> str:
    parts = []
    for text, reading in pieces:
        parts.append(f"｜{escape(text)}《{escape(reading)}》" if reading else escape(text))
    return "".join(parts)


def initial_of(pieces: list[Piece]) -> str:
    """The first sound in hiragana, or the first letter as a capital."""
    spoken = unicodedata.normalize("NFKC", "".join(reading or text for text, reading in pieces))
    first = next((sign for sign in spoken if sign.isalnum()), "")
    return first.translate(_HIRAGANA).upper()


def _tidied(reading: str) -> str:
    """School rosters often have half-width kana."""
    return unicodedata.normalize("NFKC", reading).strip()


def _line_by_line(text: str, reading: str) -> list[Piece]:
    """Furigana cannot cross a line's end."""
    return [(" ".join(text.split("\n")), reading)]


def _is_whole_reading(text: str, reading: str) -> bool:
    """As in 山田 さくら(やまださくら), and not as in 犬も歩けば棒(ぼう)."""
    if not re.search(_WORD, text):
        return False
    kanji = len(re.findall(f"[{KANJI}]", text))
    last_word = len(re.findall(f"[{KANJI}]", text.split()[-1]))
    if last_word < kanji and len(reading) < 1.5 * kanji and " " not in reading:
        return False
    return bool(_aligned(text, reading))


def _aligned(text: str, reading: str) -> list[Piece]:
    """The text's own kana anchor the reading. Where it could be shared out in two ways, a longer stretch takes it."""
    if len(text) + len(reading) > 2 * _LONGEST_ALIGNED:
        return []
    sounds = "".join(sign for sign in reading if sign.isalnum())
    folded = sounds.translate(_HIRAGANA)
    runs = re.findall(
        r"(?s)(?:[ぁ-ゖァ-ヴー]|[^\w\ufe00-\ufe02\U000e0100-\U000e01ef])+|(?:[^\Wぁ-ゖァ-ヴー]|" + _WORD + ")+", text
    )
    spelt = [_sounds_of(run) for run in runs]

    def ends(index: int, start: int) -> set[int]:
        kana = spelt[index]
        if kana is None:
            return set(range(start + 1, len(folded) + 1))
        return {start + len(kana)} if folded.startswith(kana, start) else set()

    # Where in the reading each run may start.
    starts = [{0}]
    for index in range(len(runs)):
        starts.append({end for start in starts[index] for end in ends(index, start)})
    starts[-1] &= {len(folded)}
    for index in reversed(range(len(runs))):
        starts[index] = {start for start in starts[index] if ends(index, start) & starts[index + 1]}
    if not starts[0]:
        return []
    pieces: list[Piece] = []
    first = 0
    for index in range(1, len(runs) + 1):
        if len(starts[index]) > 1:
            continue
        stretch = "".join(runs[first:index])
        if None in spelt[first:index]:
            pieces += _line_by_line(stretch, sounds[min(starts[first]) : min(starts[index])])
        else:
            pieces.append((stretch, ""))
        first = index
    return pieces


def _sounds_of(run: str) -> str | None:
    """None for a run that needs a reading."""
    letters = "".join(sign for sign in run if sign.isalnum())
    if re.fullmatch("[ぁ-ゖァ-ヴー]*", letters):
        return letters.translate(_HIRAGANA)
    return None
