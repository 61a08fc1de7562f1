"""What `cards` names, whether a list, a YAML file or a table, as lists of entries that are ready to read."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardgen.load import keys
from cardgen.load.columns import COUNT_WORDS, Column, aliases_of, check_mapping, plan_columns, renamings, row_nodes
from cardgen.load.files import GameFiles
from cardgen.load.generated import KEY, generated
from cardgen.load.ids import NAME_WORDS, naming_field
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.model.game import Named, loosely
from cardgen.model.project import Project
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, abridged
from cardgen.runtime.messages import joined, msg
from cardgen.tables.book import TABLES, Book
from cardgen.tables.grid import no_rows
from cardgen.tables.headings import check_headings
from cardgen.tables.sheet import HEADER_ROWS, Rows, filled, id_row, quoted
from cardgen.tables.table import Table, read_table
from cardgen.tables.totals import without_totals


class Listing(NamedTuple):
    """One list or sheet of cards. In one that `needs_ids`, a card with none is a slip."""

    items: list[Node]
    place: Place
    needs_ids: bool
    sheet: str = ""
    aliases: Mapping[str, str] = {}


class _Choice(NamedTuple):
    """How a table is to be read."""

    file: str
    sheets: Sequence[Named] = ()
    columns: Mapping[str, Named] = {}
    header_row: int | None = None


def read_listings(node: Node, reader: Reader, files: GameFiles) -> list[Listing]:
    try:
        choice = _table_choice(node, reader)
        if choice:
            return _from_table(choice, reader, files)
    except CardgenError as error:
        raise error.about("cards", node.place) from None
    return [_from_yaml(files.part("cards", node, TABLES), reader)]


def _table_choice(node: Node, reader: Reader) -> _Choice | None:
    if isinstance(node.value, str) and node.value.lower().endswith(TABLES):
        return _Choice(node.value)
    if not isinstance(node.value, dict) or not node.value.keys() & keys.TABLE.keys():
        return None
    entries = node.value
    values = reader.record(node, keys.TABLE, "cards")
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
    return _Choice(values["file"], sheets, columns, values["header_row"])


def _from_yaml(node: Node, reader: Reader) -> Listing:
    if not reader.meanings.generated_cards:
        return Listing(reader.items(node, msg("cards")), node.place, needs_ids=True)
    items: list[Node] = []
    for item in [node] if _generates(node) else reader.items(node, msg("cards")):
        if _generates(item):
            items += generated(item, reader, limits.CARDS.most - len(items))
        else:
            items.append(item)
    return Listing(items, node.place, needs_ids=False)


def _generates(node: Node) -> bool:
    return isinstance(node.value, dict) and KEY in node.value


def _from_table(choice: _Choice, reader: Reader, files: GameFiles) -> list[Listing]:
    book = files.book(choice.file, reader.languages)
    titles = _titles(book, choice.sheets)
    files.use_sheets(choice.file, titles)
    tables = [read_table(book.sheet(title), reader.report, choice.header_row) for title in titles]
    check_mapping(tables, choice.columns)
    listings = []
    for title, table in zip(titles, tables, strict=True):
        # Such a table has always opened, so it keeps exactly its old meaning.
        is_old = reader.meanings.exact_headers and "id" in table.columns and not choice.columns
        columns = plan_columns(table, choice.columns, reader.languages, count_words=reader.meanings.count_headings)
        headers = {column.field: column.header for column in columns}
        _check_sides(table, headers, files)
        table = without_totals(table, headers.get("count"), reader.report, lenient=is_old)
        check_headings(table, reader.report)
        _note_columns(table, columns, files)
        aliases = {} if is_old else aliases_of(columns)
        listings.append(Listing(row_nodes(table, columns), table.place, "id" in headers, title, aliases))
    if len(listings) > 1:
        _share_fields(listings)
    return listings


def _titles(book: Book, wanted: Sequence[Named]) -> list[str]:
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
        titles = _likeliest(book)
    if not titles:
        raise no_rows(Place(book.name, 1))
    if len(titles) > 1 and not wanted:
        message = msg(
            "more than one sheet could hold the cards: {sheets}", sheets=abridged(list(map(quoted, titles)), 5)
        )
        example = f"cards: {{file: {book.name}, sheet: {titles[0]}}}"
        hint = msg("choose one, as in `{example}`, or write `sheets: all`", example=example)
        raise Fault("table", message, hint, Place(book.name))
    return list(dict.fromkeys(titles))


def _likeliest(book: Book) -> list[str]:
    likeness = {title: _likeness(book.sheet(title).rows[:HEADER_ROWS]) for title in book.in_use}
    best = max(likeness.values(), default=0)
    return [title for title in likeness if likeness[title] == best]


def _likeness(rows: Rows) -> int:
    """How like a list of cards a sheet is, beside one of notes."""
    if id_row(rows) is not None:
        return 3
    wide = [cells for cells in rows if len(filled(cells)) > 1]
    words = {loosely(cell) for cells in rows[:1] + wide[:3] for cell in cells}
    if words & {"count", *COUNT_WORDS, *NAME_WORDS}:
        return 2
    return 1 if wide else 0


def _check_sides(table: Table, headers: Mapping[str, str], files: GameFiles) -> None:
    """In a table of flash cards, `front` and `back` hold what to print. That is one mistake, not one in each cell."""
    sides = [headers[side] for side in ("front", "back") if side in headers]
    for header in sides:
        names = {row.cells[header].strip() for row in table.rows} - {""}
        if (len(names) > 1 or (names and len(sides) > 1)) and not any(map(files.has_template, names)):
            message = msg("the columns `front` and `back` name templates, but here they hold the cards' own words")
            hint = msg(
                "a kit prints such a table as it is: `cardgen build {file} --kit flash`; or rename the columns",
                file=_as_argument(files.project, table.place.file),
            )
            raise Fault("missing-template", message, hint, table.at(table.place.line, header))


def _as_argument(project: Project, name: str) -> str:
    """A file as a command needs it, wherever that is run."""
    path = str(project.folder / name) if project.folder else name
    return path if re.fullmatch(r"[\w./\\:-]+", path) else f'"{path}"'


def _note_columns(table: Table, columns: Sequence[Column], files: GameFiles) -> None:
    headers = {column.field: column.header for column in reversed(columns)}
    said = renamings(columns)
    if "id" not in headers:
        said.insert(0, msg("row {row} is the header", row=table.place.line))
        field = naming_field(column.field for column in columns)
        if field:
            said.append(msg("ids come from column {header}", header=quoted(headers[field])))
    if not said:
        return
    source = table.place.file
    if table.place.sheet:
        source = msg("{file}, sheet {sheet}", file=source, sheet=quoted(table.place.sheet))
    files.note(msg("{table}: {how}", table=source, how=joined(said, msg("; "))))


def _share_fields(listings: Sequence[Listing]) -> None:
    """One template draws them all, so a column that a sheet lacks is empty there. `sheet` tells them apart."""
    fields: dict[str, None] = {}
    for listing in listings:
        for item in listing.items[:1]:
            assert isinstance(item.value, dict)
            fields |= dict.fromkeys(field for field in item.value if field not in keys.CARD)
    limits.TABLE_CELLS.check(len(fields) * sum(len(listing.items) for listing in listings), listings[0].place)
    for listing in listings:
        for item in listing.items:
            assert isinstance(item.value, dict)
            item.value.setdefault("sheet", Node(listing.sheet, item.place, quoted=True))
            for field in fields:
                item.value.setdefault(field, Node("", item.place))
