"""What every kind of table file is read into."""

import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, Self

from cardgen.runtime.diagnostics import Diagnostic, Fault, Place
from cardgen.runtime.messages import Message, msg

HEADER_ROWS = 100
# Of one kind, in one table.
MOST_FAULTS = 20
_UNSEEN = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))

SEPARATORS = {",": msg("commas"), ";": msg("semicolons"), "\t": msg("tabs"), "|": msg("upright bars")}

Rows = list[list[str]]


class Unclear(str):
    """A cell that would not print as the spreadsheet shows it. That is a fault only if something reads it."""

    message: str
    hint: str

    def __new__(cls, text: str, message: str, hint: str) -> Self:
        cell = super().__new__(cls, text)
        cell.message, cell.hint = message, hint
        return cell

    def at(self, place: Place) -> Diagnostic:
        return Diagnostic("table", self.message, self.hint, place)


class DateText(str):
    """A date such as 3/6, which is no fraction."""


class CellPicture(NamedTuple):
    """A picture in or over a cell. One with nothing to `read` is a file that lies beside the table."""

    name: str
    read: Callable[[], bytes] | None = None


class Sheet(NamedTuple):
    """Every row from the first; a row may be short. `place` names the file, and the sheet if there are several."""

    rows: Rows
    place: Place
    # What lies between the cells of a text file. A workbook has none.
    separator: str = ""
    # Whether that sign could as well be part of the words.
    may_be_whole: bool = False
    hidden_rows: Collection[int] = ()
    hidden_columns: Collection[int] = ()
    # Those that the file itself says are bookkeeping.
    unprinted_columns: Collection[int] = ()
    pictures: Mapping[tuple[int, int], CellPicture] = {}

    def at(self, row: int, column: int | None = None) -> Place:
        """Rows and columns count from 0."""
        return self.place._replace(line=row + 1, column="" if column is None else letter(column))


def error_value(text: str) -> Unclear:
    message = msg("the cell holds the error {error}", error=text[:20])
    return Unclear(text or "#", message, msg("correct the formula, or type the value as text"))


def no_rows(place: Place) -> Fault:
    return Fault("table", msg("the table is empty"), msg("type one row for each card"), place)


def filled(cells: Sequence[str]) -> list[int]:
    """The columns in which a row has something."""
    return [column for column, cell in enumerate(cells) if cell.strip()]


def heading(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).translate(_UNSEEN).strip().lower()


def id_row(rows: Rows) -> int | None:
    """The first row that has a cell `id`."""
    for index, cells in enumerate(rows[:HEADER_ROWS]):
        if "id" in [heading(cell) for cell in cells if 1 < len(cell.strip()) < 9]:
            return index
    return None


def letter(index: int) -> str:
    """A, B, … Z, AA, from 0."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def column_number(letters: str) -> int:
    """The opposite of `letter`."""
    number = 0
    for sign in letters:
        number = number * 26 + ord(sign) - ord("A") + 1
    return number - 1


def quoted(text: str) -> Message:
    return msg("'{text}'", text=text[:40])
