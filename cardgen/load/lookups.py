"""`tables` in game.yaml: further tables, whose rows a template looks up by a key."""

from cardgen.load import keys
from cardgen.load.columns import aliases_of, find_header, row_nodes
from cardgen.load.files import GameFiles
from cardgen.load.nodes import Node
from cardgen.load.record import Reader
from cardgen.load.table_files import read_tables, table_choice
from cardgen.model.game import Card, Named
from cardgen.runtime.diagnostics import CardgenError, Fault, did_you_mean
from cardgen.runtime.messages import joined, msg
from cardgen.tables.book import TABLES
from cardgen.tables.sheet import Unclear


def read_lookups(node: Node | None, reader: Reader, files: GameFiles) -> dict[str, dict[str, Card]]:
    """Each row has a card's shape, so that a template reads its fields in the same way."""
    tables = {}
    for name, entry in reader.mapping(node, "tables").items():
        with reader.report.catching(entry.place):
            tables[name] = _rows(entry, reader, files)
    return tables


def _rows(entry: Node, reader: Reader, files: GameFiles) -> dict[str, Card]:
    choice = table_choice(entry, reader, keys.LOOKUP)
    if choice is None:
        raise Fault("value", msg("this names no table"), msg("name a table: {endings}", endings=joined(TABLES)))
    rows: dict[str, Card] = {}
    for _, table, columns in read_tables(choice, reader, files):
        by_field = {column.field: column.header for column in columns}
        header = (find_header(table, choice.key) or by_field.get(choice.key)) if choice.key else columns[0].header
        if header is None:
            message = msg("the table has no column '{header}'", header=choice.key)
            raise Fault("table", message, did_you_mean(choice.key or "", table.columns))
        aliases = aliases_of(columns)
        for row, node in zip(table.rows, row_nodes(table, columns), strict=True):
            cell, place = row.cells[header], table.at(row.line, header)
            if isinstance(cell, Unclear):
                raise CardgenError([cell.at(place)])
            key = cell.strip()
            if key in rows:
                message = msg("the key '{key}' is also in row {row}", key=key[:40], row=rows[key].place.line)
                reader.report.error("duplicate-key", message, msg("rename one of them"), place)
            elif key:
                cells = reader.mapping(node, msg("a table"))
                fields = {field: reader.value(cell) for field, cell in cells.items()}
                places = {field: cell.place for field, cell in cells.items()}
                rows[key] = Card(key, 0, (), Named("", place), None, False, fields, node.place, places, aliases=aliases)
    return rows
