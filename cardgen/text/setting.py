"""Broken lines, set as positioned runs.

A line is laid out as if it were level. A column is the same line turned a quarter clockwise about the origin, so its
`x` is the page's y, and its `top` is minus the page's x.
"""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from cardgen.model.frame import ASCENT, Group, Item, Shape, Text
from cardgen.model.geometry import Matrix, move, polyline
from cardgen.model.units import PT
from cardgen.runtime.script import has_japanese
from cardgen.text.bidi import visual_order
from cardgen.text.markup import UNSEEN
from cardgen.text.paragraph import FRACTION, INLINE_GAP, RUBY, RUBY_ROOM, Fraction, Inline, Line, Paragraph
from cardgen.text.runs import ACROSS, SIDEWAYS, UPRIGHT, Run
from cardgen.text.shaping import Shaped, spread

# The share of a line's spare room that goes before it.
ALONG = {"center": 0.5, "right": 1.0}
_MOST_TRACKING = 0.15
# In ems: the thickness of a line under or through words, and how far each stands above the baseline.
_RULE, _UNDERLINE, _STRIKE = 0.055, -0.16, 0.3
_QUARTER_TURN = Matrix(0, 1, -1, 0, 0, 0)


def line_start(paragraph: Paragraph, line: Line, size: float, measure: float) -> float:
    """How far the line stands from the left of its measure, in mm."""
    align = paragraph.style.align
    if paragraph.bases and paragraph.bases[line.start] and (align == "start" or (align == "justify" and line.last)):
        align = "right"
    return (measure - line.width * size * PT) * ALONG[align] if align in ALONG else 0.0


class Compositor:
    """Sets a paragraph at one size. Its `readings` are kept apart, so that copied text is not mixed with them."""

    def __init__(self, paragraph: Paragraph, size: float, is_reading: bool = False) -> None:
        self._paragraph, self._size, self._em, self._is_reading = paragraph, size, size * PT, is_reading
        self.items: list[Item] = []
        self.readings: list[Item] = []

    def set_line(self, line: Line, x: float, top: float, measure: float) -> None:
        """`top` is the em box's."""
        paragraph, em, start, end = self._paragraph, self._em, line.start, line.end
        if start == end:
            return
        x += line_start(paragraph, line, self._size, measure)
        if line.indent and not (paragraph.bases and paragraph.bases[start]):
            x += line.indent * em
        is_justified = paragraph.style.align == "justify" and not line.last and end - start > 1
        tracking, spaces, gap = self._justified(line, measure) if is_justified else (0.0, [], 0.0)
        origin = paragraph.origin(start)

        def at(index: int) -> float:
            stretch = tracking * (index - start) + gap * bisect_right(spaces, index)
            return x + (paragraph.x(index) - origin) * em + stretch

        cuts = paragraph.cuts[bisect_right(paragraph.cuts, start) : bisect_left(paragraph.cuts, end)]
        if spaces:
            cuts = sorted({*cuts, *spaces} - {end})
        pieces = [(first, stop, at(first)) for first, stop in pairwise([start, *cuts, end])]
        if paragraph.bases:
            right = x + (line.width - line.indent) * em + gap * len(spaces) + tracking * (end - start - 1)
            pieces = self._reordered(pieces, right)
        for first, stop, left in pieces:
            self._set_piece(first, stop, left, top, tracking, line.hyphen and stop == end)
        readings = paragraph.readings
        if not readings:
            return
        for first, stop, words in readings[bisect_left(readings, (start,)) : bisect_left(readings, (end,))]:
            right = at(stop - 1) + (paragraph.widths[stop - 1] - paragraph.style.letter_spacing) * em
            left = (at(first) + right - words.length * RUBY * em) / 2
            lift = RUBY_ROOM + paragraph.lift(paragraph.run_at(first))
            self.readings += Compositor(words, self._size * RUBY, is_reading=True).whole(left, top - lift * em)

    def whole(self, x: float, top: float) -> list[Item]:
        """A reading or a fraction's figures, on one line."""
        words = self._paragraph
        for first, stop in pairwise([*words.cuts, len(words.text)]):
            self._set_piece(first, stop, x + (words.x(first) - words.x(0)) * self._em, top)
        return self.items

    def _justified(self, line: Line, measure: float) -> tuple[float, list[int], float]:
        """The mm to add after each character; or the places after spaces, and the mm to add at each."""
        paragraph, start, end = self._paragraph, line.start, line.end
        slack = measure - line.width * self._em
        if has_japanese(paragraph.text[start:end]):
            return min(slack / (end - start - 1), _MOST_TRACKING * self._em), [], 0.0
        words = paragraph.bullets.get(start, start)
        spaces = [index + 1 for index in range(words, end) if paragraph.text[index] == " "]
        return 0.0, spaces, slack / max(len(spaces), 1)

    def _reordered(self, pieces: list[tuple[int, int, float]], right: float) -> list[tuple[int, int, float]]:
        """Each piece is its first character, the one after its last, and its left."""
        levels = [self._paragraph.run_at(first).level for first, _, _ in pieces]
        edges = [*(left for _, _, left in pieces), right]
        left, placed = edges[0], []
        for index in visual_order(levels):
            first, stop, _ = pieces[index]
            room, stretch = edges[index + 1] - edges[index], 0.0
            # The stretch of a justified space goes on the side where the space is.
            if levels[index] % 2 and index < len(pieces) - 1:
                stretch = room - sum(self._paragraph.widths[first:stop]) * self._em
            placed.append((first, stop, left + stretch))
            left += room
        return placed

    def _set_piece(
        self, first: int, stop: int, x: float, top: float, tracking: float = 0, hyphen: bool = False
    ) -> None:
        paragraph, em = self._paragraph, self._em
        run = paragraph.run_at(first)
        if found := paragraph.objects.get(first):
            at = x + INLINE_GAP * em, top + em / 2
            self.items += self._inline(found, *at) if isinstance(found, Inline) else self._fraction(found, run, *at)
            return
        top -= run.voice.rise * em
        string = paragraph.text[first:stop]
        shaped = None if hyphen or run.stance == ACROSS else run.shaped.part(first - run.start, stop - run.start)
        if shaped is None:
            string += "-" * hyphen
            shaped = paragraph.fonts.shape(run.font, string, run.manner._replace(before="", after=""))
        if shaped.glyphs and run.stance:
            self.items += self._in_column(run, string, shaped, x, top, tracking)
        elif shaped.glyphs:
            self.items += self._letters(run, string, shaped, x, top + ASCENT * em, tracking)
        if run.voice.underline or run.voice.struck:
            self._rule(run, x, top, sum(paragraph.widths[first:stop]) * em + tracking * (stop - first))

    def _in_column(self, run: Run, string: str, shaped: Shaped, y: float, top: float, tracking: float) -> list[Item]:
        middle, own = -top - self._em / 2, self._em * run.voice.scale
        if run.stance == UPRIGHT:
            return self._letters(run, string, shaped, middle, y, tracking)
        if run.stance == SIDEWAYS:
            letters = self._letters(run, string, shaped, y, -middle + (ASCENT - 0.5) * own, tracking)
            return [Group(tuple(letters), _QUARTER_TURN)]
        # Level, and narrowed to the column where need be.
        width = sum(shaped.widths) * own
        letters = self._letters(run, string, shaped, middle - width / 2, y + ASCENT * own, 0.0)
        if width <= 1.1 * own:
            return letters
        squeeze = 1.1 * own / width
        return [Group(tuple(letters), Matrix(squeeze, 0, 0, 1, middle * (1 - squeeze), 0))]

    def _letters(self, run: Run, string: str, shaped: Shaped, x: float, y: float, tracking: float) -> list[Item]:
        glyphs, widths, moves, clusters, spelling = shaped
        size, colour = self._size * run.voice.scale, run.voice.colour or self._paragraph.style.colour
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
        flags = run.stance == UPRIGHT, backward, None, False, self._is_reading
        text = Text(x, y, string, run.font, size, colour, width, tracking, glyphs, moves, spelling, *flags)
        if not run.font.pictured:
            return [text]
        from cardgen.text.effects import as_pictures

        return as_pictures(text, run.font, self._paragraph.fonts)

    def _rule(self, run: Run, x: float, top: float, length: float) -> None:
        """Lines under and through a run. A column has its underline on the right."""
        em, own, vertical = self._em, self._em * run.voice.scale, self._paragraph.vertical
        under, through = top + ASCENT * em - _UNDERLINE * own, top + ASCENT * em - _STRIKE * own
        if vertical:
            under, through = top + (em - 1.1 * own) / 2, top + em / 2
        colour = run.voice.colour or self._paragraph.style.colour
        for y in [under] * run.voice.underline + [through] * run.voice.struck:
            ends = ((-y, x), (-y, x + length)) if vertical else ((x, y), (x + length, y))
            self.items.append(Shape(polyline(*ends), None, colour, _RULE * own))

    def _fraction(self, fraction: Fraction, run: Run, x: float, middle: float) -> list[Item]:
        """It stands level in a column too. Its bar is at the height of a minus sign."""
        em, own = self._em, FRACTION * self._em
        width, height = (side * em for side in fraction.room(vertical=False))
        if self._paragraph.vertical:
            x, middle = -middle - width / 2, x + height / 2
        items: list[Item] = []
        for side, top in (fraction.over, middle - 1.06 * own), (fraction.under, middle + 0.06 * own):
            items += Compositor(side, self._size * FRACTION).whole(x + (width - side.length * own) / 2, top)
        colour, thickness = run.voice.colour or self._paragraph.style.colour, _RULE * em * max(run.font.weight / 500, 1)
        return [*items, Shape(polyline((x, middle), (x + width, middle)), None, colour, thickness)]

    def _inline(self, inline: Inline, x: float, middle: float) -> list[Item]:
        size = inline.frame.size
        if self._paragraph.vertical:
            scale = inline.height * self._em / max(size)
            return [Group((inline.frame,), move(-middle - size.width * scale / 2, x, scale))]
        scale = inline.height * self._em / size.height
        return [Group((inline.frame,), move(x, middle - size.height * scale / 2, scale))]
