"""Text in a box: broken between phrases where it is short, and shrunk until it fits."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from cardgen.model.frame import ASCENT, Item, Text
from cardgen.model.units import PT, Box
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg
from cardgen.runtime.script import has_japanese
from cardgen.text.fonts import Fonts
from cardgen.text.markup import OBJECT
from cardgen.text.paragraph import PUNCTUATION, Line, Paragraph
from cardgen.text.runs import easy_font
from cardgen.text.setting import headroom, line_start, set_line
from cardgen.text.shaping import Manner
from cardgen.text.style import Style

# Up to one line of body text counts as short.
SHORT = 40
_STEP = 0.25
_ALONG = {"center": 0.5, "right": 1}


class Block(NamedTuple):
    """A paragraph broken at one size. Lengths are mm, and `width` is along the lines even where they run down."""

    paragraph: Paragraph
    lines: list[Line]
    style: Style
    above: float
    pitch: float
    width: float
    height: float

    def fits(self, box: Box) -> bool:
        return self.width <= box.width + 1e-3 and self.height <= box.height + 1e-3

    def span(self, measure: float) -> tuple[float, float]:
        """Where the ink starts along the measure, and its length."""
        if self.style.align == "justify" and len(self.lines) > 1:
            return 0.0, measure
        if not self.paragraph.bases:
            return (measure - self.width) * _ALONG.get(self.style.align, 0), self.width
        starts = [line_start(self.paragraph, line, self.style, measure) for line in self.lines]
        ends = [start + line.width * self.style.size * PT for start, line in zip(starts, self.lines, strict=True)]
        return min(starts), max(ends) - min(starts)

    def items(self, x: float, top: float, measure: float) -> list[Item]:
        items: list[Item] = []
        readings: list[Item] = []
        for number, line in enumerate(self.lines):
            text, ruby = set_line(self.paragraph, line, self.style, x, top + self.above + number * self.pitch, measure)
            items += text
            readings += ruby
        return items + readings


def one_line(text: str, fonts: Fonts, style: Style, box: Box, down: float) -> Text | None:
    """Plain text that fits one line of its box, as most names and numbers do. It is set as `fit` would, but sooner.

    `down` is the share of the spare height that goes above it.
    """
    if len(text) > SHORT or text[-1] in " \u3000" or PUNCTUATION.search(text):
        return None
    font = easy_font(text, fonts, style)
    if font is None:
        return None
    glyphs, widths, moves, _, spelling = fonts.shape(font, text, Manner(style.language, style.features))
    em = style.size * PT
    width = sum(widths) * em
    if width > box.width or em > box.height:
        return None
    x = box.x + (box.width - width) * _ALONG.get(style.align, 0)
    baseline = box.y + (box.height - em) * down + ASCENT * em
    return Text(x, baseline, text, font, style.size, style.colour, width, 0.0, glyphs, moves, spelling)


def break_block(paragraph: Paragraph, style: Style, measure: float) -> Block:
    em, text = style.size * PT, paragraph.text
    lines = paragraph.lines(measure / em)
    if len(lines) > 1 and style.wrap != "anywhere" and not all(line.last for line in lines):
        short = style.wrap == "phrase" or max(map(len, text.split("\n"))) <= SHORT
        if short and has_japanese(text):
            lines = paragraph.lines(measure / em, paragraph.phrases)
    if len(lines) > 1 and paragraph.inlines and not has_japanese(text):
        lines = _with_counts_whole(paragraph, lines, measure / em)
    above, below = headroom(paragraph, style)
    pitch = style.line_height * em
    if above:
        pitch = max(pitch, (1.05 + above + below) * em)
    height = (len(lines) - 1) * pitch + (1 + above + below) * em
    return Block(paragraph, lines, style, above * em, pitch, max(line.width for line in lines) * em, height)


def _with_counts_whole(paragraph: Paragraph, lines: list[Line], measure: float) -> list[Line]:
    """A number stays with its icon, as in 2 [[coin]], where that takes no more lines."""
    counted = {found.end() for found in re.finditer(rf"\d (?={OBJECT})", paragraph.text)}
    if counted.isdisjoint(line.start for line in lines):
        return lines
    whole = paragraph.lines(measure, frozenset(range(len(paragraph.text))) - counted)
    return whole if len(whole) == len(lines) and not any(line.splits_phrase for line in whole) else lines


def unwrapped(at_size: Callable[[float], Paragraph], style: Style, box: Box, smallest: float) -> Block | None:
    """The largest setting in which no line is wrapped, if there is one."""
    block = break_block(at_size(style.size), style, math.inf)
    if not block.fits(box):
        size = style.size * min(box.width / max(block.width, 1e-6), box.height / block.height) // _STEP * _STEP
        if size < smallest:
            return None
        block = break_block(at_size(size), style._replace(size=size), math.inf)
    return block if block.fits(box) else None


def fit(at_size: Callable[[float], Paragraph], style: Style, box: Box, smallest: float, force: bool = False) -> Block:
    """The largest setting that fits. Whole phrases come before size, and fitting before whole phrases.

    If none fits, that is a fault, unless `force` takes the smallest.
    """
    largest = break_block(at_size(style.size), style, box.width)

    def whole(block: Block) -> bool:
        return block.fits(box) and not any(line.splits_phrase for line in block.lines)

    if whole(largest):
        return largest
    sizes = [style.size - step * _STEP for step in range(int((style.size - smallest) / _STEP) + 1)]
    if smallest < sizes[-1]:
        sizes.append(smallest)

    def search(wrap: str, good: Callable[[Block], bool]) -> Block:
        def block(size: float) -> Block:
            return break_block(at_size(size), style._replace(size=size, wrap=wrap), box.width)

        return block(sizes[min(bisect_left(sizes, True, key=lambda size: good(block(size))), len(sizes) - 1)])

    best = search(style.wrap, whole)
    if whole(best):
        return best
    for wrap in style.wrap, "anywhere":
        best = search(wrap, lambda block: block.fits(box))
        if best.fits(box):
            return best
    if force:
        return best
    raise does_not_fit(best, box, msg("shorten the text, enlarge its box, or allow a smaller `min_size`"))


def does_not_fit(block: Block, box: Box, hint: str) -> Fault:
    text = block.paragraph.text.replace("\n", " ")
    sample = text if len(text) <= 24 else text[:23] + "…"
    if block.width > box.width + 1e-3:
        need = msg("an unbreakable part is {need:.1f} mm wide, and there is {room:.1f} mm")
        if block.style.vertical:
            need = msg("an unbreakable part is {need:.1f} mm long, and there is {room:.1f} mm")
        need = need.given(need=block.width, room=box.width)
    else:
        need = msg("{lines} line(s) need {need:.1f} mm of height, and there is {room:.1f} mm")
        if block.style.vertical:
            need = msg("{lines} column(s) need {need:.1f} mm of width, and there is {room:.1f} mm")
        need = need.given(lines=len(block.lines), need=block.height, room=box.height)
    message = msg(
        "the text '{text}' does not fit at {size:g} pt: {need}", text=sample, size=block.style.size, need=need
    )
    return Fault("overflow", message, hint)
