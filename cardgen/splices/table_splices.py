"""Changes cells, rows and columns of a CSV or TSV text. Rows and columns count from 0, as in a `Sheet`."""

import re
from collections.abc import Mapping
from functools import cached_property

from cardgen.splices.parts import unspliceable
from cardgen.tables.decode import tidied
from cardgen.tables.delimited import dialect_of, read_delimited
from cardgen.tables.sheet import Rows

# A cell as it is typed, with any spaces and quotes, and what it says.
_Row = list[tuple[str, str]]


class TableText:
    """Each edit gives a new text, which has been read back."""

    def __init__(self, text: str, name: str) -> None:
        self.text = text
        self.name = name
        self.rows = read_delimited(text, name).rows

    @cached_property
    def _dialect(self) -> tuple[int, str, bool]:
        return dialect_of(self.text, self.name)

    @cached_property
    def _typed(self) -> list[_Row]:
        first, sign, spaced = self._dialect
        sign, spaces = re.escape(sign), " *+" if spaced else ""
        rows: list[_Row] = [[]]
        for typed, ending in re.findall(rf'({spaces}"(?:[^"]|"")*+"|[^{sign}\n]*+)({sign}|\n|\Z)', self.text[first:]):
            rows[-1].append((typed, self.cell(len(rows) - 1, len(rows[-1]))))
            if not ending:
                break
            if ending == "\n":
                rows.append([])
        return rows

    def cell(self, row: int, column: int) -> str:
        cells = self.rows[row] if row < len(self.rows) else []
        return cells[column] if column < len(cells) else ""

    def line_of(self, row: int, column: int) -> int:
        """In the text, where a row may take several lines. It counts from 1."""
        return self._text_of([*self._typed[:row], *(cells[:column] for cells in self._typed[row:][:1])]).count("\n") + 1

    def with_cells(self, values: Mapping[tuple[int, int], str]) -> "TableText":
        """By row and column. A row that is too short is made longer."""
        _, sign, spaced = self._dialect
        rows = [list(cells) for cells in self._typed]
        for (row, column), text in values.items():
            typed = value = tidied(text)
            if value == self.cell(row, column):
                continue
            rows[row] += [(" " * spaced, "")] * (column + 1 - len(rows[row]))
            old = rows[row][column][0]
            bare = old.lstrip(" ") if spaced else old
            if bare.startswith('"') or re.search(f'[{re.escape(sign)}"\n]|^ ', value):
                typed = '"' + value.replace('"', '""') + '"'
            rows[row][column] = old.removesuffix(bare) + typed, value
        return self._checked(rows)

    def with_copy(self, row: int, times: int = 1) -> "TableText":
        return self._checked([*self._typed[:row], *[self._typed[row]] * times, *self._typed[row:]])

    def without_row(self, row: int) -> "TableText":
        return self._checked([*self._typed[:row], *self._typed[row + 1 :]])

    def without_column(self, column: int, header: int) -> "TableText":
        """Whatever stands above the header's row stays."""
        below = [cells[:column] + cells[column + 1 :] for cells in self._typed[header:]]
        return self._checked(self._typed[:header] + below)

    def _text_of(self, rows: list[_Row]) -> str:
        first, sign, _ = self._dialect
        return self.text[:first] + "\n".join(sign.join([typed for typed, _ in cells]) for cells in rows)

    def _checked(self, rows: list[_Row]) -> "TableText":
        table = TableText(self._text_of(rows), self.name)
        if _filled(table.rows) != _filled([[value for _, value in cells] for cells in rows]):
            raise unspliceable()
        return table


def _filled(rows: Rows) -> list[tuple[int, int, str]]:
    return [(row, column, cell) for row, cells in enumerate(rows) for column, cell in enumerate(cells) if cell]
