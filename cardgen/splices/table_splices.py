"""Changes one cell or row of a CSV or TSV text. Rows and columns count from 0, as in a `Sheet`."""

import re
from functools import cached_property, lru_cache
from typing import NamedTuple

from cardgen.splices.source_file import unspliceable
from cardgen.tables.decode import tidied
from cardgen.tables.delimited import dialect_of, read_delimited
from cardgen.tables.sheet import Rows


class _Cell(NamedTuple):
    start: int
    end: int


class Ruled:
    """A table's text, with where each cell is typed. Each edit gives a new text, which has been read back."""

    def __init__(self, text: str, name: str) -> None:
        self.text = text
        self.name = name
        self.rows = _rows(text, name)
        self._first, self._sign, self._spaced = dialect_of(text, name)

    @cached_property
    def _cells(self) -> list[list[_Cell]]:
        sign = re.escape(self._sign)
        spaces = " *+" if self._spaced else ""
        cell = re.compile(rf'{spaces}("(?:[^"]|"")*+"|[^{sign}\n]*+)({sign}|\n|\Z)')
        rows: list[list[_Cell]] = [[]]
        for found in cell.finditer(self.text, self._first):
            rows[-1].append(_Cell(*found.span(1)))
            if not found[2]:
                break
            if found[2] == "\n":
                rows.append([])
        return rows

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def offset(self, row: int, column: int) -> int:
        cells = self._cells[min(row, len(self._cells) - 1)]
        return cells[min(column, len(cells) - 1)].start

    def with_cell(self, row: int, column: int, value: str) -> str:
        value = tidied(value)
        if value == self.cell(row, column):
            return self.text
        cells = self._cells[row]
        if column < len(cells):
            start, end = cells[column]
            lead = ""
        else:
            start = end = cells[-1].end
            lead = (self._sign + " " * self._spaced) * (column - len(cells) + 1)
        typed = value
        was_quoted = self.text[start:end].startswith('"')
        if was_quoted or re.search(f'[{re.escape(self._sign)}"\n]|^ ', value):
            typed = '"' + value.replace('"', '""') + '"'
        changed = self.rows[row] + [""] * (column + 1 - len(self.rows[row]))
        changed[column] = value
        return self._checked(start, end, lead + typed, [*self.rows[:row], changed, *self.rows[row + 1 :]])

    def with_copy(self, row: int) -> str:
        start, end = self._extent(row)
        return self._checked(end, end, "\n" + self.text[start:end], [*self.rows[: row + 1], *self.rows[row:]])

    def without(self, row: int) -> str:
        """A row below the header, so a line end comes before it."""
        start, end = self._extent(row)
        return self._checked(start - 1, end, "", [*self.rows[:row], *self.rows[row + 1 :]])

    def _extent(self, row: int) -> tuple[int, int]:
        return self._cells[row - 1][-1].end + 1, self._cells[row][-1].end

    def _checked(self, start: int, end: int, typed: str, wanted: Rows) -> str:
        text = self.text[:start] + typed + self.text[end:]
        if (rows := _rows(text, self.name)) != wanted and _trimmed(rows) != _trimmed(wanted):
            raise unspliceable()
        return text


@lru_cache(maxsize=2)
def _rows(text: str, name: str) -> Rows:
    """The text that one edit reads back is the text that the next begins with."""
    return read_delimited(text, name).rows


def _trimmed(rows: Rows) -> Rows:
    """Empty cells at the end of a row, and empty rows at the end of the table, say nothing."""
    trimmed = [list(cells) for cells in rows]
    for cells in trimmed:
        while cells and not cells[-1]:
            cells.pop()
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed


def column_number(letters: str) -> int:
    number = 0
    for sign in letters:
        number = number * 26 + ord(sign) - ord("A") + 1
    return number - 1
