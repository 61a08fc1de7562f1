"""Lists of what an export holds."""

import csv
import io
import json
from collections.abc import Mapping, Sequence


def as_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=1).encode(errors="replace") + b"\n"


def as_csv(rows: Sequence[Mapping[str, object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(rows[0])
    writer.writerows([_inert(cell) for cell in row.values()] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _inert(cell: object) -> object:
    """A spreadsheet would run these as formulas."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@＝＋－＠")) else cell
