"""Rows that sum a list up, and would print as cards."""

import re
import unicodedata
from collections.abc import Sequence

from cardgen.kits.columns import COUNT, Plan
from cardgen.kits.kit import Kit
from cardgen.load.sheets.grid import Cell
from cardgen.load.totals import is_label
from cardgen.model.diagnostics import Report
from cardgen.model.messages import msg


def check_tallies(kit: Kit, plan: Plan, report: Report) -> None:
    patterns = {column.field: column.tally for column in kit.columns}
    for row in plan.rows:
        cells = zip(row, map(patterns.get, plan.fields), strict=True)
        is_tally = any(pattern and re.fullmatch(pattern, _plain(cell)) for cell, pattern in cells)
        if is_tally or (row is plan.rows[-1] and _totals_copies(row, plan)):
            message = msg("this row looks like a total, and prints as a card")
            report.warn("total-row", message, msg("delete it if it is a total"), row[0].place._replace(column=""))


def _totals_copies(last: Sequence[Cell], plan: Plan) -> bool:
    """Its label alone is no proof, since 合計 is also a word to learn."""
    if COUNT.field not in plan.fields or not any(is_label(cell.text) for cell in last):
        return False
    counts = [_plain(row[plan.fields.index(COUNT.field)]) for row in plan.rows]
    *others, total = (int(count) if re.fullmatch("[0-9]{1,9}", count) else 0 for count in counts)
    return total > 1 and total == sum(others)


def _plain(cell: Cell) -> str:
    return unicodedata.normalize("NFKC", cell.text).strip()
