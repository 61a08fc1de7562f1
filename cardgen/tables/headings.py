"""Rows that head the groups of a table, and would print as cards."""

from itertools import pairwise

from cardgen.runtime.diagnostics import Report
from cardgen.runtime.messages import msg
from cardgen.tables.table import Row, Table


def check_headings(table: Table, report: Report) -> None:
    """A card may have only a name. Such rows are doubted where they open the table and each later group."""
    if len(table.columns) < 3 or not table.rows:
        return
    first = next(iter(table.columns))

    def is_lone(row: Row) -> bool:
        return _filled(row) == [first]

    if not is_lone(table.rows[0]) or is_lone(table.rows[-1]):
        return
    groups = [(row, below) for row, below in pairwise(table.rows) if is_lone(row)]
    if len(groups) < 2 or any(len(_filled(below)) < 3 for _, below in groups):
        return
    for row, _ in groups:
        message = msg("'{text}' looks like a heading, and prints as a card", text=row.cells[first].strip()[:30])
        hint = msg("delete the row; if it is a card, give it a count")
        report.warn("table", message, hint, table.at(row.line, first))


def _filled(row: Row) -> list[str]:
    return [header for header, cell in row.cells.items() if cell.strip()]
