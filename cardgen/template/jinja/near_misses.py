"""Words that a person takes for the same and Jinja does not, such as `Rare` and `rare `."""

import unicodedata
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

from cardgen.model.values import Flag
from cardgen.runtime import ledger
from cardgen.runtime.messages import msg
from cardgen.template.fields import CardFields
from cardgen.template.jinja.meter import RUN

# These keep the time that one comparison takes within a bound.
_LONGEST_WORD = 40
_MOST_CHOICES = 50


def warn_of_near_miss(value: object, choices: Iterable[object]) -> None:
    """For a value that equals none of the choices. Jinja that compares with both spellings means to tell them apart."""
    word = _folded(value)
    if not word:
        return
    for choice in islice(choices, _MOST_CHOICES):
        if _folded(choice) == word and not RUN.get().words().issuperset((str(value), str(choice))):
            message = msg("'{one}' does not match '{other}': capitals, width and spaces all count")
            hint = msg("spell both the same way, or compare after `| trim | lower`")
            ledger.warn("near-miss", message.given(one=str(value), other=str(choice)), hint)
            return


def warn_of_near_key(key: object, owner: Mapping[Any, object]) -> None:
    # To list a card's fields would count as reading them all, and their names have a check of their own.
    if not isinstance(owner, CardFields):
        warn_of_near_miss(key, owner)


def _folded(value: object) -> str:
    if not isinstance(value, str | Flag) or len(str(value)) > _LONGEST_WORD:
        return ""
    word = unicodedata.normalize("NFKC", str(value)).strip()
    # A single letter's case is often the point, as on alphabet cards.
    return word.casefold() if len(word) > 1 else word
