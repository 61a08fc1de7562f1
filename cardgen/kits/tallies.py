"""Rows that sum a list up, and would print as cards."""

import re
import unicodedata
from collections.abc import Sequence

from cardgen.kits.columns import COUNT, Plan
from cardgen.kits.kit import Kit
from cardgen.runtime.diagnostics import Report
from cardgen.runtime.messages import msg
from cardgen.tables.grid import TableCell
from cardgen.tables.totals import is_label


def check_tallies(kit: Kit, plan: Plan, report: Report) -> None:
    patterns = {column.field: column.tally for column in kit.columns}
    for row in plan.rows:
        cells = zip(row, map(patterns.get, plan.fields), strict=True)
        is_tally = any(pattern and re.fullmatch(pattern, _plain(cell)) for cell, pattern in cells)
        if is_tally or (row is plan.rows[-1] and _totals_copies(row, plan)):
            message = msg("this row looks like a total, and prints as a card")
            report.warn("total-row", message, msg("delete it if it is a total"), row[0].place._replace(column=""))


def _totals_copies(last: Sequence[TableCell], plan: Plan) -> bool:
    """Its label alone is no proof, since 合計 is also a word to learn."""
    if COUNT.field not in plan.fields or not any(is_label(cell.text) for cell in last):
        return False
    counts = [_plain(row[plan.fields.index(COUNT.field)]) for row in plan.rows]
    *others, total = (int(count) if re.fullmatch("[0-9]{1,9}", count) else 0 for count in counts)
    return total > 1 and total == sum(others)


def _plain(cell: TableCell) -> str:
    return unicodedata.normalize("NFKC", cell.text).strip()
