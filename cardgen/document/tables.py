"""Tables: a slice to a row, or to each line of a row that is taller than a page."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from cardgen.document.blocks import TableBlock
from cardgen.document.look import DocumentStyle
from cardgen.document.slices import Slice, held, shifted, stacked
from cardgen.model.frame import Item, Shape
from cardgen.model.geometry import polyline, rectangle
from cardgen.model.units import Box
from cardgen.text.paragraph import Paragraph
from cardgen.text.style import Style

# In ems: beside each cell, and above and below it together.
_PAD, _LEAD = 0.45, 0.35
# A header over this share of a column is not repeated, since it would crowd out the rows.
_TALLEST_REPEATED = 0.5
# A table of up to this many rows stays in one piece.
_SHORT = 9


def set_table(
    table: TableBlock,
    width: float,
    depth: float,
    look: DocumentStyle,
    paragraph: Callable[[str, Style], Paragraph],
    lines: Callable[[str, Style, float], list[Slice]],
) -> list[Slice]:
    """`depth` is the height of a full column."""
    pad = _PAD * look.em
    if look.backward:
        table = _mirrored(table)

    def style(row: int, column: int) -> Style:
        return look.body._replace(align=table.aligns[column], bold=row == 0, wrap="auto")

    columns = []
    for column, cell_texts in enumerate(zip(*table.rows, strict=True)):
        columns.append([paragraph(text, style(row, column)) for row, text in enumerate(cell_texts)])
    least = [_widest(cells, 0, look) for cells in columns]
    natural = [_widest(cells, 1e6, look) for cells in columns]
    widths = _share(least, natural, width)
    slices: list[Slice] = []
    header = None
    for row, texts in enumerate(table.rows):
        if row == 0 and not any(texts):
            continue
        cells = [lines(text, style(row, column), widths[column] - 2 * pad) for column, text in enumerate(texts)]
        pieces = _row(cells, widths, depth - (header.height if header else 0), look, row == 0)
        slices += [replace(piece, header=header) for piece in pieces]
        if row == 0 and len(pieces) == 1 and pieces[0].height <= _TALLEST_REPEATED * depth:
            header = pieces[0]
    return held(slices, len(slices) if len(slices) <= _SHORT else 3)


def _mirrored(table: TableBlock) -> TableBlock:
    """The first column goes on the right, and numbers stand under their headers."""
    aligns = ["right" if align == "start" else align for align in reversed(table.aligns)]
    return replace(table, rows=[row[::-1] for row in table.rows], aligns=aligns)


def _widest(cells: Sequence[Paragraph], measure: float, look: DocumentStyle) -> float:
    ems = 1.0
    for cell in cells:
        ems = max(ems, *(line.width for line in cell.lines(measure)))
    return (ems + 2 * _PAD) * look.em + 0.01


def _row(
    cells: list[list[Slice]], widths: list[float], room: float, look: DocumentStyle, is_header: bool
) -> list[Slice]:
    lead = _LEAD * look.em
    pieces = [_strip([stacked(cell) for cell in cells], widths, lead / 2, lead / 2, look, is_header)]
    if pieces[0].height > room:
        levels = list(zip_longest(*cells, fillvalue=Slice(0, ())))
        pieces = []
        for index, level in enumerate(levels):
            above = lead / 2 if index == 0 else 0
            below = lead / 2 if index == len(levels) - 1 else 0
            pieces.append(_strip(level, widths, above, below, look, is_header))
    last = pieces[-1]
    weight = 0.3 if is_header else 0.12
    rule = Shape(polyline((0, last.height), (sum(widths), last.height)), None, look.accent, weight)
    return held([*pieces[:-1], replace(last, items=(*last.items, rule))], 2)


def _strip(
    cells: Sequence[Slice], widths: list[float], above: float, below: float, look: DocumentStyle, tinted: bool
) -> Slice:
    """Cells side by side, each in the middle of the tallest one's height."""
    tallest = max(cell.height for cell in cells)
    height = above + tallest + below
    items: list[Item] = []
    if tinted and not look.mono:
        items.append(Shape(rectangle(Box(0, 0, sum(widths), height)), look.tint))
    rise = 0.12 * look.em if look.ruby_room else 0
    for column, cell in enumerate(cells):
        left = sum(widths[:column]) + _PAD * look.em
        items += shifted(cell.items, left, above + (tallest - cell.height) / 2 - rise)
    return Slice(height, tuple(items))


def _share(least: list[float], natural: list[float], width: float) -> list[float]:
    """Short columns keep their natural width. Of those that must wrap, the wordier get more."""
    if sum(natural) <= width:
        return [own + (width - sum(natural)) / len(natural) for own in natural]
    even = _widths(least, natural, [1.0] * len(natural), width)
    floors = [own if share >= own else floor for floor, own, share in zip(least, natural, even, strict=True)]
    widths = _widths(floors, natural, [math.sqrt(own) for own in natural], width)
    # What still does not fit is narrowed, so that setting it reports the fault.
    return [own * min(1, width / sum(widths)) for own in widths]


def _widths(least: list[float], natural: list[float], weights: list[float], width: float) -> list[float]:
    """In proportion to their weights, as far as each column's least and natural widths allow."""

    def at(unit: float) -> list[float]:
        return [max(floor, min(own, unit * weight)) for floor, own, weight in zip(least, natural, weights, strict=True)]

    low, high = 0.0, max(natural)
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(at(middle)) <= width else (low, middle)
    return at(low)
