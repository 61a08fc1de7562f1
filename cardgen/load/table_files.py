"""A table that game.yaml names, for cards or to look things up in, as entries like those of a YAML list."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardgen.load import keys
from cardgen.load.files import GameFiles
from cardgen.load.ids import naming_field
from cardgen.load.nodes import CardEntry, Node
from cardgen.load.record import Keys, Reader
from cardgen.model.game import Card, Named, loosely
from cardgen.model.values import Styled, TwoNumbers
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, Report, did_you_mean
from cardgen.runtime.messages import joined, msg
from cardgen.tables.book import TABLES, Book
from cardgen.tables.sheet import Sheet, Unclear, column_number, heading, id_row, no_rows, quoted
from cardgen.tables.table import IS_A_TOTAL, Table, doubtful_totals, group_headings, read_table, total_rows
from cardgen.tables.vocabulary import COUNT_WORDS, NAME_WORDS

_THOUSANDS = r"\s*[-+]?[1-9]\d{0,2}[.,]\d{3}\s*"
_DECIMAL = r"\s*[-+]?\d*\.\d+\s*"
_NAME_A_TABLE = msg("name a table: {endings}", endings=joined(TABLES))


class Listing(NamedTuple):
    """One list or sheet of cards. In one that `needs_ids`, a card with none is a slip."""

    entries: list[CardEntry]
    place: Place
    needs_ids: bool
    sheet: str = ""
    aliases: Mapping[str, str] = {}
    # Whether its `id` column is only a field.
    prints_ids: bool = False


class _Column(NamedTuple):
    """Where a column's cells go. Columns such as `name.ja` and `name.en` are one field in two languages."""

    header: str
    field: str
    language: str = ""


class _RowPlaces(Mapping[str, Place]):
    """Where each of a row's fields was typed. Few are ever asked for, so none is made until it is."""

    def __init__(self, row: Place, fields: Collection[str], letters: Mapping[str, str]) -> None:
        self._row, self._fields, self._letters = row, fields, letters

    def __getitem__(self, field: str) -> Place:
        if field not in self._fields:
            raise KeyError(field)
        return Place(self._row.file, self._row.line, self._letters.get(field, ""), None, self._row.sheet)

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __repr__(self) -> str:
        return repr(dict(self))


def names_table(node: Node, declared: Keys) -> bool:
    if isinstance(node.value, dict):
        return not node.value.keys().isdisjoint(declared)
    return isinstance(node.value, str) and node.value.lower().endswith(TABLES)


def read_listings(node: Node, reader: Reader, files: GameFiles) -> list[Listing]:
    """One for each sheet."""
    choice = _choice(node, keys.TABLE, reader)
    listings = []
    for title, table, columns in _read_tables(choice, reader, files):
        headers = {column.field: column.header for column in columns}
        _check_sides(table, headers, files)
        _drop_totals(table, headers.get("count"), reader.report)
        # A column called ID that is blank or repeats is only a field, such as a number that the card shows.
        typed = {cell.strip() for cell in table.cells(headers["id"]).values()} if "id" in headers else {""}
        has_ids = len(typed) == len(table.rows) and "" not in typed
        _note_columns(table, columns, files, has_ids=has_ids)
        # Such a table has always opened, so it keeps exactly its old meaning.
        is_old = reader.meanings.exact_headers and "id" in table.columns and not choice["columns"]
        aliases = {} if is_old else _aliases(columns)
        prints_ids = "id" in headers and not has_ids
        listings.append(Listing(_entries(table, columns), table.place, has_ids, title, aliases, prints_ids))
    if len(listings) > 1:
        _share_fields(listings)
    return listings


def read_lookup(node: Node, reader: Reader, files: GameFiles) -> dict[str, Card]:
    """One of `tables`, by its key. Each row has a card's shape, so that a template reads its fields in the same way."""
    if not names_table(node, keys.LOOKUP):
        raise Fault("value", msg("this names no table"), _NAME_A_TABLE)
    choice = _choice(node, keys.LOOKUP, reader)
    rows: dict[str, Card] = {}
    for _, table, columns in _read_tables(choice, reader, files):
        wanted = choice["key"] or columns[0].header
        header = _header_called(table, wanted) or {column.field: column.header for column in columns}.get(wanted)
        if header is None:
            hint = did_you_mean(wanted, table.columns)
            raise Fault("table", msg("the table has no column '{header}'", header=wanted), hint)
        aliases = _aliases(columns)
        for (line, cell), row in zip(table.cells(header).items(), _entries(table, columns), strict=True):
            key, place = cell.strip(), table.at(line, header)
            if isinstance(cell, Unclear):
                raise CardgenError([cell.at(place)])
            if key in rows:
                message = msg("the key '{key}' is also in row {row}", key=key[:40], row=rows[key].place.line)
                reader.report.error("duplicate-key", message, msg("rename one of them"), place)
            elif key:
                front, fields = Named("", place), reader.fields(row)
                rows[key] = Card(key, 0, (), front, None, False, fields, row.place, row.places, aliases=aliases)
    return rows


def _choice(node: Node, declared: Keys, reader: Reader) -> dict[str, Any]:
    """The values of its keys, with each of `sheets` and `columns` as a `Named`."""
    entries = node.value if isinstance(node.value, dict) else {"file": node._replace(quoted=True)}
    choice = reader.record(Node(entries, node.place), declared, msg("a table"))
    if choice is None:
        raise CardgenError(())
    if not choice["file"].lower().endswith(TABLES):
        raise Fault("value", msg("cannot read '{name}'", name=choice["file"]), _NAME_A_TABLE, entries["file"].place)
    choice["sheets"] = [Named(title, entries[key].place) for key in ("sheet", "sheets") for title in choice[key]]
    choice["columns"] = {
        field: Named(name, header.place)
        for field, header in reader.mapping(choice["columns"], "columns").items()
        if (name := reader.read(field, keys.COLUMN, header))
    }
    return choice


def _read_tables(choice: Mapping[str, Any], reader: Reader, files: GameFiles) -> list[tuple[str, Table, list[_Column]]]:
    """Each sheet's title, its table, and the field that each column gives."""
    book = files.book(choice["file"], list(reader.languages), choice["encoding"])
    titles = _titles(book, choice["sheets"], by_ids=reader.meanings.exact_headers)
    files.sheets_used.setdefault(book.name, []).extend(titles)
    tables = {title: read_table(book.sheet(title), reader.report, choice["header_row"]) for title in titles}
    headers = [header for table in tables.values() for header in table.columns]
    for field, (name, place) in choice["columns"].items():
        # Of several sheets, some may lack a column.
        if not any(_header_called(table, name) for table in tables.values()):
            hint = did_you_mean(name, headers)
            if heading(field) in headers:
                hint = msg("the field comes first: write `{field}: {header}`", field=name, header=field)
            raise Fault("table", msg("the table has no column '{header}'", header=name), hint, place)
    for title, table in tables.items():
        if book.is_workbook:
            _take_looks_and_pictures(table, book.sheet(title), files)
        elif book.sheet(title).separator == ";":
            _doubt_thousands(table)
    return [(title, table, _columns(table, choice["columns"], reader)) for title, table in tables.items()]


def _titles(book: Book, wanted: Sequence[Named], *, by_ids: bool) -> list[str]:
    """With `by_ids`, only a sheet that has an `id` column can be the deck, if any has."""
    titles = [] if wanted else book.candidates()
    if by_ids and len(titles) > 1:
        titles = [title for title in titles if id_row(book.sheet(title).rows) is not None] or titles
    if len(titles) > 1:
        example = f"{{file: {book.name}, sheet: {titles[0]}}}"
        raise book.which_of(titles, msg("choose one, as in `{example}`, or write `sheets: all`", example=example))
    for name, place in wanted:
        try:
            titles += book.in_use if name == "all" and name not in book.visible else [book.title_for(name)]
        except CardgenError as error:
            raise error.about("cards", place) from None
    if not titles:
        raise no_rows(Place(book.name, 1))
    return list(dict.fromkeys(titles))


def _take_looks_and_pictures(table: Table, sheet: Sheet, files: GameFiles) -> None:
    from cardgen.tables.runs import Rich

    for index, (header, letter) in enumerate(table.columns.items()):
        cells = table.cells(header)
        has_pictures = sheet.pictures and not any(map(str.strip, cells.values()))
        for line, cell in cells.items():
            if isinstance(cell, Rich):
                table.rows[line][index] = Styled(cell, cell.marked())
            elif has_pictures and (picture := sheet.pictures.get((line - 1, column_number(letter)))):
                try:
                    table.rows[line][index] = files.add_picture(table.place.file, picture)
                except CardgenError as error:
                    table.rows[line][index] = Unclear("#", error.diagnostics[0].message, error.diagnostics[0].hint)


def _doubt_thousands(table: Table) -> None:
    """A file has semicolons where the comma is the decimal point and a dot marks thousands, or by choice."""
    for index, header in enumerate(table.columns):
        cells = table.cells(header)
        if all(re.fullmatch(_THOUSANDS, cell) for cell in cells.values() if re.fullmatch(_DECIMAL, cell)):
            for line, cell in cells.items():
                if re.fullmatch(_THOUSANDS, cell):
                    table.rows[line][index] = TwoNumbers(cell, table.at(line, header))


def _columns(table: Table, mapping: Mapping[str, Named], reader: Reader) -> list[_Column]:
    """`mapping` gives a field's column, as game.yaml names it. Any other column is the field that its header names."""

    def clash(one: str, other: str, field: str, hint: str) -> Fault:
        both = joined([quoted(one), quoted(other)], msg(" and "))
        message = msg("the columns {columns} both give the field '{field}'", columns=both, field=field)
        return Fault("table", message, hint, table.at(table.place.line, one))

    mapped = {heading(field): header for field, (name, _) in mapping.items() if (header := _header_called(table, name))}
    sources = {header: header for header in table.columns if header not in mapped.values()}
    for field, header in mapped.items():
        if field in sources:
            hint = msg("under `columns`, give the column '{header}' another field", header=field)
            raise clash(field, header, field, hint)
    counts = [header for header in sources if reader.meanings.count_headings and loosely(header) in COUNT_WORDS]
    sources |= mapped
    if counts and "count" not in sources:
        if len(counts) > 1:
            raise clash(counts[0], counts[1], "count", msg("say which is the count, as in `columns: {count: NAME}`"))
        sources["count"] = sources.pop(counts[0])
    codes = {code.lower(): code for code in ("ja", "en", *reader.languages)}
    columns = []
    for name, header in sources.items():
        field, _, code = name.rpartition(".")
        if not field or code not in codes:
            columns.append(_Column(header, name))
        elif field in sources:
            hint = msg("give each its language, as in {field}.ja and {field}.en", field=field)
            raise clash(sources[field], header, field, hint)
        else:
            columns.append(_Column(header, field, codes[code]))
    return sorted(columns, key=lambda column: column_number(table.columns[column.header]))


def _header_called(table: Table, typed: str) -> str | None:
    if heading(typed) in table.columns:
        return heading(typed)
    return next((header for header in table.columns if loosely(header) == loosely(typed)), None)


def _entries(table: Table, columns: Sequence[_Column]) -> list[CardEntry]:
    rows: dict[int, dict[str, str | Node]] = {line: {} for line in table.rows}
    letters: dict[str, str] = {}
    for header, field, language in columns:
        letters.setdefault(field, table.columns[header])
        # A key of a card that is left empty has its default.
        may_be_blank = field == "id" or field not in keys.CARD
        for line, cell in table.cells(header).items():
            if language:
                _add_translation(rows[line], field, language, Node(cell, table.at(line, header)))
            elif may_be_blank or cell.strip() or isinstance(cell, Unclear):
                rows[line][field] = cell
    places = [Place(table.place.file, line, "", None, table.place.sheet) for line in rows]
    return [CardEntry(rows[place.line], _RowPlaces(place, rows[place.line], letters), place) for place in places]


def _add_translation(row: dict[str, str | Node], field: str, language: str, cell: Node) -> None:
    """The field is empty, until it has words in some language."""
    so_far = row.setdefault(field, Node("", cell.place))
    if isinstance(so_far, Node) and (cell.value or isinstance(cell.value, Unclear)):
        others = so_far.value if isinstance(so_far.value, dict) else {}
        row[field] = Node(others | {language: cell}, so_far.place)


def _aliases(columns: Sequence[_Column]) -> dict[str, str]:
    """The field that each loosely spelt header or field leads to."""
    by_header = {loosely(column.header): column.field for column in columns if not column.language}
    aliases = by_header | {loosely(column.field): column.field for column in reversed(columns)}
    names = [aliases[word] for word in NAME_WORDS if word in aliases]
    # A template that finds no name may print the id, and one that was made is not fit to print.
    if names and "id" not in aliases:
        aliases["name"] = names[0]
    return aliases


def _drop_totals(table: Table, count: str | None, report: Report) -> None:
    headers, lines, rows = list(table.columns), list(table.rows), list(table.rows.values())
    column = headers.index(count) if count else None
    first = "id" if "id" in headers else headers[0]
    totals = total_rows(rows, column)
    for index in totals:
        hint = msg("delete the row; `total` in game.yaml checks the number of cards")
        report.error("table", IS_A_TOTAL, hint, table.at(lines[index], first))
        del table.rows[lines[index]]
    for index in doubtful_totals(rows, column) if column is not None and not totals else ():
        message = msg("this row's count is the sum of the others, so it may be a total and not a card")
        hint = msg("delete it if it is a total; else move it between other rows")
        report.warn("cell", message, hint, table.at(lines[index], first))
    for index in group_headings(rows):
        message = msg("'{text}' looks like a heading, and prints as a card", text=rows[index][0].strip()[:30])
        hint = msg("delete the row; if it is a card, give it a count")
        report.warn("cell", message, hint, table.at(lines[index], headers[0]))


def _check_sides(table: Table, headers: Mapping[str, str], files: GameFiles) -> None:
    """In a table of flash cards, `front` and `back` hold what to print. That is one mistake, not one in each cell."""
    sides = [headers[side] for side in ("front", "back") if side in headers]
    for header in sides:
        names = {cell.strip() for cell in table.cells(header).values()} - {""}
        if (len(names) > 1 or (names and len(sides) > 1)) and not any(map(files.has_template, names)):
            # As a command needs it, wherever that is run.
            path = str(files.project.folder / table.place.file) if files.project.folder else table.place.file
            message = msg("the columns `front` and `back` name templates, but here they hold the cards' own words")
            hint = msg(
                "a kit prints such a table as it is: `cardgen build {file} --kit flash`; or rename the columns",
                file=path if re.fullmatch(r"[\w./\\:-]+", path) else f'"{path}"',
            )
            raise Fault("missing-template", message, hint, table.at(table.place.line, header))


def _note_columns(table: Table, columns: Sequence[_Column], files: GameFiles, *, has_ids: bool) -> None:
    said = [] if has_ids else [msg("row {row} is the header", row=table.place.line)]
    for header, field, language in columns:
        if (name := f"{field}.{language.lower()}" if language else field) != header:
            said.append(msg("column {header} is `{field}`", header=quoted(header), field=name))
    if not has_ids and (naming := naming_field(column.field for column in columns)):
        header = next(column.header for column in columns if column.field == naming)
        said.append(msg("ids come from column {header}", header=quoted(header)))
    if said:
        file, sheet = table.place.file, table.place.sheet
        source = msg("{file}, sheet {sheet}", file=file, sheet=quoted(sheet)) if sheet else file
        files.notes.append(msg("{table}: {how}", table=source, how=joined(said, msg("; "))))


def _share_fields(listings: Sequence[Listing]) -> None:
    """One template draws them all, so a column that a sheet lacks is empty there. `sheet` tells them apart."""
    entries = [(listing.sheet, entry) for listing in listings for entry in listing.entries]
    fields = dict.fromkeys(field for _, entry in entries for field in entry.typed if field not in keys.CARD)
    limits.TABLE_CELLS.check(len(fields) * len(entries), listings[0].place)
    for sheet, entry in entries:
        entry.typed.setdefault("sheet", Node(sheet, entry.place, quoted=True))
        for field in fields:
            entry.typed.setdefault(field, "")
