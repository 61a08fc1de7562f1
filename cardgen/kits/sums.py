"""What a list of arithmetic is known by, since it is set in a way of its own."""

import re
import unicodedata
from collections.abc import Sequence

from cardgen.kits.plan import CardCells
from cardgen.kits.readings import pieces_of
from cardgen.tables.formats import DateText

# A Japanese keyboard gives a long vowel for a minus.
_SUM = r"(?:[\d\s.,+\-−ー×x*÷/⁄=<>()%?□:…]|あまり|余り|R)+"
_FRACTION = r"(?<![\d/])\d+/\d+(?![\d/])"
_SURELY_A_FRACTION = (
    r"\d \d+/\d+(?![\d/])|\d/\d+ ?[+−×÷=<>]|[+−×÷=<>] ?\d+/\d|\d/\d+ - "
    r"|分の|分数|(?i:\b(half|halves|thirds?|quarters?|fractions?)\b)"
)


def are_sums(cards: Sequence[CardCells]) -> bool:
    """Whether every card's first cell is a sum, so that the whole deck takes the typeface of figures."""
    return all(_is_sum(cells[0][1].text) for cells in cards)


def has_fractions(cards: Sequence[CardCells]) -> bool:
    """`7/4` beside words may be a date, and prints as typed, unless something in the list shows that it is none."""
    texts = [[_bare(cell.text) for _, cell in cells if cell.text] for cells in cards]
    if any(isinstance(cell.text, DateText) for cells in cards for _, cell in cells):
        return False
    rows = [row for row in texts if any("/" in text and re.search(_FRACTION, text) for text in row)]
    return any(all(map(_is_sum, row)) or any(re.search(_SURELY_A_FRACTION, text) for text in row) for row in rows)


def with_minus(markup: str) -> str:
    """A hyphen looks short beside + and ×. Digits with several, as in 2024-1-2, may be no sum."""
    if re.fullmatch(r"\d+(-\d+){2,}", markup):
        return markup
    return re.sub(r"(?:\\|(?<![^\W\d]))-(?= ?[\d(□])", "−", markup)


def _is_sum(text: str) -> bool:
    return re.fullmatch(_SUM, _bare("".join(words for words, _ in pieces_of(text)))) is not None


def _bare(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()
