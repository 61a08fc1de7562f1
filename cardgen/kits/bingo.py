"""Bingo sheets from a list: each has its own choice of the answers, in its own order."""

import random
import re
from collections.abc import Sequence

from cardgen.kits.entries import ListCard
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

CALLER_SIZE = "63x44mm"
_USUAL_SHEETS = 30
_FREE = "★", ""


def bingo_sheets(entries: Sequence[ListCard], count: int | None) -> list[dict[str, object]]:
    """The same list gives the same sheets, and asking for more leaves the first ones as they were."""
    squares = list(dict.fromkeys(map(_square, entries)))
    side = next((side for side in (5, 4) if side * side <= len(squares)), 3)
    if len(squares) < 8:
        message = msg("bingo needs 8 different answers, and this list has {count}", count=len(squares))
        raise Fault("too-few-cards", message, msg("add more rows"), entries[0].place._replace(line=0))
    chance = random.Random(0)
    sheets: dict[tuple[tuple[str, str], ...], None] = {}
    while len(sheets) < (count or _USUAL_SHEETS):
        sheet = chance.sample(squares, min(side * side, len(squares)))
        if len(sheet) < side * side:
            sheet.insert(len(sheet) // 2, _FREE)
        sheets[tuple(sheet)] = None
    return [
        {"id": f"sheet-{number}", "number": number, "side": side, "squares": [list(square) for square in sheet]}
        for number, sheet in enumerate(sheets, 1)
    ]


def _square(entry: ListCard) -> tuple[str, str]:
    """Its words, or else its picture. A number is looked for by its digits, so it has no reading."""
    fields = entry.fields
    if "picture" in fields:
        return "", fields["picture"]
    words = fields.get("answer") or fields.get("question") or fields.get("clock", "")
    return re.sub(r"｜(\d+)《[^》]*》", r"\1", words), ""
