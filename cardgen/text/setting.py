"""Broken lines, set as positioned runs."""

from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from cardgen.model.frame import ASCENT, BLACK, Colour, Group, Item, Text
from cardgen.model.geometry import move
from cardgen.model.script import has_japanese
from cardgen.model.units import PT
from cardgen.text.fonts import DEFAULT
from cardgen.text.paragraph import RUBY, Line, Paragraph

RUBY_ROOM = RUBY + 0.05
_MOST_TRACKING = 0.15


class Style(NamedTuple):
    size: float = 10.0
    font: str = DEFAULT
    bold: bool = False
    colour: Colour = BLACK
    align: str = "left"
    line_height: float = 1.3
    wrap: str = "auto"


def headroom(paragraph: Paragraph) -> tuple[float, float]:
    """How many ems readings and pictures stand above and below the text."""
    below = max(((inline.height - 1) / 2 for inline in paragraph.inlines.values()), default=0.0)
    return max(below, RUBY_ROOM if paragraph.readings else 0.0), below


def set_line(
    paragraph: Paragraph, line: Line, style: Style, x: float, top: float, measure: float
) -> tuple[list[Item], list[Item]]:
    """A line's text and its readings, apart so that copied text is not mixed with them. `top` is the em box's."""
    start, end, text = line.start, line.end, paragraph.text
    if start == end:
        return [], []
    em = style.size * PT
    slack = measure - line.width * em
    tracking, spaces = 0.0, []
    if style.align == "center":
        x += slack / 2
    elif style.align == "right":
        x += slack
    elif style.align == "justify" and not line.last and end - start > 1:
        if has_japanese(text[start:end]):
            tracking = min(slack / (end - start - 1), _MOST_TRACKING * em)
        else:
            spaces = [index + 1 for index in range(start, end) if text[index] == " "]

    def at(index: int) -> float:
        spread = slack / len(spaces) * bisect_right(spaces, index) if spaces else 0
        return x + paragraph.x(index, start) * em + tracking * (index - start) + spread

    cuts = paragraph.cuts[bisect_right(paragraph.cuts, start) : bisect_right(paragraph.cuts, end - 1)]
    if spaces:
        cuts = sorted({*cuts, *spaces} - {end})
    font = paragraph.font_at(start)
    baseline = top + ASCENT * em
    items: list[Item] = []
    for first, stop in pairwise([start, *cuts, end]):
        font = paragraph.fonts.get(first, font)
        if inline := paragraph.inlines.get(first):
            scale = inline.height * em / inline.frame.size.height
            items.append(Group((inline.frame,), move(at(first) + 0.1 * em, top - (inline.height - 1) / 2 * em, scale)))
        else:
            width = sum(paragraph.widths[first:stop]) * em + tracking * (stop - first - 1)
            items.append(Text(at(first), baseline, text[first:stop], font, style.size, style.colour, width, tracking))
    readings: list[Item] = []
    for reading in paragraph.readings:
        if start <= reading.start < end:
            right = at(reading.end - 1) + paragraph.widths[reading.end - 1] * em
            left = (at(reading.start) + right - reading.width * em) / 2
            y = top - (RUBY_ROOM - ASCENT * RUBY) * em
            for string, face, width in reading.runs:
                readings.append(Text(left, y, string, face, style.size * RUBY, style.colour, width * em))
                left += width * em
    return items, readings
