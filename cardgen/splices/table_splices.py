"""Changes cells, rows and columns of a CSV or TSV text. Rows and columns count from 0, as in a `Sheet`."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from cardgen.splices.parts import unspliceable
from cardgen.tables.decode import tidied
from cardgen.tables.delimited import dialect_of, read_delimited
from cardgen.tables.sheet import Rows


class _Cell(NamedTuple):
    start: int
    end: int


class TableText:
    """A table's text, with where each cell is typed. Each edit gives a new text, which has been read back."""

    def __init__(self, text: str, name: str) -> None:
        self.text = text
        self.name = name
        self.rows = read_delimited(text, name).rows

    @cached_property
    def _dialect(self) -> tuple[int, str, bool]:
        return dialect_of(self.text, self.name)

    @cached_property
    def _cells(self) -> list[list[_Cell]]:
        first, sign, spaced = self._dialect
        sign, spaces = re.escape(sign), " *+" if spaced else ""
        cell = re.compile(rf'{spaces}("(?:[^"]|"")*+"|[^{sign}\n]*+)({sign}|\n|\Z)')
        rows: list[list[_Cell]] = [[]]
        for found in cell.finditer(self.text, first):
            rows[-1].append(_Cell(*found.span(1)))
            if not found[2]:
                break
            if found[2] == "\n":
                rows.append([])
        return rows

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row] if row < len(self.rows) else []
        return cells[column] if column < len(cells) else ""

    def offset(self, row: int, column: int) -> int:
        cells = self._cells[min(row, len(self._cells) - 1)]
        return cells[min(column, len(cells) - 1)].start

    def with_cells(self, values: Mapping[tuple[int, int], str]) -> "TableText":
        """By row and column. A row that is too short is made longer."""
        wanted = [list(cells) for cells in self.rows]
        widths: dict[int, int] = {}
        cuts = []
        for (row, column), typed in sorted(values.items()):
            value, cells = tidied(typed), self._cells[row]
            if value == self.cell(row, column):
                continue
            if column < len(cells):
                start, end = cells[column]
                cuts.append((start, end, self._typed(value, quoted=self.text[start:end].startswith('"'))))
            else:
                lead = self._joint * (column + 1 - widths.get(row, len(cells)))
                cuts.append((cells[-1].end, cells[-1].end, lead + self._typed(value)))
                widths[row] = column + 1
            wanted[row] += [""] * (column + 1 - len(wanted[row]))
            wanted[row][column] = value
        return self._checked(cuts, wanted)

    def with_copy(self, row: int, times: int = 1) -> "TableText":
        start, end = self._extent(row)
        wanted = [*self.rows[:row], *[self.rows[row]] * times, *self.rows[row:]]
        return self._checked([(end, end, f"\n{self.text[start:end]}" * times)], wanted)

    def without_row(self, row: int) -> "TableText":
        """A row below the header, so a line end comes before it."""
        start, end = self._extent(row)
        return self._checked([(start - 1, end, "")], [*self.rows[:row], *self.rows[row + 1 :]])

    def without_column(self, column: int, header: int) -> "TableText":
        """Whatever stands above the header's row stays."""
        cuts = []
        for cells in self._cells[header:]:
            if column + 1 < len(cells):
                cuts.append((cells[column].start, cells[column + 1].start, ""))
            elif column < len(cells):
                cuts.append((cells[column - 1].end if column else cells[0].start, cells[column].end, ""))
        below = [cells[:column] + cells[column + 1 :] for cells in self.rows[header:]]
        return self._checked(cuts, self.rows[:header] + below)

    @property
    def _joint(self) -> str:
        _, sign, spaced = self._dialect
        return sign + " " * spaced

    def _typed(self, value: str, *, quoted: bool = False) -> str:
        if quoted or re.search(f'[{re.escape(self._joint[0])}"\n]|^ ', value):
            return '"' + value.replace('"', '""') + '"'
        return value

    def _extent(self, row: int) -> tuple[int, int]:
        return self._cells[row - 1][-1].end + 1, self._cells[row][-1].end

    def _checked(self, cuts: Iterable[tuple[int, int, str]], wanted: Rows) -> "TableText":
        texts, reached = [], 0
        for start, end, typed in cuts:
            texts += [self.text[reached:start], typed]
            reached = end
        table = TableText("".join([*texts, self.text[reached:]]), self.name)
        if table.rows != wanted and _trimmed(table.rows) != _trimmed(wanted):
            raise unspliceable()
        return table


def _trimmed(rows: Rows) -> Rows:
    """Empty cells at the end of a row, and empty rows at the end of the table, say nothing."""
    trimmed = [list(cells) for cells in rows]
    for cells in trimmed:
        while cells and not cells[-1]:
            cells.pop()
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed
