"""A table that game.yaml names, for cards or to look things up in: its file, its sheets and its columns."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardgen.load import keys
from cardgen.load.columns import Column, check_mapping, plan_columns
from cardgen.load.files import GameFiles
from cardgen.load.nodes import Node
from cardgen.load.record import Keys, Reader
from cardgen.load.rich_cells import as_shown
from cardgen.model.game import Named
from cardgen.model.values import Styled, TwoNumbers
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, abridged
from cardgen.runtime.messages import joined, msg
from cardgen.tables.book import TABLES, Book
from cardgen.tables.decode import UnknownEncoding
from cardgen.tables.runs import Rich
from cardgen.tables.sheet import Sheet, Unclear, column_number, id_row, no_rows, quoted
from cardgen.tables.table import Table, read_table

_THOUSANDS = re.compile(r"\s*[-+]?[1-9]\d{0,2}[.,]\d{3}\s*")
_DECIMAL = re.compile(r"\s*[-+]?\d*\.\d+\s*")


class TableChoice(NamedTuple):
    """How a table is to be read. `key` is the header that its rows are looked up by."""

    file: str
    sheets: Sequence[Named] = ()
    columns: Mapping[str, Named] = {}
    header_row: int | None = None
    encoding: str | None = None
    key: str | None = None


def table_choice(node: Node, reader: Reader, declared: Keys) -> TableChoice | None:
    """None where the value names no table."""
    if isinstance(node.value, str) and node.value.lower().endswith(TABLES):
        return TableChoice(node.value)
    if not isinstance(node.value, dict) or not node.value.keys() & declared.keys():
        return None
    entries = node.value
    values = reader.record(node, declared, msg("a table"))
    if values is None:
        raise CardgenError(())
    if not values["file"].lower().endswith(TABLES):
        hint = msg("name a table: {endings}", endings=joined(TABLES))
        raise Fault("value", msg("cannot read '{name}'", name=values["file"]), hint, entries["file"].place)
    sheets = []
    for key in "sheet", "sheets":
        sheets += [Named(title, entries[key].place) for title in values[key]]
    columns = {}
    for field, header in reader.mapping(entries.get("columns"), "columns").items():
        name = reader.read(field, keys.COLUMN, header)
        if name:
            columns[field] = Named(name, header.place)
    return TableChoice(values["file"], sheets, columns, values["header_row"], values["encoding"], values.get("key"))


def read_tables(choice: TableChoice, reader: Reader, files: GameFiles) -> list[tuple[str, Table, list[Column]]]:
    """Each sheet's title, its table, and the field that each column gives."""
    book = _open(choice, reader, files)
    titles = _titles(book, choice.sheets, by_ids=reader.meanings.exact_headers)
    files.use_sheets(choice.file, titles)
    tables = [read_table(book.sheet(title), reader.report, choice.header_row) for title in titles]
    check_mapping(tables, choice.columns)
    read = []
    for title, table in zip(titles, tables, strict=True):
        _settle_cells(table, book.sheet(title), files)
        columns = plan_columns(table, choice.columns, reader.languages, count_words=reader.meanings.count_headings)
        read.append((title, table, columns))
    return read


def _open(choice: TableChoice, reader: Reader, files: GameFiles) -> Book:
    try:
        return files.book(choice.file, list(reader.languages), choice.encoding)
    except UnknownEncoding as fault:
        raise fault.with_answer(lambda codec: f"`{{file: {choice.file}, encoding: {codec}}}`") from None


def _titles(book: Book, wanted: Sequence[Named], *, by_ids: bool) -> list[str]:
    """With `by_ids`, only a sheet that has an `id` column can be the deck, if any has."""
    titles = []
    for name, place in wanted:
        if name == "all" and name not in book.visible:
            titles += book.in_use
            continue
        try:
            titles.append(book.title_for(name))
        except CardgenError as error:
            raise error.about("cards", place) from None
    if not wanted:
        titles = book.candidates()
        if by_ids and len(titles) > 1:
            titles = [title for title in titles if id_row(book.sheet(title).rows) is not None] or titles
    if not titles:
        raise no_rows(Place(book.name, 1))
    if len(titles) > 1 and not wanted:
        message = msg("more than one sheet could hold the cards: {sheets}")
        example = f"{{file: {book.name}, sheet: {titles[0]}}}"
        hint = msg("choose one, as in `{example}`, or write `sheets: all`", example=example)
        raise Fault("sheet", message.given(sheets=abridged(list(map(quoted, titles)), 20)), hint, Place(book.name))
    return list(dict.fromkeys(titles))


def _settle_cells(table: Table, sheet: Sheet, files: GameFiles) -> None:
    """Makes each cell the value that a template gets: with its looks, its picture, or its doubt."""
    for header, letter in table.columns.items():
        cells = [row.cells[header] for row in table.rows]
        # A file has semicolons where the comma is the decimal point and a dot marks thousands, or by choice.
        may_group = sheet.separator == ";" and all(map(_THOUSANDS.fullmatch, filter(_DECIMAL.fullmatch, cells)))
        has_pictures = bool(sheet.pictures) and not any(map(str.strip, cells))
        for row, cell in zip(table.rows, cells, strict=True):
            if isinstance(cell, Rich):
                row.cells[header] = Styled(cell, as_shown(cell))
            elif may_group and _THOUSANDS.fullmatch(cell):
                row.cells[header] = TwoNumbers(cell, table.at(row.line, header))
            elif has_pictures and (picture := sheet.pictures.get((row.line - 1, column_number(letter)))):
                try:
                    row.cells[header] = files.add_picture(table.place.file, picture)
                except CardgenError as error:
                    row.cells[header] = Unclear("#", error.diagnostics[0].message, error.diagnostics[0].hint)
