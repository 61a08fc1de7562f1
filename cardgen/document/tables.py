"""Tables, a slice to a row."""

from collections.abc import Callable
from dataclasses import replace

from cardgen.document.blocks import Table
from cardgen.document.look import Look
from cardgen.document.slices import Slice, held, shifted, stacked
from cardgen.model.frame import Item, Shape
from cardgen.model.geometry import polyline, rectangle
from cardgen.model.units import Box
from cardgen.text.paragraph import Paragraph
from cardgen.text.style import Style


def set_table(
    table: Table,
    width: float,
    look: Look,
    paragraph: Callable[[str, Style], Paragraph],
    lines: Callable[[str, Style, float], list[Slice]],
) -> list[Slice]:
    pad = 0.45 * look.em

    def style(row: int, column: int) -> Style:
        return look.body._replace(align=table.aligns[column], bold=row == 0, wrap="auto")

    measured = [[paragraph(cell, style(r, c)) for c, cell in enumerate(row)] for r, row in enumerate(table.rows)]

    def widest(measure: float) -> list[float]:
        columns = zip(*measured, strict=True)
        return [
            max(max(line.width for cell in cells for line in cell.lines(measure)), 1) * look.em + 2 * pad + 0.01
            for cells in columns
        ]

    widths = _share(widest(0), widest(1e6), width)
    slices = []
    for r, row in enumerate(table.rows):
        if not r and not any(row):
            continue
        cells = [stacked(lines(cell, style(r, c), widths[c] - 2 * pad)) for c, cell in enumerate(row)]
        height = max(cell.height for cell in cells) + 0.35 * look.em
        items: list[Item] = [Shape(rectangle(Box(0, 0, width, height)), look.tint)] if not r and not look.mono else []
        for c, cell in enumerate(cells):
            rise = 0.12 * look.em if look.ruby_room else 0
            items += shifted(cell.items, sum(widths[:c]) + pad, (height - cell.height) / 2 - rise)
        items.append(Shape(polyline((0, height), (width, height)), None, look.accent, 0.12 if r else 0.3))
        slices.append(Slice(height, tuple(items)))
    if any(table.rows[0]):
        slices[1:] = [replace(piece, header=slices[0]) for piece in slices[1:]]
    return held(slices, len(slices) if len(slices) <= 9 else 3)


def _share(least: list[float], natural: list[float], width: float) -> list[float]:
    """Short columns keep their natural width, and the longest ones give way."""
    if sum(natural) <= width:
        return [own + (width - sum(natural)) / len(natural) for own in natural]
    low, high = 0.0, max(natural)
    for _ in range(30):
        cap = (low + high) / 2
        total = sum(max(floor, min(own, cap)) for floor, own in zip(least, natural, strict=True))
        low, high = (cap, high) if total <= width else (low, cap)
    widths = [max(floor, min(own, low)) for floor, own in zip(least, natural, strict=True)]
    # What still does not fit is narrowed, so that setting it reports the fault.
    return [own * min(1, width / sum(widths)) for own in widths]
