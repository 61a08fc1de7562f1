"""A game's table: a sheet as a header and the rows under it. Also the rows that are no cards, there or in a list."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Diagnostic, Fault, Place, Report
from cardgen.runtime.messages import msg
from cardgen.tables.delimited import undivided_rows
from cardgen.tables.sheet import (
    HEADER_ROWS,
    MOST_FAULTS,
    SEPARATORS,
    Sheet,
    Unclear,
    filled,
    heading,
    id_row,
    letter,
    no_rows,
)
from cardgen.tables.vocabulary import TOTAL

IS_A_TOTAL = msg("this row is a total, not a card")
_NUMBER = r"[^\w\s]?(\d{1,3}(,\d{3}){1,4}|\d{1,15})(\.\d{1,9})?[枚円]?"
_MOST_TOTALS = 200


class Table(NamedTuple):
    """`columns` gives each header's column letter, and `place` is the header's row.

    `rows` have a cell for each header, and go by their numbers in a spreadsheet, where line breaks make no new row.
    """

    columns: dict[str, str]
    rows: dict[int, list[str]]
    place: Place

    def at(self, line: int, header: str) -> Place:
        return Place(self.place.file, line, self.columns[header], None, self.place.sheet)

    def cells(self, header: str) -> dict[int, str]:
        index = list(self.columns).index(header)
        return {line: cells[index] for line, cells in self.rows.items()}


def read_table(sheet: Sheet, report: Report, header_line: int | None = None) -> Table:
    header = _header_row(sheet, header_line)
    top, body = sheet.rows[header], range(header + 1, len(sheet.rows))
    limits.TABLE_CELLS.check(len(top) * (len(body) + 1), sheet.place)
    faults = undivided_rows(sheet, body) if sheet.separator and len(top) > 1 else []
    columns = _columns(sheet, header)
    named = set(columns.values())
    first = columns.get("id", min(named))
    ignored: set[int] = set()
    rows = {}
    for row in body:
        cells = own = sheet.rows[row]
        if len(cells) != len(named) or len(top) != len(named):
            if strays := [column for column in filled(cells) if column not in named and column not in ignored]:
                if sheet.separator:
                    faults.append(_stray(sheet, row, strays[0]))
                else:
                    report.add([_stray(sheet, row, strays[0])])
                    ignored.update(strays)
            cells = cells + [""] * (len(top) - len(cells))
            own = [cells[column] for column in columns.values()]
        if cells == top:
            message = msg("the header is repeated")
            faults.append(Diagnostic("table", message, msg("delete this row"), sheet.at(row, first)))
        if len(faults) >= MOST_FAULTS:
            break
        # Formulas that were filled down past the last card leave rows of errors.
        if cells[first].strip() or any(cell.strip() and not isinstance(cell, Unclear) for cell in own):
            rows[row + 1] = own
    if faults:
        raise CardgenError(faults)
    return Table({name: letter(column) for name, column in columns.items()}, rows, sheet.at(header))


def _header_row(sheet: Sheet, line: int | None) -> int:
    if line is not None:
        if line > len(sheet.rows) or not any(map(heading, sheet.rows[line - 1])):
            message = msg("row {row} is empty, so it cannot be the header", row=line)
            raise Fault("table", message, msg("give `header_row` the row that names the columns"), sheet.at(line - 1))
        return line - 1
    if (with_id := id_row(sheet.rows)) is not None:
        return with_id
    used = {row: set(filled(cells)) for row, cells in enumerate(sheet.rows[:HEADER_ROWS]) if any(map(heading, cells))}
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


def total_rows(rows: Sequence[Sequence[str]], count: int | None) -> list[int]:
    """Those that have a label such as Total, or no words at all, and hold the sum of all rows or of those above.

    A label alone is no proof, since 合計 is also a word to learn. `count` is the column of the counts, if there is one.
    """
    if len(rows) < 3:
        return []
    labels = _labels({cell for row in rows for cell in row[:2]})
    labelled = [index for index, row in enumerate(rows) if not labels.isdisjoint(row[:2])][:_MOST_TOTALS]
    skipped = set(labelled)
    totals = []
    since = 0
    for index in sorted({0, *labelled, len(rows) - 1}):
        row, words = rows[index], _words(rows[index])
        if words and not _labels(words):
            continue
        others = [other for number, other in enumerate(rows) if number != index and number not in skipped]
        if not words and not all(map(_words, others)):
            continue
        columns = range(len(row)) if count is None else [count]
        is_sum = len(others) > 1 and (index > 0 or count is not None) and _sums(row, others, columns)
        is_subtotal = _sums(row, rows[since:index], columns) and (count is not None or index > since + 1)
        # A last row that has only its label and a count may not have been brought up to date.
        is_last = count is not None and index == len(rows) - 1
        is_stale = is_last and len(words) < min((len(_words(other)) for other in others), default=0)
        if is_sum or (words and (is_subtotal or is_stale)):
            totals.append(index)
        since = index + 1
    return totals


def doubtful_totals(rows: Sequence[Sequence[str]], count: int) -> list[int]:
    """Rows under any label that hold the sum of the counts above them, where the whole table is closed by such rows.

    Counts such as 1, 2 and 3 add up by chance, so each must also sum another column, or lack what its group has.
    """
    found: list[int] = []
    start, total = 0, 0.0
    for index, row in enumerate(rows):
        copies = _number(row[count]) or 1
        group = rows[start:index] if copies == total and index - start > 1 else ()
        others = [column for column in range(len(row)) if column != count]
        lacks = any(not row[column].strip() and all(each[column].strip() for each in group) for column in others)
        if group and (lacks or (len(group) > 2 and _sums(row, group, others))):
            found.append(index)
            start, total = index + 1, 0.0
        else:
            total += copies
    return found if start == len(rows) > 3 else []


def group_headings(rows: Sequence[Sequence[str]]) -> list[int]:
    """A card may have only a name. Such rows are doubted where they open the table and each later group."""
    if not rows or filled(rows[0]) != [0] or filled(rows[-1]) == [0]:
        return []
    lone = [index for index, row in enumerate(rows) if filled(row) == [0]]
    return lone if len(lone) > 1 and all(len(filled(rows[index + 1])) > 2 for index in lone) else []


def _labels(cells: Iterable[str]) -> set[str]:
    is_label = re.compile(TOTAL).fullmatch
    return {cell for cell in cells if len(cell) < 30 and is_label(unicodedata.normalize("NFKC", cell).lower())}


def _number(cell: str) -> float | None:
    found = re.fullmatch(_NUMBER, heading(cell))
    return float(found[1].replace(",", "") + (found[3] or "")) if found else None


def _words(row: Sequence[str]) -> list[str]:
    return [cell.strip() for cell in row if cell.strip() and _number(cell) is None]


def _sums(row: Sequence[str], others: Sequence[Sequence[str]], columns: Sequence[int]) -> bool:
    for column in columns:
        total = _number(row[column])
        if not total or not others:
            continue
        # Most columns hold few different values.
        cells = [other[column] for other in others]
        numbers = {cell: _number(cell) for cell in set(cells)}
        typed = sum(numbers[cell] or 0 for cell in cells)
        # An empty count is one card, though a spreadsheet adds nothing for it.
        if round(total - typed, 6) in (0, cells.count("")):
            return True
    return False
