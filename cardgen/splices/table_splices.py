"""Changes cells, rows and columns of a CSV or TSV text. Rows and columns count from 0, as in a `Sheet`."""

import re
from collections.abc import Mapping
from functools import cached_property

from cardgen.splices.parts import unspliceable
from cardgen.tables.decode import tidied
from cardgen.tables.delimited import dialect_of, read_delimited
from cardgen.tables.sheet import Rows


class TableText:
    """Each edit gives a new text, which has been read back."""

    def __init__(self, text: str, name: str) -> None:
        self.text = text
        self.name = name
        self.rows = read_delimited(text, name).rows

    @cached_property
    def _dialect(self) -> tuple[int, str, bool]:
        return dialect_of(self.text, self.name)

    def _pieces(self, text: str, *, of_rows: bool) -> list[str]:
        """As they are typed, with any spaces and quotes: the rows of a text, or the cells of a row."""
        _, sign, spaced = self._dialect
        sign, spaces = re.escape(sign), " *+" if spaced else ""
        cell = rf'(?:{spaces}"(?:[^"]|"")*+"(?![^{sign}\n])|[^{sign}\n]*+)'
        return re.findall(rf"({cell}(?:{sign}{cell})*+)\n" if of_rows else rf"({cell})[{sign}\n]", text + "\n")

    @cached_property
    def _typed(self) -> list[str]:
        return self._pieces(self.text[self._dialect[0] :], of_rows=True)

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row] if row < len(self.rows) else []
        return cells[column] if column < len(cells) else ""

    def line_of(self, row: int, column: int) -> int:
        """In the text, where a row may take several lines. It counts from 1."""
        cells = self._pieces("".join(self._typed[row : row + 1]), of_rows=False)[:column]
        return self._text_of([*self._typed[:row], "".join(cells)]).count("\n") + 1

    def with_cells(self, values: Mapping[tuple[int, int], str]) -> "TableText":
        """By row and column. A row that is too short is made longer."""
        _, sign, spaced = self._dialect
        typed, wanted = list(self._typed), [list(cells) for cells in self.rows]
        for (row, column), text in values.items():
            if (value := tidied(text)) == self.cell(row, column):
                continue
            wanted[row] += [""] * (column + 1 - len(wanted[row]))
            wanted[row][column] = value
            cells = self._pieces(typed[row], of_rows=False)
            cells += [" " * spaced] * (column + 1 - len(cells))
            old = cells[column].lstrip(" ") if spaced else cells[column]
            if old.startswith('"') or re.search(f'[{re.escape(sign)}"\n]|^ ', value):
                value = '"' + value.replace('"', '""') + '"'
            cells[column] = cells[column].removesuffix(old) + value
            typed[row] = sign.join(cells)
        return self._checked(typed, wanted)

    def with_copy(self, row: int, times: int = 1) -> "TableText":
        typed = self._typed[:row] + [self._typed[row]] * times + self._typed[row:]
        return self._checked(typed, self.rows[:row] + [self.rows[row]] * times + self.rows[row:])

    def without_row(self, row: int) -> "TableText":
        return self._checked(self._typed[:row] + self._typed[row + 1 :], self.rows[:row] + self.rows[row + 1 :])

    def without_column(self, column: int, header: int) -> "TableText":
        """Whatever stands above the header's row stays."""
        typed = [self._pieces(row, of_rows=False) for row in self._typed[header:]]
        wanted = [list(cells) for cells in self.rows[header:]]
        for cells in *typed, *wanted:
            del cells[column : column + 1]
        _, sign, spaced = self._dialect
        below = [sign.join(cells).lstrip(" " * spaced) for cells in typed]
        return self._checked(self._typed[:header] + below, self.rows[:header] + wanted)

    def _text_of(self, typed: list[str]) -> str:
        return self.text[: self._dialect[0]] + "\n".join(typed)

    def _checked(self, typed: list[str], wanted: Rows) -> "TableText":
        table = TableText(self._text_of(typed), self.name)
        if table.rows != wanted and _filled(table.rows) != _filled(wanted):
            raise unspliceable()
        return table


def _filled(rows: Rows) -> list[tuple[int, int, str]]:
    """Empty cells at the end of a row, and empty rows at the end of the table, say nothing."""
    return [(row, column, cell) for row, cells in enumerate(rows) for column, cell in enumerate(cells) if cell]
