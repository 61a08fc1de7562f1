"""Card tables as people save them: CSV, TSV and xlsx."""

from typing import NamedTuple

from cardgen.load.sheets.grid import Grid, heading, letter
from cardgen.model import limits
from cardgen.model.diagnostics import Fault, Place, Report

_MOST_FAULTS = 20
_TOTALS = ("total", "sum", "合計", "計", "総計")


class Row(NamedTuple):
    """`line` is the row's number in a spreadsheet, where a cell with line breaks is still in one row."""

    line: int
    cells: dict[str, str]


class Table(NamedTuple):
    """`columns` gives each header's column letter."""

    columns: dict[str, str]
    rows: list[Row]


def read_table(data: bytes, name: str) -> Table:
    limits.TEXT_FILE.check(len(data), Place(name))
    if data.startswith(b"PK\x03\x04") or name.lower().endswith(".xlsx"):
        from cardgen.load.sheets.workbook import read_workbook

        return _table(read_workbook(data, name), name)
    from cardgen.load.sheets.delimited import read_delimited

    return _table(read_delimited(data, name), name)


def _table(grid: Grid, name: str) -> Table:
    top = grid.rows[grid.header]
    columns = _columns(top, Place(name, grid.header + 1))
    headers, width = list(map(heading, top)), len(top)
    limits.TABLE_CELLS.check(width * (len(grid.rows) - grid.header), Place(name))
    unnamed = [index for index, header in enumerate(headers) if not header]
    report = Report()
    rows = []
    for line, cells in enumerate(grid.rows[grid.header + 1 :], grid.header + 2):
        if not (cells and cells[0].strip()) and not "".join(cells).strip():
            continue
        if unnamed or len(cells) != width or cells == top:
            cells += [""] * (width - len(cells))
            stray = next((index for index in (*unnamed, *range(width, len(cells))) if cells[index].strip()), None)
            if stray is not None:
                message = f"'{cells[stray][:40]}' is in a column that has no header"
                report.error("table", message, grid.stray_hint, Place(name, line, letter(stray)))
            elif cells == top:
                report.error("table", "the header is repeated", "delete this row", Place(name, line, columns["id"]))
            if report.failed and len(report.diagnostics) == _MOST_FAULTS:
                break
        by_header = dict(zip(headers, cells, strict=False))
        if unnamed:
            del by_header[""]
        rows.append(Row(line, by_header))
    if _ends_in_total(rows):
        hint = "delete the row; `total` in game.yaml checks the number of cards"
        report.error("table", "this row is a total, not a card", hint, Place(name, rows[-1].line, columns["id"]))
    report.stop_on_errors()
    return Table(columns, rows)


def _ends_in_total(rows: list[Row]) -> bool:
    """A card may be called `total` too, so its count must also be the sum of the others."""
    if len(rows) < 3 or heading(rows[-1].cells["id"]).rstrip(":") not in _TOTALS:
        return False
    *counts, last = (heading(row.cells.get("count", "")) for row in rows)
    return last == str(sum(int(count) for count in counts if count.isdecimal() and len(count) < 10))


def _columns(top: list[str], place: Place) -> dict[str, str]:
    columns: dict[str, str] = {}
    for index, cell in enumerate(top):
        if cell and (header := heading(cell)):
            if header in columns:
                message = f"the header '{header[:40]}' is also in column {columns[header]}"
                raise Fault("duplicate-key", message, "rename one of them", place._replace(column=letter(index)))
            columns[header] = letter(index)
    return columns
