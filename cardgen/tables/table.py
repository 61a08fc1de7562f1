"""A sheet as a header and the rows under it."""

from collections import Counter
from typing import NamedTuple

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Fault, Place, Report
from cardgen.runtime.messages import msg
from cardgen.tables.delimited import check_separators
from cardgen.tables.sheet import HEADER_ROWS, SEPARATORS, Sheet, filled, heading, id_row, is_faulty, letter, no_rows

_MOST_FAULTS = 20


class Row(NamedTuple):
    """`line` is the row's number in a spreadsheet, where a cell with line breaks is still in one row."""

    line: int
    cells: dict[str, str]


class Table(NamedTuple):
    """`columns` gives each header's column letter, and `place` is the header's row."""

    columns: dict[str, str]
    rows: list[Row]
    place: Place

    def at(self, line: int, header: str) -> Place:
        return Place(self.place.file, line, self.columns[header], sheet=self.place.sheet)


def read_table(sheet: Sheet, report: Report, header_line: int | None = None) -> Table:
    header = _header_row(sheet, header_line)
    top = sheet.rows[header]
    limits.TABLE_CELLS.check(len(top) * (len(sheet.rows) - header), sheet.place)
    check_separators(sheet, header)
    columns = _columns(sheet, header)
    named = set(columns.values())
    first = columns.get("id", min(named))
    ignored: set[int] = set()
    faults: list[Diagnostic] = []
    rows = []
    for row, cells in enumerate(sheet.rows[header + 1 :], header + 1):
        if len(cells) != len(named) or len(top) != len(named):
            strays = [column for column in filled(cells) if column not in named and column not in ignored]
            if strays and sheet.separator:
                faults.append(_stray(sheet, row, strays[0]))
            elif strays:
                report.add([_stray(sheet, row, strays[0])])
                ignored.update(strays)
            cells = cells + [""] * (len(top) - len(cells))
        if cells == top:
            message = msg("the header is repeated")
            faults.append(Diagnostic("table", message, msg("delete this row"), sheet.at(row, first)))
        if len(faults) == _MOST_FAULTS:
            break
        by_header = {name: cells[column] for name, column in columns.items()}
        # Formulas that were filled down past the last card leave rows of errors.
        if cells[first].strip() or any(cell.strip() and not is_faulty(cell) for cell in by_header.values()):
            rows.append(Row(row + 1, by_header))
    if faults:
        raise CardgenError(faults)
    return Table({name: letter(column) for name, column in columns.items()}, rows, sheet.at(header))


def _header_row(sheet: Sheet, line: int | None) -> int:
    if line is not None:
        if line > len(sheet.rows) or not any(map(heading, sheet.rows[line - 1])):
            message = msg("row {row} is empty, so it cannot be the header", row=line)
            raise Fault("table", message, msg("give `header_row` the row that names the columns"), sheet.at(line - 1))
        return line - 1
    with_id = id_row(sheet.rows)
    if with_id is not None:
        return with_id
    used = {}
    for row, cells in enumerate(sheet.rows[:HEADER_ROWS]):
        if any(map(heading, cells)):
            used[row] = set(filled(cells))
    if not used:
        raise no_rows(sheet.at(0))
    # A title or a note above the header leaves empty some of the columns that most rows fill.
    uses = Counter(column for columns in used.values() for column in columns)
    usual = {column for column, count in uses.items() if count * 2 >= len(used)}
    widest = max(map(len, used.values()))
    for row, columns in used.items():
        if columns >= usual and (len(columns) > 1 or widest == 1 or len(usual) == 1):
            return row
    return next(iter(used))


def _columns(sheet: Sheet, header: int) -> dict[str, int]:
    columns: dict[str, int] = {}
    for column, cell in enumerate(sheet.rows[header]):
        name = heading(cell)
        if name in columns:
            message = msg(
                "the header '{header}' is also in column {other}", header=name[:40], other=letter(columns[name])
            )
            raise Fault("duplicate-key", message, msg("rename one of them"), sheet.at(header, column))
        if name:
            columns[name] = column
    return columns


def _stray(sheet: Sheet, row: int, column: int) -> Diagnostic:
    """In a text file, a cell under no header may be the end of one that was split. In a workbook it is only unused."""
    message = msg("'{text}' is in a column that has no header", text=sheet.rows[row][column][:40])
    place = sheet.at(row, column)
    if not sheet.separator:
        return Diagnostic("unprinted", message, msg("give the column a header, or clear it"), place, "warning")
    hint = msg(
        "give the column a header, or put quotes round text that has {signs} in it", signs=SEPARATORS[sheet.separator]
    )
    return Diagnostic("table", message, hint, place)
