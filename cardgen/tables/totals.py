"""Rows that add up the others, or head them, and are no cards: in a game's table or in a list."""

import re
from collections.abc import Sequence
from decimal import Decimal

from cardgen.runtime.messages import msg
from cardgen.tables.sheet import filled, heading
from cardgen.tables.vocabulary import TOTAL

IS_A_TOTAL = msg("this row is a total, not a card")
_NUMBER = re.compile(r"[^\w\s]?(\d{1,3}(,\d{3}){1,4}|\d{1,15})(\.\d{1,9})?[枚円]?")
_MOST_TOTALS = 200


def total_rows(rows: Sequence[Sequence[str]], count: int | None) -> list[int]:
    """Those that have a label such as Total, or no words at all, and hold the sum of all rows or of those above.

    A label alone is no proof, since 合計 is also a word to learn. `count` is the column of the counts, if there is one.
    """
    if len(rows) < 3:
        return []
    labelled = [index for index, row in enumerate(rows) if any(map(_is_label, row[:2]))][:_MOST_TOTALS]
    skipped = set(labelled)
    totals = []
    since = 0
    for index in sorted({0, *labelled, len(rows) - 1}):
        row, words = rows[index], _words(rows[index])
        if words and not any(map(_is_label, words)):
            continue
        others = [other for number, other in enumerate(rows) if number != index and number not in skipped]
        if not words and not all(map(_words, others)):
            continue
        columns = range(len(row)) if count is None else [count]
        is_sum = len(others) > 1 and (index > 0 or count is not None) and _sums(row, others, columns)
        is_subtotal = _sums(row, rows[since:index], columns) and (count is not None or index > since + 1)
        # A last row that has only its label and a count may not have been brought up to date.
        is_stale = count is not None and index == len(rows) - 1 and _is_barer(row, others)
        if is_sum or (words and (is_subtotal or is_stale)):
            totals.append(index)
        since = index + 1
    return totals


def doubtful_totals(rows: Sequence[Sequence[str]], count: int) -> list[int]:
    """Rows under any label that hold the sum of the counts above them, where the whole table is closed by such rows.

    Counts such as 1, 2 and 3 add up by chance, so each must also sum another column, or lack what its group has.
    """
    found: list[int] = []
    start, total = 0, Decimal(0)
    for index, row in enumerate(rows):
        copies = _number(row[count]) or Decimal(1)
        group = rows[start:index] if copies == total and index - start > 1 else ()
        others = [column for column in range(len(row)) if column != count]
        lacks = any(not row[column].strip() and all(each[column].strip() for each in group) for column in others)
        if group and (lacks or (len(group) > 2 and _sums(row, group, others))):
            found.append(index)
            start, total = index + 1, Decimal(0)
        else:
            total += copies
    return found if start == len(rows) > 3 else []


def group_headings(rows: Sequence[Sequence[str]]) -> list[int]:
    """A card may have only a name. Such rows are doubted where they open the table and each later group."""
    if not rows or filled(rows[0]) != [0] or filled(rows[-1]) == [0]:
        return []
    lone = [index for index, row in enumerate(rows) if filled(row) == [0]]
    return lone if len(lone) > 1 and all(len(filled(rows[index + 1])) > 2 for index in lone) else []


def _is_barer(row: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    return len(_words(row)) < min((len(_words(other)) for other in others), default=0)


def _is_label(cell: str) -> bool:
    return len(cell) < 30 and re.fullmatch(TOTAL, heading(cell)) is not None


def _number(cell: str) -> Decimal | None:
    found = _NUMBER.fullmatch(heading(cell))
    if not found:
        return None
    return Decimal(found[1].replace(",", "") + (found[3] or ""))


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
        if total in (typed, typed + cells.count("")):
            return True
    return False
