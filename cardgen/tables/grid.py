"""Any table, or pasted text, as a plain grid of located cells. No row is taken for a header."""

import re
from typing import NamedTuple

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Diagnostic, Fault, Place
from cardgen.runtime.messages import Message, msg
from cardgen.tables.book import Book
from cardgen.tables.decode import tidied
from cardgen.tables.delimited import read_pasted
from cardgen.tables.sheet import Sheet, Unclear, filled, heading

_COVER = "cover|about|read ?me|instructions|contents|表紙|説明|はじめに|使い方|目次"
_COVER_LINES = 3


class TableCell(NamedTuple):
    """Whoever prints a cell reports its `trouble`: it would not print as the spreadsheet shows it."""

    text: str
    place: Place
    trouble: Diagnostic | None = None


class CellGrid(NamedTuple):
    """Every row is as wide as the others, and no row or column is empty. `notes` says how the file was read.

    `sheets` has the titles of those that could have been read, and `sheet` is the one that was.
    """

    rows: list[list[TableCell]]
    notes: tuple[Message, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str = ""


def read_grid(source: bytes | str, name: str, sheet: str | None = None, language: str = "en") -> CellGrid:
    """Bytes are a file, and a string was pasted. With no `sheet`, a workbook gives its first that is no cover."""
    if isinstance(source, str):
        limits.TEXT_FILE.check(len(source), Place(name))
        return CellGrid(_located(read_pasted(tidied(source).lstrip("\ufeff"), name)))
    book = Book(source, name, language)
    titles = book.in_use if sheet is None else [book.title_for(sheet)]
    if not titles:
        raise no_rows(Place(name, 1))
    # Once a sheet is named, the others are not parsed, and so cannot fail.
    offered = titles if sheet is None else book.visible
    title = titles[0]
    if len(titles) > 1:
        title = next((other for other in titles if not _is_cover(book, other)), title)
    return CellGrid(_located(book.sheet(title)), book.notes([title]), tuple(offered), title)


def _is_cover(book: Book, title: str) -> bool:
    """By its title, or because it has only a few lines, each of one cell."""
    widths = [len(filled(cells)) for cells in book.sheet(title).rows if filled(cells)]
    return bool(re.fullmatch(_COVER, heading(title))) or (len(widths) <= _COVER_LINES and set(widths) == {1})


def no_rows(place: Place) -> Fault:
    return Fault("table", msg("the table is empty"), msg("type one row for each card"), place)


def _located(sheet: Sheet) -> list[list[TableCell]]:
    rows = {row: cells for row, cells in enumerate(sheet.rows) if filled(cells)}
    if not rows:
        raise no_rows(sheet.at(0))
    columns: set[int] = set()
    for cells in rows.values():
        columns.update(filled(cells))
    limits.TABLE_CELLS.check(len(rows) * len(columns), sheet.place)
    located = []
    for row in rows:
        located.append([_cell(sheet, row, column) for column in sorted(columns)])
    return located


def _cell(sheet: Sheet, row: int, column: int) -> TableCell:
    place = sheet.at(row, column)
    if column >= len(sheet.rows[row]):
        return TableCell("", place)
    text = sheet.rows[row][column]
    if isinstance(text, Unclear):
        return TableCell(str(text), place, text.at(place))
    return TableCell(text, place)
