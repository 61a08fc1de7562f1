"""The lists of what an export holds, and file names from a game's words that are safe and distinct on every system."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from cardgen.runtime.devices import not_a_device

_MOST_BYTES = 60


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=1).encode(errors="replace") + b"\n"


def as_csv(rows: Sequence[Mapping[str, object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0])
    writer.writerows([_inert(cell) for cell in row.values()] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(cell: object) -> object:
    """A spreadsheet would run these as formulas."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell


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
