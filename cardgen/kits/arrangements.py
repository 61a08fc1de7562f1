"""Lists that are not one card to a row and one field to a column."""

import re
from collections.abc import Sequence

from cardgen.kits.columns import MOST_TITLES, Plan
from cardgen.kits.kit import Kit, header_words
from cardgen.model.game import loosely
from cardgen.runtime.diagnostics import Fault, Report
from cardgen.runtime.messages import msg
from cardgen.runtime.options import Option
from cardgen.runtime.script import has_japanese
from cardgen.tables.grid import CellGrid, TableCell

# What a Japanese keyboard types for a comma. In a sentence or a large number, it is only punctuation.
_WIDE_COMMA = r"([^、，]+)(、|，(?!\d{3}\b))([^、，]*[^、，。！？])"
_JOINED = r"[^=＝:：→⇒]+?\s*(?:[=＝：→⇒]|: | - (?!\d))\s*[^=＝:：→⇒?？□]+"
_SPACED = r"(\S+)\s+(\S+)"
# The share of rows that must agree, which leaves room for a title.
_MOST = 0.75


def one_card_to_a_row(kit: Kit, grid: CellGrid, header: bool | None) -> CellGrid:
    """Its notes say what was moved. With `header` False, the first row and column are cards like any other."""
    if len(grid.rows[0]) == 1:
        return grid if kit.columns[0].prose else _divided(grid)
    if header is False:
        return grid
    _check_upright(grid.rows)
    for index, row in enumerate(grid.rows[: MOST_TITLES + 1]):
        # Two columns are a question and its answer, even under one heading.
        if (width := _block_width(row)) >= kit.columns_needed:
            return _stacked(grid, index, width)
        if all(cell.text.strip() for cell in row):
            break  # It is no title, so no header is under it.
    return grid


def check_joined(kit: Kit, plan: Plan, report: Report) -> None:
    """A list such as `7×8=56` may be meant for the wall, so it prints as typed."""
    if len(plan.fields) > 1 or kit.columns_needed < 2:
        return
    cells = [row[0] for row in plan.rows]
    joined = [cell for cell in cells if _is_joined(cell.text.strip())]
    if len(joined) >= max(2, _MOST * len(cells)):
        message = msg("'{text}' is one cell, so its answer prints on the front", text=joined[0].text.strip()[:30])
        hint = msg("to put answers on the backs, give them a column of their own, or type a comma before each")
        report.warn("cell", message, hint, joined[0].place)


def _is_joined(text: str) -> bool:
    if re.fullmatch(_JOINED, text):
        return True
    words = re.fullmatch(_SPACED, text)
    return words is not None and has_japanese(words[1]) != has_japanese(words[2])


def _divided(grid: CellGrid) -> CellGrid:
    found = [re.fullmatch(_WIDE_COMMA, cell.text.strip()) for (cell,) in grid.rows]
    signs = [parts[2] for parts in found if parts]
    if len(signs) < max(2, _MOST * len(found)):
        return grid
    rows = []
    for (cell,), parts in zip(grid.rows, found, strict=True):
        first, second = (parts[1], parts[3]) if parts else (cell.text, "")
        rows.append([cell._replace(text=first), TableCell(second, cell.place._replace(column="B"))])
    note = msg("Each row is divided in two at '{sign}'.", sign=signs[0])
    return grid._replace(rows=rows, notes=(*grid.notes, note))


def _check_upright(rows: Sequence[Sequence[TableCell]]) -> None:
    down = {loosely(row[0].text) for row in rows}
    across = {loosely(cell.text) for cell in rows[0][1:]}
    is_headed_at_the_left = len(down) == len(rows) > 1 and down <= header_words() and not across & header_words()
    if is_headed_at_the_left and len(rows[0]) > len(rows) + 1:
        message = msg("the headers run down the first column, so the cards seem to run across")
        hint = msg("copy the cells and paste them with Transpose, for one card to a row; or use {option}")
        raise Fault("table", message, hint.given(option=Option("header", False)), rows[0][0].place)


def _block_width(row: Sequence[TableCell]) -> int:
    """Of headers that repeat across the page, as on a class list that is set in two halves. Else 0."""
    words = [loosely(cell.text.strip()) for cell in row]
    blocks = words.count(words[0])
    width = len(words) // blocks
    if blocks < 2 or words[::width] != [words[0]] * blocks or len(words) % blocks:
        return 0
    # The halves may differ after a usual heading, as in No., 男子, No., 女子.
    if len(words[0]) > 1 and words[0] in header_words():
        return width
    are_words = all(words) and not any(sign.isdigit() for word in words for sign in word)
    return width if are_words and width > 1 and words == words[:width] * blocks else 0


def _stacked(grid: CellGrid, header: int, width: int) -> CellGrid:
    starts = range(0, len(grid.rows[0]), width)
    rows = [row[:width] for row in grid.rows[: header + 1]]
    for start in starts:
        rows += [row[start : start + width] for row in grid.rows[header + 1 :]]
    filled = [row for row in rows if any(cell.text.strip() for cell in row)]
    note = msg("The headers come {times} times across, so each block is read after the one on its left.")
    return grid._replace(rows=filled, notes=(*grid.notes, note.given(times=len(starts))))
