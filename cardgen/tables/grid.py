"""A list's sheet as a plain grid of located cells. No row is taken for a header."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Diagnostic, Fault, Place, abridged
from cardgen.runtime.messages import Message, msg
from cardgen.runtime.options import Option
from cardgen.tables.book import Book
from cardgen.tables.decode import tidied
from cardgen.tables.sheet import CellPicture, Sheet, Unclear, column_number, filled, letter, no_rows, quoted
from cardgen.tables.typed import divided, read_list


class TableCell(NamedTuple):
    """Whoever prints a cell reports its `trouble`: it would not print as the spreadsheet shows it."""

    text: str
    place: Place
    trouble: Diagnostic | None = None
    picture: CellPicture | None = None

    @property
    def is_filled(self) -> bool:
        return bool(self.text.strip() or self.picture)


class CellGrid(NamedTuple):
    """Every row is as wide as the others, and no row or column is empty. `notes` says how the file was read."""

    rows: list[list[TableCell]]
    sheet: Sheet
    title: str = ""
    notes: tuple[Message, ...] = ()

    @property
    def letters(self) -> list[str]:
        return [cell.place.column for cell in self.rows[0]]


def read_grid(
    book: Book,
    title: str | None = None,
    separator: str | None = None,
    *,
    prose: bool = False,
    edits: Mapping[str, str] | None = None,
) -> CellGrid:
    """A line of `prose` is divided only where a `separator` is stated. `edits` are by a cell's name, such as B3."""
    title = _only_sheet(book) if title is None else book.title_for(title)
    if book.is_workbook:
        sheet = book.sheet(title)
    else:
        sheet = read_list(book.text, book.name, separator, pasted=not book.encoding, prose=prose)
    if separator or not prose:
        sheet = divided(sheet, separator)
    sheet, edited = _edited(sheet, edits or {})
    return CellGrid(_located(sheet, edited), sheet, title, book.notes([title]))


def _only_sheet(book: Book) -> str:
    # Once a sheet is named, the others are not parsed, and so cannot fail.
    first, *others = titles = book.candidates()
    if others:
        message = msg("more than one sheet could hold the cards: {sheets}")
        hint = msg("choose one, as with {option}", option=Option("sheet", first))
        raise Fault("sheet", message.given(sheets=abridged(list(map(quoted, titles)), 20)), hint, Place(book.name))
    return first


def _edited(sheet: Sheet, edits: Mapping[str, str]) -> tuple[Sheet, set[int]]:
    """With the rows that were typed in, which stay in the grid even when empty."""
    rows, edited = list(sheet.rows), set()
    for name, text in edits.items():
        if found := re.fullmatch("([A-Z]{1,2})([1-9][0-9]{0,4})", name):
            row, column = int(found[2]) - 1, column_number(found[1])
            rows += [[]] * (row + 1 - len(rows))
            rows[row] = rows[row] + [""] * (column + 1 - len(rows[row]))
            rows[row][column] = tidied(text)
            edited.add(row)
    return sheet._replace(rows=rows), edited


def _located(sheet: Sheet, edited: Collection[int]) -> list[list[TableCell]]:
    rows = [row for row, cells in enumerate(sheet.rows) if row in edited or any(map(str.strip, cells))]
    columns = {column for row in rows for column in filled(sheet.rows[row])}
    if sheet.pictures and rows:
        # Those above and below the list are decoration.
        inside = [(row, column) for row, column in sheet.pictures if rows[0] <= row <= rows[-1]]
        rows = sorted({*rows, *(row for row, column in sheet.pictures if column in columns and row > rows[0])})
        columns.update(column for _, column in inside)
    if not columns:
        raise no_rows(sheet.at(0))
    limits.LIST_COLUMNS.check(len(columns), sheet.at(rows[0], max(columns)))
    limits.TABLE_CELLS.check(len(rows) * len(columns), sheet.place)
    # A title and a header may come on top of the most cards.
    limits.LIST_ROWS.check(sum(row not in sheet.hidden_rows for row in rows) - 10, sheet.at(rows[-1]))
    letters = {column: letter(column) for column in sorted(columns)}
    return [[_cell(sheet, row, column, name) for column, name in letters.items()] for row in rows]


def _cell(sheet: Sheet, row: int, column: int, name: str) -> TableCell:
    place = Place(sheet.place.file, row + 1, name, None, sheet.place.sheet)
    cells = sheet.rows[row] if row < len(sheet.rows) else []
    text = cells[column] if column < len(cells) else ""
    if isinstance(text, Unclear):
        return TableCell(str(text), place, text.at(place))
    return TableCell(text, place, None, sheet.pictures.get((row, column)))
