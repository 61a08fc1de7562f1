"""File names made from a game's words, safe and distinct on every system."""

import re
import unicodedata
from collections import Counter

from cardgen.runtime.devices import not_a_device

_MOST_BYTES = 60


def file_stem(text: str) -> str:
    """Letters, digits, - and _ only. One case and one Unicode form, since some disks tell neither apart."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).upper().casefold())
    kept = "".join(char if _is_kept(char) else "-" for char in folded)
    joined = re.sub("-+", "-", kept).lstrip("-")
    shortened = joined.encode()[:_MOST_BYTES].decode(errors="ignore")
    return not_a_device(shortened.rstrip("-") or "card")


def _is_kept(char: str) -> bool:
    return char == "_" or unicodedata.category(char)[0] in "LMN"


class Names:
    """Hands out each name once. No stem has a ~, so a numbered name cannot be another card's own."""

    def __init__(self) -> None:
        self._taken: Counter[str] = Counter()

    def take(self, folder: str, text: str, suffix: str) -> str:
        path = f"{folder}/{file_stem(text)}"
        self._taken[path] += 1
        return f"{path}~{self._taken[path]}{suffix}" if self._taken[path] > 1 else path + suffix
