"""Where a language's words may take a hyphen, by pyphen's dictionaries."""

import re
from functools import cache, lru_cache
from typing import Any

# Short words are left whole, and so are those that the writer has hyphenated.
_WORD = r"(?<![\w\xad/@-])[^\W\d_]{6,}(?![\w\xad/@-])"
_MAIN_DICTIONARY = {"en": "en_US", "de": "de_DE", "pt": "pt_PT", "no": "nb_NO"}


@cache
def dictionary(language: str) -> Any:
    """None for a language that has none."""
    import pyphen

    name = pyphen.language_fallback(_MAIN_DICTIONARY.get(language, language))
    return name and pyphen.Pyphen(lang=name, left=2, right=3)


@lru_cache(maxsize=1024)
def hyphenation_points(text: str, language: str) -> frozenset[int]:
    points: set[int] = set()
    for word in re.finditer(_WORD, text):
        if word[0][0] >= "\u2e80" or not dictionary(language):
            continue
        for position in dictionary(language).positions(word[0]):
            # A break that changes the spelling is left out.
            if not position.data:
                points.add(word.start() + position)
    return frozenset(points)
