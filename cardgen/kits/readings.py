"""A cell's words with their readings, as furigana."""

import re
import unicodedata

from cardgen.runtime.script import KANA, KANJI
from cardgen.tables.runs import HIRAGANA

_VARIANTS = "\ufe00-\ufe02\U000e0100-\U000e01ef"
_WORD = f"[{KANJI}ヶ{_VARIANTS}]"
# Kana and signs, which are read as they stand; or else whatever needs a reading.
_RUN = rf"(?:[ぁ-ゖァ-ヴー]|[^\w{_VARIANTS}])+|(?:[^\Wぁ-ゖァ-ヴー]|[{_VARIANTS}])+"
# Anki's square brackets take the space that starts their word with them.
_MARKED = (
    rf"｜([^｜《》\n]+)《([^《》\n]+)》|(?: (?={_WORD}++\[[{KANA}]+\]))?(?<!{_WORD})({_WORD}++)"
    rf"(?:《([^《》\n]+)》|[(（\[]([{KANA}]+)[)）\]])"
)
_TRAILING = rf"([^()（）《》｜\[\]\n]+)[(（《\[]([{KANA}ｦ-ﾟ 　、。・]+)[)）》\]]"
_ANKI_WORD = rf" ?(?<![^ \n\]])([^\s\[\]]{{1,30}})\[([{KANA}]+)\]"
_BRACKETS = frozenset("(（《[")
# Longer text is no name or verse, and its reading goes over all of it.
_LONGEST_ALIGNED = 200
# Kana that a reading may spell by their sound, or in today's way.
_ALIKE = HIRAGANA | str.maketrans("ゐヰゑヱをヲぢヂづヅはハへヘ", "いいええおおじじずずわわええ")

# Some text and its reading, which may be empty.
Piece = tuple[str, str]


def pieces_of(text: str) -> list[Piece]:
    """Readings are in 《》, or in other brackets straight after kanji. Any other brackets are text."""
    if _BRACKETS.isdisjoint(text):
        return [(text, "")] if text else []
    trailing = re.fullmatch(_TRAILING, text)
    if trailing and _is_whole_reading(trailing[1].strip(), _tidied(trailing[2])):
        return read_as(trailing[1].strip(), trailing[2])
    text = re.sub(_ANKI_WORD, _marked_word, text)
    pieces: list[Piece] = []
    done = 0
    for found in re.finditer(_MARKED, text):
        pieces.append((text[done : found.start()], ""))
        pieces.append((found[1] or found[3], found[2] or found[4] or found[5]))
        done = found.end()
    pieces.append((text[done:], ""))
    return [piece for piece in pieces if piece[0]]


def read_as(text: str, reading: str, *, exact: bool = True) -> list[Piece]:
    """With a reading for the whole text. Empty where the text's own kana show that it is not this text's."""
    own = pieces_of(text)
    if not reading or any(ruby for _, ruby in own):
        return own
    reading = _tidied(reading)
    if not re.search(f"[{KANA}]", reading) or len(text) + len(reading) > 2 * _LONGEST_ALIGNED:
        return own if reading == _tidied(text) else _line_by_line(text, reading)
    words, sounds = re.split(r"(\s+)", text), reading.split()
    if len(words[::2]) == len(sounds):
        parts = [[(word, "")] if index % 2 else _aligned(word, sounds[index // 2]) for index, word in enumerate(words)]
        if all(parts):
            return [piece for part in parts for piece in part]
    # A dictionary's entry may list several forms, or add a note.
    has_remarks = not exact and re.search(rf"[^\w\s{KANA}]", text + reading)
    return _aligned(text, reading) or (_line_by_line(text, reading) if has_remarks else [])


def _marked_word(found: re.Match[str]) -> str:
    """In Anki a reading is of all since the last space, as in お茶[おちゃ]."""
    if not _is_whole_reading(found[1], found[2]):
        return found[0]
    return "".join(f"｜{text}《{reading}》" if reading else text for text, reading in _aligned(found[1], found[2]))


def initial_of(pieces: list[Piece]) -> str:
    """The first sound in hiragana, or the first letter as a capital."""
    spoken = unicodedata.normalize("NFKC", "".join(reading or text for text, reading in pieces))
    first = next((sign for sign in spoken if sign.isalnum()), "")
    return first.translate(HIRAGANA).upper()


def _tidied(reading: str) -> str:
    """School rosters often have half-width kana."""
    return unicodedata.normalize("NFKC", reading).strip()


def _line_by_line(text: str, reading: str) -> list[Piece]:
    """Furigana cannot cross a line's end."""
    return [(" ".join(text.split("\n")), reading)]


def _is_whole_reading(text: str, reading: str) -> bool:
    """A reading belongs to the kanji just before it, as in 赤い太陽(たいよう), unless it cannot be theirs alone."""
    last = re.search(f"{_WORD}*$", text[-_LONGEST_ALIGNED:])
    kanji = len(re.findall(f"[{KANJI}]", last[0] if last else ""))
    if not re.search(_WORD, text) or (kanji and len(reading) <= 2 * kanji + 1 and " " not in reading):
        # Kana before the only kanji may be in the reading too, as in お茶(おちゃ).
        return bool(kanji) and re.match(f"[{KANA}]+{_WORD}+$", text) is not None and bool(_aligned(text, reading))
    return bool(_aligned(text, reading))


def _aligned(text: str, reading: str) -> list[Piece]:
    """The text's own kana anchor the reading. Where it could be shared out in two ways, a longer stretch takes it."""
    if len(text) + len(reading) > 2 * _LONGEST_ALIGNED:
        return []
    sounds = "".join(filter(str.isalnum, reading))
    folded = sounds.translate(_ALIKE)
    runs = re.findall(_RUN, text)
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
    letters = "".join(filter(str.isalnum, run))
    return letters.translate(_ALIKE) if re.fullmatch("[ぁ-ゖァ-ヴー]*", letters) else None
