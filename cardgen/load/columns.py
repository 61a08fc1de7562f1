"""A table's rows in the shape of a YAML card list: which column gives which field."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from cardgen.load import keys
from cardgen.load.nodes import Node
from cardgen.model.game import Named, loosely
from cardgen.runtime.diagnostics import Fault, Place, did_you_mean
from cardgen.runtime.messages import joined, msg
from cardgen.tables.sheet import heading, is_faulty, quoted
from cardgen.tables.table import Table
from cardgen.tables.vocabulary import COUNT_WORDS, NAME_WORDS


class Column(NamedTuple):
    """Where a column's cells go. Columns such as `name.ja` and `name.en` are one field in two languages."""

    header: str
    field: str
    language: str = ""


def plan_columns(
    table: Table, mapping: Mapping[str, Named], languages: Collection[str], *, count_words: bool
) -> list[Column]:
    """`mapping` gives a field's column, as game.yaml names it. Any other column is the field that its header names."""
    mapped = {}
    for field, wanted in mapping.items():
        header = find_header(table, wanted.name)
        if header is not None:
            mapped[heading(field)] = header
    sources = {header: header for header in table.columns if header not in mapped.values()}
    for field, header in mapped.items():
        if field in sources:
            hint = msg("under `columns`, give the column '{header}' another field", header=field)
            raise _clash(table, field, header, field, hint)
        sources[field] = header
    if count_words and "count" not in sources:
        counts = [field for field in sources if loosely(field) in COUNT_WORDS and field not in mapped]
        if len(counts) > 1:
            hint = msg("say which is the count, as in `columns: {count: NAME}`")
            raise _clash(table, counts[0], counts[1], "count", hint)
        if counts:
            sources["count"] = sources.pop(counts[0])
    codes = {code.lower(): code for code in ("ja", "en", *languages)}
    columns = []
    for name, header in sources.items():
        field, _, code = name.rpartition(".")
        if not field or code not in codes:
            columns.append(Column(header, name))
        elif field in sources:
            hint = msg("give each its language, as in {field}.ja and {field}.en", field=field)
            raise _clash(table, sources[field], header, field, hint)
        else:
            columns.append(Column(header, field, codes[code]))
    order = {header: index for index, header in enumerate(table.columns)}
    return sorted(columns, key=lambda column: order[column.header])


def find_header(table: Table, typed: str) -> str | None:
    if heading(typed) in table.columns:
        return heading(typed)
    return next((header for header in table.columns if loosely(header) == loosely(typed)), None)


def check_mapping(tables: Sequence[Table], mapping: Mapping[str, Named]) -> None:
    """Of several sheets, some may lack a column."""
    headers = [header for table in tables for header in table.columns]
    for field, wanted in mapping.items():
        if any(find_header(table, wanted.name) for table in tables):
            continue
        hint = did_you_mean(wanted.name, headers)
        if heading(field) in headers:
            hint = msg("the field comes first: write `{field}: {header}`", field=wanted.name, header=field)
        raise Fault("table", msg("the table has no column '{header}'", header=wanted.name), hint, wanted.place)


def row_nodes(table: Table, columns: Sequence[Column]) -> list[Node]:
    file, sheet = table.place.file, table.place.sheet
    translated = {column.field for column in columns if column.language}
    nodes = []
    for row in table.rows:
        entries: dict[str, Node] = {}
        for header, field, language in columns:
            cell = row.cells[header]
            node = Node(cell, Place(file, row.line, table.columns[header], None, sheet))
            if language:
                by_language = entries.setdefault(field, Node({}, node.place)).value
                if isinstance(by_language, dict) and (cell or is_faulty(cell)):
                    by_language[language] = node
            elif field == "id" or field not in keys.CARD or cell.strip() or is_faulty(cell):
                entries[field] = node
        for field in translated:
            if not entries[field].value:
                entries[field] = Node("", entries[field].place)
        nodes.append(Node(entries, Place(file, row.line, sheet=sheet)))
    return nodes


def aliases_of(columns: Sequence[Column]) -> dict[str, str]:
    """The field that each loosely spelt header or field leads to."""
    by_header = {loosely(column.header): column.field for column in columns if not column.language}
    aliases = by_header | {loosely(column.field): column.field for column in reversed(columns)}
    names = [aliases[word] for word in NAME_WORDS if word in aliases]
    # A template that finds no name may print the id, and one that was made is not fit to print.
    if names and "id" not in aliases:
        aliases["name"] = names[0]
    return aliases


def renamings(columns: Sequence[Column]) -> list[str]:
    """Words for each column whose field is not its header."""
    said: list[str] = []
    for header, field, language in columns:
        name = f"{field}.{language.lower()}" if language else field
        if name != header:
            said.append(msg("column {header} is `{field}`", header=quoted(header), field=name))
    return said


def _clash(table: Table, one: str, other: str, field: str, hint: str) -> Fault:
    both = joined([quoted(one), quoted(other)], msg(" and "))
    message = msg("the columns {columns} both give the field '{field}'", columns=both, field=field)
    return Fault("table", message, hint, table.at(table.place.line, one))
