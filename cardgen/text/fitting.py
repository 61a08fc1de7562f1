"""Text in a box, shrunk until it fits; and the program's own words, on pages that belong to no template."""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

from cardgen.model.frame import ASCENT, BLACK, Colour, Frame, Item, Text
from cardgen.model.lettering import Style
from cardgen.model.units import PT, Box, Size
from cardgen.runtime import ledger
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import msg
from cardgen.text.fonts import Fonts
from cardgen.text.markup import as_is, parse
from cardgen.text.paragraph import PUNCTUATION, SHORT, SPACES, Line, Paragraph
from cardgen.text.runs import easy_font
from cardgen.text.setting import ALONG, Compositor, line_start
from cardgen.text.shaping import Manner

_STEP = 0.25
_ENDLESS = 100_000.0
TOO_LONG = msg("shorten the text, enlarge its box, or allow a smaller `min_size`")


class Block(NamedTuple):
    """A paragraph broken at one size. Lengths are mm, and `width` is along the lines even where they run down."""

    paragraph: Paragraph
    lines: list[Line]
    size: float
    above: float
    pitch: float
    width: float
    height: float

    def fits(self, box: Box) -> bool:
        return self.width <= box.width + 1e-3 and self.height <= box.height + 1e-3

    def suits(self, box: Box) -> bool:
        """Whether it fits with every phrase whole."""
        return self.fits(box) and not any(line.splits_phrase for line in self.lines)

    def span(self, measure: float) -> tuple[float, float]:
        """Where the ink starts along the measure, and its length."""
        paragraph = self.paragraph
        if paragraph.style.align == "justify" and len(self.lines) > 1:
            return 0.0, measure
        if not paragraph.bases:
            return (measure - self.width) * ALONG.get(paragraph.style.align, 0), self.width
        starts = [line_start(paragraph, line, self.size, measure) for line in self.lines]
        ends = [start + line.width * self.size * PT for start, line in zip(starts, self.lines, strict=True)]
        return min(starts), max(ends) - min(starts)

    def items(self, x: float, top: float, measure: float) -> list[Item]:
        compositor = Compositor(self.paragraph, self.size)
        for number, line in enumerate(self.lines):
            compositor.set_line(line, x, top + self.above + number * self.pitch, measure)
        return compositor.items + compositor.readings


def one_line(text: str, fonts: Fonts, style: Style, box: Box, down: float) -> Text | None:
    """Plain text that fits one line of its box, as most names and numbers do. It is set as `fit` would, but sooner.

    `down` is the share of the spare height that goes above it.
    """
    if len(text) > SHORT or text[-1] in SPACES or PUNCTUATION.search(text):
        return None
    font = easy_font(text, fonts, style)
    if font is None:
        return None
    glyphs, widths, moves, _, spelling = fonts.shape(font, text, Manner(style.language, style.features))
    em = style.size * PT
    width = sum(widths) * em
    if width > box.width or em > box.height:
        return None
    x = box.x + (box.width - width) * ALONG.get(style.align, 0)
    baseline = box.y + (box.height - em) * down + ASCENT * em
    return Text(x, baseline, text, font, style.size, style.colour, width, 0.0, glyphs, moves, spelling)


def break_block(paragraph: Paragraph, size: float, measure: float, anywhere: bool = False) -> Block:
    em, above, below = size * PT, paragraph.above, paragraph.below
    lines = paragraph.lines(measure / em, anywhere)
    pitch = max(paragraph.style.line_height, 1.05 + above + below if above else 0) * em
    height = (len(lines) - 1) * pitch + (1 + above + below) * em
    return Block(paragraph, lines, size, above * em, pitch, max([line.width for line in lines]) * em, height)


def unwrapped(at_size: Callable[[float], Paragraph], size: float, box: Box, smallest: float) -> Block | None:
    """The largest setting in which no line is wrapped, if there is one."""
    block = break_block(at_size(size), size, math.inf)
    if not block.fits(box):
        size = size * min(box.width / max(block.width, 1e-6), box.height / block.height) // _STEP * _STEP
        if size < smallest:
            return None
        block = break_block(at_size(size), size, math.inf)
    return block if block.fits(box) else None


def fit(at_size: Callable[[float], Paragraph], size: float, box: Box, smallest: float) -> Block:
    """The largest setting that fits, or else the smallest. Whole phrases come before size, and fitting before those."""
    best = break_block(at_size(size), size, box.width)
    if best.suits(box):
        return best
    sizes = [size - step * _STEP for step in range(int((size - smallest) / _STEP) + 1)]
    if smallest < sizes[-1]:
        sizes.append(smallest)

    def search(is_good: Callable[[Block, Box], bool], anywhere: bool) -> Block:
        def block(size: float) -> Block:
            return break_block(at_size(size), size, box.width, anywhere)

        return block(sizes[min(bisect_left(sizes, True, key=lambda size: is_good(block(size), box)), len(sizes) - 1)])

    for is_good, anywhere in (Block.suits, False), (Block.fits, False), (Block.fits, True):
        best = search(is_good, anywhere)
        if is_good(best, box):
            break
    return best


def check_fits(block: Block, box: Box, hint: str = TOO_LONG) -> None:
    if block.fits(box):
        return
    text = block.paragraph.text.replace("\n", " ")
    sample = text if len(text) <= 24 else text[:23] + "…"
    if block.width > box.width + 1e-3:
        need = msg("an unbreakable part is {need:.1f} mm wide, and there is {room:.1f} mm")
        if block.paragraph.vertical:
            need = msg("an unbreakable part is {need:.1f} mm long, and there is {room:.1f} mm")
        need = need.given(need=block.width, room=box.width)
    else:
        need = msg("{lines} line(s) need {need:.1f} mm of height, and there is {room:.1f} mm")
        if block.paragraph.vertical:
            need = msg("{lines} column(s) need {need:.1f} mm of width, and there is {room:.1f} mm")
        need = need.given(lines=len(block.lines), need=block.height, room=box.height)
    message = msg("the text '{text}' does not fit at {size:g} pt: {need}", text=sample, size=block.size, need=need)
    raise Fault("overflow", message, hint)


def label(text: str, size: float, fonts: Fonts | None = None, *, bold: bool = False, colour: Colour = BLACK) -> Frame:
    """A frame just as large as the text. A label is no part of the game, so it leaves out what no font has."""
    fonts = fonts or Fonts()
    style = Style(size, bold=bold, colour=colour, direction="ltr")

    def measured(words: str) -> Paragraph | None:
        try:
            return Paragraph(as_is(" ".join(words.split()) or " "), fonts, style)
        except CardgenError:
            return None

    with ledger.recording():
        if line := one_line(" ".join(text.split()) or " ", fonts, style, Box(0, 0, _ENDLESS, _ENDLESS), 0):
            return Frame(line.box.size, [line])
        paragraph = measured(text[:200]) or measured("".join(filter(measured, text[:200])).strip(" ·")) or measured("")
        assert paragraph
        block = break_block(paragraph, size, math.inf)
        return Frame(Size(max(block.width, 0.01), block.height), block.items(0, 0, block.width))


def note(markup: str, box: Box, style: Style, *, middle: bool = False) -> list[Item]:
    """Shrinks by a quarter at most. It hangs from the top of the box, unless it is set in the `middle`."""
    paragraph = Paragraph(parse(markup), Fonts(), style)
    block = fit(lambda _: paragraph, style.size, box, style.size * 0.75)
    check_fits(block, box)
    top = box.y + (box.height - block.height) / 2 if middle else box.y
    return block.items(box.x, top, box.width)
