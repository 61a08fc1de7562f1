"""What every kind of table file is read into."""

import unicodedata
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from cardgen.model.diagnostics import Fault, Place

HEADER_ROWS = 100
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))


class Grid(NamedTuple):
    """Every row from the first, the index of the header among them, and advice for a cell under no header."""

    rows: list[list[str]]
    header: int
    stray_hint: str = "give the column a header, or clear it"


def heading(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).translate(_UNSEEN).strip().lower()


def find_header(rows: Iterable[list[str]]) -> int | None:
    for index, cells in enumerate(islice(rows, HEADER_ROWS)):
        if "id" in map(heading, filter(None, cells)):
            return index
    return None


def no_header(name: str) -> Fault:
    hint = f"one of the first {HEADER_ROWS} rows names the columns, such as id,name,count"
    return Fault("table", "there is no header row with a column named `id`", hint, Place(name, 1))


def letter(index: int) -> str:
    """A, B, … Z, AA, from 0."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(65 + index % 26)
