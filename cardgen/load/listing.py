"""What `cards` names, whether a list, a YAML file or a table, as lists of entries that are ready to read."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardgen.load import keys
from cardgen.load.columns import Column, aliases_of, renamings, row_nodes
from cardgen.load.files import GameFiles
from cardgen.load.generated import KEY, generated
from cardgen.load.ids import naming_field
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.load.table_files import TableChoice, read_tables, table_choice
from cardgen.model.project import Project
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault, Place, Report
from cardgen.runtime.messages import joined, msg
from cardgen.tables.book import TABLES
from cardgen.tables.sheet import quoted
from cardgen.tables.table import Table
from cardgen.tables.totals import IS_A_TOTAL, doubtful_totals, group_headings, total_rows


class Listing(NamedTuple):
    """One list or sheet of cards. In one that `needs_ids`, a card with none is a slip."""

    items: list[Node]
    place: Place
    needs_ids: bool
    sheet: str = ""
    aliases: Mapping[str, str] = {}
    # Whether its `id` column is only a field.
    prints_ids: bool = False


def read_listings(node: Node, reader: Reader, files: GameFiles) -> list[Listing]:
    try:
        choice = table_choice(node, reader, keys.TABLE)
        if choice:
            return _from_table(choice, reader, files)
    except CardgenError as error:
        raise error.about("cards", node.place) from None
    return [_from_yaml(files.part("cards", node, TABLES), reader)]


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


def _from_table(choice: TableChoice, reader: Reader, files: GameFiles) -> list[Listing]:
    listings = []
    for title, table, columns in read_tables(choice, reader, files):
        headers = {column.field: column.header for column in columns}
        _check_sides(table, headers, files)
        table = _without_totals(table, headers.get("count"), reader.report)
        # Such a table has always opened, so it keeps exactly its old meaning.
        is_old = reader.meanings.exact_headers and "id" in table.columns and not choice.columns
        has_ids = "id" in headers and _are_ids([row.cells[headers["id"]] for row in table.rows])
        _note_columns(table, columns, files, has_ids=has_ids)
        aliases = {} if is_old else aliases_of(columns)
        listings.append(
            Listing(row_nodes(table, columns), table.place, has_ids, title, aliases, "id" in headers and not has_ids)
        )
    if len(listings) > 1:
        _share_fields(listings)
    return listings


def _are_ids(cells: Sequence[str]) -> bool:
    """A column called ID that is blank or repeats is only a field, such as a number that the card shows."""
    typed = {cell.strip() for cell in cells}
    return len(typed) == len(cells) and "" not in typed


def _without_totals(table: Table, count: str | None, report: Report) -> Table:
    rows = [list(row.cells.values()) for row in table.rows]
    column = list(table.columns).index(count) if count else None
    first = "id" if "id" in table.columns else next(iter(table.columns))
    totals = set(total_rows(rows, column))
    for index in sorted(totals):
        hint = msg("delete the row; `total` in game.yaml checks the number of cards")
        report.error("table", IS_A_TOTAL, hint, table.at(table.rows[index].line, first))
    for index in doubtful_totals(rows, column) if column is not None and not totals else ():
        message = msg("this row's count is the sum of the others, so it may be a total and not a card")
        hint = msg("delete it if it is a total; else move it between other rows")
        report.warn("cell", message, hint, table.at(table.rows[index].line, first))
    for index in group_headings(rows):
        message = msg("'{text}' looks like a heading, and prints as a card", text=rows[index][0].strip()[:30])
        hint = msg("delete the row; if it is a card, give it a count")
        report.warn("cell", message, hint, table.at(table.rows[index].line, next(iter(table.columns))))
    return table._replace(rows=[row for index, row in enumerate(table.rows) if index not in totals])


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


def _note_columns(table: Table, columns: Sequence[Column], files: GameFiles, *, has_ids: bool) -> None:
    headers = {column.field: column.header for column in reversed(columns)}
    said = renamings(columns)
    if not has_ids:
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
