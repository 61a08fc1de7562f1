"""Which readings a school year needs, and how they print when the type is too small for furigana."""

import re
from functools import cache

from cardgen.runtime.script import KANJI
from cardgen.text.markup import Marked

SMALLEST_BASE = 7.0
_KANJI = f"(?![々〆])[{KANJI}]"


@cache
def _known_before(grade: int) -> frozenset[str]:
    from kanji_lists import KYOIKU

    return frozenset(kanji for year in range(1, grade) for kanji in getattr(KYOIKU, f"GRADE{year}"))


def for_grade(marked: Marked, grade: int | None) -> Marked:
    """Drop the reading of each word whose kanji were all taught before year `grade`."""
    if grade is None or not marked.rubies:
        return marked
    known = _known_before(grade)

    def is_known(word: str) -> bool:
        kanji = re.findall(_KANJI, word)
        return bool(kanji) and known.issuperset(kanji)

    return marked._replace(rubies=tuple(r for r in marked.rubies if not is_known(marked.text[r.start : r.end])))


def unread(marked: Marked) -> str:
    """The kanji that have no reading."""
    covered = {index for ruby in marked.rubies for index in range(ruby.start, ruby.end)}
    return "".join(
        dict.fromkeys(found[0] for found in re.finditer(_KANJI, marked.text) if found.start() not in covered)
    )


def in_brackets(marked: Marked) -> Marked:
    """The same text, with each reading after its word."""
    text = marked.text
    for ruby in reversed(marked.rubies):
        text = f"{text[: ruby.end]}（{ruby.reading}）{text[ruby.end :]}"

    def moved(index: int) -> int:
        return index + sum(len(ruby.reading) + 2 for ruby in marked.rubies if ruby.end <= index)

    spans = tuple(span._replace(start=moved(span.start), end=moved(span.end)) for span in marked.spans)
    inlines = tuple((moved(index), name) for index, name in marked.inlines)
    bullets = tuple((moved(start), moved(end)) for start, end in marked.bullets)
    fractions = tuple((moved(index), over, under) for index, over, under in marked.fractions)
    return Marked(text, spans, (), inlines, bullets, fractions)
