"""Broken lines, set as positioned runs.

A line is laid out as if it were level. A column is the same line turned a quarter clockwise about the origin, so its
`x` is the page's y, and its `top` is minus the page's x.
"""

from bisect import bisect_left, bisect_right
from itertools import pairwise, takewhile
from typing import NamedTuple

from cardgen.model.frame import ASCENT, Group, Item, Shape, Text
from cardgen.model.geometry import Matrix, move, polyline
from cardgen.model.units import PT
from cardgen.runtime.script import has_japanese
from cardgen.text.bidi import visual_order
from cardgen.text.fonts import Fonts
from cardgen.text.markup import UNSEEN
from cardgen.text.paragraph import FRACTION, FRACTION_HEIGHT, RUBY, Fraction, Line, Paragraph
from cardgen.text.runs import INLINE_GAP, Inline, Run
from cardgen.text.shaping import Shaped, spread
from cardgen.text.style import Style
from cardgen.text.vertical import ACROSS, SIDEWAYS, UPRIGHT

RUBY_ROOM = RUBY + 0.05
_MOST_TRACKING = 0.15
# In ems: the thickness of a line under or through words, and how far each stands above the baseline.
_RULE, _UNDERLINE, _STRIKE = 0.055, -0.16, 0.3
_QUARTER_TURN = Matrix(0, 1, -1, 0, 0, 0)


class _Piece(NamedTuple):
    """The characters from `first` to `stop`, which start at `left` and take `room` mm with the space after them."""

    first: int
    stop: int
    left: float
    room: float


def headroom(paragraph: Paragraph, style: Style) -> tuple[float, float]:
    """How many ems readings, pictures and larger type stand above and below the text."""
    if paragraph.is_plain:
        return 0.0, 0.0
    above = below = 0.0
    for inline in paragraph.inlines.values():
        above = below = max(below, (inline.height - 1) / 2)
    for fraction in paragraph.fractions.values():
        above = below = max(below, ((fraction.width if style.vertical else FRACTION_HEIGHT) - 1) / 2)
    share = 0.5 if style.vertical else ASCENT
    for run in paragraph.runs:
        if run.voice.scale > 1:
            above = max(above, (run.voice.scale - 1) * share)
            below = max(below, (run.voice.scale - 1) * (1 - share))
    for reading in paragraph.readings:
        above = max(above, RUBY_ROOM + max(paragraph.run_at(reading.start).voice.scale - 1, 0) * share)
    return above, below


def line_start(paragraph: Paragraph, line: Line, style: Style, measure: float) -> float:
    """How far the line stands from the left of its measure, in mm."""
    align = style.align
    if align in ("start", "justify"):
        backward = paragraph.bases and paragraph.bases[line.start]
        align = "right" if backward and (align == "start" or line.last) else "left"
    if align == "left":
        return 0.0
    slack = measure - line.width * style.size * PT
    return slack / 2 if align == "center" else slack


def set_line(
    paragraph: Paragraph, line: Line, style: Style, x: float, top: float, measure: float
) -> tuple[list[Item], list[Item]]:
    """A line's text and its readings, apart so that copied text is not mixed with them. `top` is the em box's."""
    start, end = line.start, line.end
    if start == end:
        return [], []
    em = style.size * PT
    x += line_start(paragraph, line, style, measure)
    if paragraph.is_plain and style.align != "justify" and not line.hyphen:
        return _set_plainly(paragraph, line, style, x, top + ASCENT * em), []
    tracking, spaces, gap = _justify(paragraph, line, style, measure)
    if not (paragraph.bases and paragraph.bases[start]):
        x += line.indent * em

    def at(index: int) -> float:
        return x + paragraph.x(index, start) * em + tracking * (index - start) + gap * bisect_right(spaces, index)

    cuts = paragraph.cuts[bisect_right(paragraph.cuts, start) : bisect_right(paragraph.cuts, end - 1)]
    if spaces:
        cuts = sorted({*cuts, *spaces} - {end})
    items: list[Item] = []
    if paragraph.bases:
        right = x + (line.width - line.indent) * em + gap * len(spaces) + tracking * (end - start - 1)
        lefts = [*map(at, [start, *cuts]), right]
        spans = zip(pairwise([start, *cuts, end]), pairwise(lefts), strict=True)
        pieces = [_Piece(first, stop, left, following - left) for (first, stop), (left, following) in spans]
        for first, stop, left, _ in _reordered(paragraph, pieces, em):
            items += _set_piece(paragraph, first, stop, line.hyphen and stop == end, style, left, top, tracking)
    else:
        for first, stop in pairwise([start, *cuts, end]):
            items += _set_piece(paragraph, first, stop, line.hyphen and stop == end, style, at(first), top, tracking)
    readings: list[Item] = []
    earlier = bisect_left(paragraph.readings, start, key=lambda reading: reading.start)
    for first, stop, words in takewhile(lambda reading: reading.start < end, paragraph.readings[earlier:]):
        right = at(stop - 1) + (paragraph.widths[stop - 1] - style.letter_spacing) * em
        left = (at(first) + right - words.length * RUBY * em) / 2
        lift = max(paragraph.run_at(first).voice.scale - 1, 0) * (0.5 if style.vertical else ASCENT)
        small = style._replace(size=style.size * RUBY)
        for item in _set_whole(words, small, left, top - (RUBY_ROOM + lift) * em):
            readings.append(item._replace(is_reading=True) if isinstance(item, Text) else item)
    return items, readings


def _set_whole(words: Paragraph, style: Style, x: float, top: float) -> list[Item]:
    """A reading or a fraction's figures, on one line."""
    items: list[Item] = []
    for first, stop in pairwise([*words.cuts, len(words.text)]):
        along = x + (words.x(first, 0) - words.x(0, 0)) * style.size * PT
        items += _set_piece(words, first, stop, False, style, along, top, 0.0)
    return items


def _set_plainly(paragraph: Paragraph, line: Line, style: Style, x: float, baseline: float) -> list[Item]:
    """What `set_line` comes to for one run with a glyph for each character, in a third of the time."""
    run, em = paragraph.runs[0], style.size * PT
    glyphs, widths, moves, _, _ = run.shaped
    items: list[Item] = []
    first = line.start
    for stop in (*paragraph.cuts[bisect_right(paragraph.cuts, first) :], line.end):
        stop = min(stop, line.end)
        left = x + paragraph.x(first, line.start) * em
        part = slice(first, stop)
        string, width = paragraph.text[part], sum(widths[part]) * em
        items.append(
            Text(left, baseline, string, run.font, style.size, style.colour, width, 0.0, glyphs[part], moves[part])
        )
        if stop == line.end:
            break
        first = stop
    return items


def _justify(paragraph: Paragraph, line: Line, style: Style, measure: float) -> tuple[float, list[int], float]:
    """The mm to add after each character; or the places after spaces, and the mm to add at each."""
    start, end, text = line.start, line.end, paragraph.text
    if style.align != "justify" or line.last or end - start < 2:
        return 0.0, [], 0.0
    em = style.size * PT
    slack = measure - line.width * em
    if has_japanese(text[start:end]):
        return min(slack / (end - start - 1), _MOST_TRACKING * em), [], 0.0
    words = paragraph.bullets.get(start, start)
    spaces = [index + 1 for index in range(words, end) if text[index] == " "]
    return 0.0, spaces, slack / max(len(spaces), 1)


def _reordered(paragraph: Paragraph, pieces: list[_Piece], em: float) -> list[_Piece]:
    levels = [paragraph.run_at(piece.first).level for piece in pieces]
    left = pieces[0].left
    placed = []
    for index in visual_order(levels):
        piece = pieces[index]
        # The stretch of a justified space goes on the side where the space is.
        stretch = 0.0
        if levels[index] % 2 and index < len(pieces) - 1:
            stretch = piece.room - sum(paragraph.widths[piece.first : piece.stop]) * em
        placed.append(piece._replace(left=left + stretch))
        left += piece.room
    return placed


def _set_piece(
    paragraph: Paragraph, first: int, stop: int, hyphen: bool, style: Style, x: float, top: float, tracking: float
) -> list[Item]:
    run = paragraph.run_at(first)
    em = style.size * PT
    if first in paragraph.inlines:
        return [_set_inline(paragraph.inlines[first], x + INLINE_GAP * em, top + em / 2, em, style.vertical)]
    if first in paragraph.fractions:
        return _set_fraction(paragraph.fractions[first], run, style, x + INLINE_GAP * em, top + em / 2)
    items = _set_letters(paragraph, run, first, stop, hyphen, style, x, top - run.voice.rise * em, tracking)
    if run.voice.underline or run.voice.struck:
        length = sum(paragraph.widths[first:stop]) * em + tracking * (stop - first)
        items += _rules(run, style, x, top - run.voice.rise * em, length)
    return items


def _set_letters(
    paragraph: Paragraph,
    run: Run,
    first: int,
    stop: int,
    hyphen: bool,
    style: Style,
    x: float,
    top: float,
    tracking: float,
) -> list[Item]:
    em, fonts = style.size * PT, paragraph.fonts
    string = paragraph.text[first:stop]
    shaped = None if hyphen else run.shaped.part(first - run.start, stop - run.start)
    if shaped is None:
        string += "-" * hyphen
        shaped = fonts.shape(run.font, string, run.manner._replace(before="", after=""))
    if not shaped.glyphs:
        return []
    if run.stance == UPRIGHT:
        text = _text(run, string, shaped, style, -top - em / 2, x, tracking)
    elif run.stance == ACROSS:
        return _set_across(run, string, style, -top - em / 2, x, fonts)
    elif run.stance == SIDEWAYS:
        baseline = top + (0.5 + (ASCENT - 0.5) * run.voice.scale) * em
        return [
            Group(tuple(_printed(_text(run, string, shaped, style, x, baseline, tracking), run, fonts)), _QUARTER_TURN)
        ]
    else:
        text = _text(run, string, shaped, style, x, top + ASCENT * em, tracking)
    return _printed(text, run, fonts)


def _text(run: Run, string: str, shaped: Shaped, style: Style, x: float, y: float, tracking: float) -> Text:
    glyphs, widths, moves, clusters, spelling = shaped
    size = style.size * run.voice.scale
    width = sum(widths) * size * PT + tracking * (len(string) - 1)
    backward = run.level % 2 == 1
    if clusters:
        string = string.translate(UNSEEN)
        if tracking:
            gaps = [0.0] * len(widths)
            for cluster, following in pairwise([*dict.fromkeys(clusters), len(widths)]):
                gaps[cluster] = tracking * (following - cluster) / (size * PT)
            moves, tracking = spread(moves, list(clusters), gaps, backward), 0.0
    if backward:
        glyphs, moves = glyphs[::-1], moves[::-1]
        # Readers turn right-to-left text round a character at a time.
        spelling = tuple(chars[::-1] for chars in reversed(spelling or string))
    colour = run.voice.colour or style.colour
    down = run.stance == UPRIGHT
    return Text(x, y, string, run.font, size, colour, width, tracking, glyphs, moves, spelling, down, backward)


def _printed(text: Text, run: Run, fonts: Fonts) -> list[Item]:
    if not run.font.pictured:
        return [text]
    from cardgen.text.pictured import as_pictures

    return as_pictures(text, run.font, fonts)


def _set_across(run: Run, string: str, style: Style, middle: float, y: float, fonts: Fonts) -> list[Item]:
    """Level in a column, and narrowed to it where need be."""
    em = style.size * PT * run.voice.scale
    shaped = fonts.shape(run.font, string, run.manner)
    width = sum(shaped.widths) * em
    text = _text(run, string, shaped, style, middle - width / 2, y + ASCENT * em, 0.0)
    if width <= 1.1 * em:
        return _printed(text, run, fonts)
    squeeze = 1.1 * em / width
    return [Group(tuple(_printed(text, run, fonts)), Matrix(squeeze, 0, 0, 1, middle * (1 - squeeze), 0))]


def _rules(run: Run, style: Style, x: float, top: float, length: float) -> list[Item]:
    """Lines under and through a run. A column has its underline on the right."""
    em = style.size * PT
    own = em * run.voice.scale
    under, through = top + ASCENT * em - _UNDERLINE * own, top + ASCENT * em - _STRIKE * own
    if style.vertical:
        under, through = top + (em - 1.1 * own) / 2, top + em / 2
    rules: list[Item] = []
    for y in [under] * run.voice.underline + [through] * run.voice.struck:
        ends = ((-y, x), (-y, x + length)) if style.vertical else ((x, y), (x + length, y))
        rules.append(Shape(polyline(*ends), None, run.voice.colour or style.colour, _RULE * own))
    return rules


def _set_fraction(fraction: Fraction, run: Run, style: Style, x: float, middle: float) -> list[Item]:
    """It stands level in a column too. Its bar is at the height of a minus sign."""
    em = style.size * PT
    width, own = fraction.width * em, FRACTION * em
    if style.vertical:
        x, middle = -middle - width / 2, x + FRACTION_HEIGHT * em / 2
    small = style._replace(size=style.size * FRACTION, direction="ltr")
    items: list[Item] = []
    for side, top in (fraction.over, middle - 1.06 * own), (fraction.under, middle + 0.06 * own):
        items += _set_whole(side, small, x + (width - side.length * own) / 2, top)
    thickness = _RULE * em * max(run.font.weight / 500, 1)
    return [
        *items,
        Shape(polyline((x, middle), (x + width, middle)), None, run.voice.colour or style.colour, thickness),
    ]


def _set_inline(inline: Inline, x: float, middle: float, em: float, vertical: bool) -> Group:
    size = inline.frame.size
    if not vertical:
        scale = inline.height * em / size.height
        return Group((inline.frame,), move(x, middle - size.height * scale / 2, scale))
    scale = inline.height * em / max(size)
    return Group((inline.frame,), move(-middle - size.width * scale / 2, x, scale))
