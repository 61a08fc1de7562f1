"""What every kind of table file is read into."""

import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple, Self

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Diagnostic, Fault, Place
from cardgen.runtime.messages import Message, msg

HEADER_ROWS = 100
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
    # Those that the file itself says are bookkeeping.
    unprinted_columns: Collection[int] = ()
    pictures: Mapping[tuple[int, int], CellPicture] = {}

    def at(self, row: int, column: int | None = None) -> Place:
        """Rows and columns count from 0."""
        if column is None:
            return self.place._replace(line=row + 1)
        return self.place._replace(line=row + 1, column=letter(column))


class Cells:
    """Gathers a sheet's cells, within the limits. Rows and columns count from 0."""

    def __init__(self) -> None:
        self._rows: Rows = []
        self._merges: list[tuple[int, int, int, int]] = []
        self._width = self._characters = 0
        self.hidden_rows: set[int] = set()
        self.pictures: dict[tuple[int, int], CellPicture] = {}

    def put(self, row: int, column: int, text: str) -> None:
        if not text:
            return
        if row < 0 or column < 0:
            raise ValueError("a cell before the first")
        # One long string, named by many cells, is as large as its copies.
        self._characters += len(text)
        limits.UNPACKED.check(self._characters)
        if row >= len(self._rows) or column >= self._width:
            self._width = max(self._width, column + 1)
            limits.TABLE_CELLS.check(max(len(self._rows), row + 1) * self._width)
            self._rows += [[] for _ in range(row + 1 - len(self._rows))]
        cells = self._rows[row]
        if column == len(cells):
            cells.append(text)
        else:
            cells += [""] * (column + 1 - len(cells))
            cells[column] = text

    def merge(self, top: int, left: int, bottom: int, right: int) -> None:
        if (top, left) != (bottom, right):
            self._merges.append((top, left, bottom, right))

    def rows(self) -> Rows:
        message, hint = msg("this cell is merged with others"), msg("unmerge it, and give each cell its own value")
        merged = 0
        for top, left, bottom, right in self._merges:
            rows, end = self._rows[top : bottom + 1], min(right + 1, self._width)
            merged += len(rows) * max(1, end - left)
            limits.TABLE_CELLS.check(merged)
            if rows and any(rows[0][left : left + 1]):
                for cells in rows:
                    cells += [""] * (end - len(cells))
                    cells[left:end] = [Unclear(text, message, hint) for text in cells[left:end]]
        return self._rows


class Tab(NamedTuple):
    """A workbook's sheet, which is parsed only if it is wanted."""

    title: str
    hidden: bool
    fill: Callable[[Cells], None]


def error_value(text: str) -> Unclear:
    message = msg("the cell holds the error {error}", error=text[:20])
    return Unclear(text or "#", message, msg("correct the formula, or type the value as text"))


def unsaved_formula() -> Unclear:
    hint = msg("open the file in a spreadsheet program, and save it again")
    return Unclear("=", msg("this formula has no saved result"), hint)


def no_rows(place: Place) -> Fault:
    return Fault("table", msg("the table is empty"), msg("type one row for each card"), place)


def is_faulty(cell: str) -> bool:
    return isinstance(cell, Unclear)


def filled(cells: Sequence[str]) -> list[int]:
    """The columns in which a row has something."""
    return [column for column, cell in enumerate(cells) if cell.strip()]


def heading(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).translate(_UNSEEN).strip().lower()


def id_row(rows: Rows) -> int | None:
    """The first row that has a cell `id`."""
    for index, cells in enumerate(rows[:HEADER_ROWS]):
        if "id" in map(heading, filter(None, cells)):
            return index
    return None


def letter(index: int) -> str:
    """A, B, … Z, AA, from 0."""
    last = chr(ord("A") + index % 26)
    if index < 26:
        return last
    return letter(index // 26 - 1) + last


def column_number(letters: str) -> int:
    """The opposite of `letter`."""
    number = 0
    for sign in letters:
        number = number * 26 + ord(sign) - ord("A") + 1
    return number - 1


def quoted(text: str) -> Message:
    return msg("'{text}'", text=text[:40])
