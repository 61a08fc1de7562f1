"""A row that adds up the others is not a card, whatever it is called."""

import re
from collections.abc import Sequence
from decimal import Decimal

from cardgen.runtime.diagnostics import Report
from cardgen.runtime.messages import msg
from cardgen.tables.sheet import heading
from cardgen.tables.table import Row, Table

_WORDS = (
    "totals?|totale|totaal|totalt|sum|summe|summa|suma|soma|somme|gesamt|insgesamt|razem|итого|всего|all|altogether|σ"
    "|[合総小累]?計|総?合計枚?数?|総枚?数|全部|ぜんぶ|ごうけい|合计|总计|總計|합계"
)
_LABEL = re.compile(rf"\W*((grand|sub|deck|cards?)\W?)?({_WORDS})(\W(cards|count|copies|qty))?\W*")
# Format 1 refuses only these, in the last row. Under any other name such a row has always printed.
_REFUSED_IN_FORMAT_1 = ("total", "sum", "合計", "計", "総計")
_NUMBER = re.compile(r"[^\w\s]?(\d{1,3}(,\d{3}){1,4}|\d{1,15})(\.\d{1,9})?[枚円]?")
_MOST_TOTALS = 200
# A count that equals three or more others together. Decks do run 1, 2, 3, 6.
_MOST_BY_CHANCE = 8


def without_totals(table: Table, count: str | None, report: Report, *, lenient: bool) -> Table:
    """`count` is the header of the counts. If `lenient`, a total that format 1 prints stays, with a warning."""
    rows = table.rows
    if len(rows) < 3:
        return table
    first = "id" if "id" in table.columns else next(iter(table.columns))
    labelled = [index for index, row in enumerate(rows) if is_label(row.cells[first])][:_MOST_TOTALS]
    cards = [row for index, row in enumerate(rows) if index not in labelled] if labelled else rows
    message = msg("this row is a total, not a card")
    hint = msg("delete the row; `total` in game.yaml checks the number of cards")
    dropped = set()
    doubted = []
    since = 0
    for index in sorted({0, *labelled, len(rows) - 1}):
        row = rows[index]
        others = [other for other in cards if other is not row]
        place = table.at(row.line, first)
        words = _words(row)
        if any(map(is_label, words)) or (not words and all(map(_words, others))):
            headers = [count] if count else list(table.columns)
            is_total = _sums(row, others, headers) or _sums(row, rows[since:index], headers, fewest=1)
            since = index + 1
            if is_total and lenient and not _is_refused(row, rows):
                report.warn("table", message, hint, place)
            elif is_total:
                report.error("table", message, hint, place)
                dropped.add(row.line)
        elif count and _sums(row, others, [count]) and _stands_out(row, others, count):
            doubted.append(row)
    if count and not labelled and not doubted:
        doubted = _subtotals(rows, count)
    for row in doubted:
        doubt = msg("this row's count is the sum of the others, so it may be a total and not a card")
        hint = msg("delete it if it is a total; else move it between other rows")
        report.warn("total-row", doubt, hint, table.at(row.line, first))
    return table._replace(rows=[row for row in rows if row.line not in dropped])


def is_label(cell: str) -> bool:
    return len(cell) < 30 and _LABEL.fullmatch(heading(cell)) is not None


def _is_refused(row: Row, rows: list[Row]) -> bool:
    label = heading(row.cells["id"]).rstrip(":")
    if not label:
        return True
    if row is not rows[-1] or label not in _REFUSED_IN_FORMAT_1 or "count" not in row.cells:
        return False
    return _number(row.cells["count"]) == sum(_number(other.cells["count"]) or 0 for other in rows[:-1])


def _number(cell: str) -> Decimal | None:
    found = _NUMBER.fullmatch(heading(cell))
    if not found:
        return None
    return Decimal(found[1].replace(",", "") + (found[3] or ""))


def _words(row: Row) -> list[str]:
    return [cell.strip() for cell in row.cells.values() if cell.strip() and _number(cell) is None]


def _sums(row: Row, others: Sequence[Row], headers: Sequence[str], fewest: int = 2) -> bool:
    if len(others) < fewest:
        return False
    for header in headers:
        total = _number(row.cells[header])
        if not total:
            continue
        # Most columns hold few different values.
        cells = [other.cells[header] for other in others]
        numbers = {cell: _number(cell) for cell in set(cells)}
        typed = sum(numbers[cell] or 0 for cell in cells)
        # An empty count is one card, though a spreadsheet adds nothing for it.
        if total in (typed, typed + cells.count("")):
            return True
    return False


def _subtotals(rows: Sequence[Row], count: str) -> list[Row]:
    """Where the whole table is groups of cards, each closed by a barer row that holds their sum."""
    found: list[Row] = []
    group: list[Row] = []
    total = 0
    for row in rows:
        cell = row.cells[count].strip()
        copies = int(cell) if cell.isdecimal() and len(cell) < 9 else 1
        if copies == total and len(group) > 1 and _is_barer(row, group):
            found.append(row)
            group, total = [], 0
        else:
            group.append(row)
            total += copies
    return [] if group or len(found) < 2 else found


def _is_barer(row: Row, others: Sequence[Row]) -> bool:
    """Whether it leaves empty a column that all the others fill."""
    empty = [header for header, cell in row.cells.items() if not cell.strip()]
    return any(all(other.cells[header].strip() for other in others) for header in empty)


def _stands_out(row: Row, others: Sequence[Row], count: str) -> bool:
    """Counts such as 1, 2 and 3 add up by chance, so the row must also look unlike a card."""
    words = _words(row)
    theirs = [_words(other) for other in others]
    if len(words) < min(map(len, theirs)):
        return True
    if len(others) > 2 and (_number(row.cells[count]) or 0) > _MOST_BY_CHANCE and row.line > others[-1].line:
        return True
    if len(words) != 1 or row.line < others[-1].line:
        return False
    labels = [found[0] for found in theirs if found]
    if len(others) > 2 or len(labels) < len(others):
        return True
    return _manner(words[0]) not in map(_manner, labels) or len(words[0]) > 3 * max(map(len, labels))


def _manner(label: str) -> tuple[bool, bool, bool]:
    return label.isascii(), " " in label, label[0].isupper()
