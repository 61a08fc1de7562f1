"""A text, shaped once in ems so that it can be broken and set at any size."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from itertools import accumulate
from typing import NamedTuple

from cardgen.model.lettering import TextStyle
from cardgen.runtime.script import KANA
from cardgen.text.bidi import levels_of
from cardgen.text.breaks import (
    CLOSING,
    OPENING,
    SOFT_HYPHEN,
    STOPS,
    can_break,
    hyphenation_points,
    phrase_starts,
    thai_word_starts,
)
from cardgen.text.fonts import Fonts
from cardgen.text.markup import Marked, StyledSpan
from cardgen.text.runs import Inline, Run, cut_into_runs, easy_run
from cardgen.text.style import Style
from cardgen.text.vertical import ACROSS

RUBY = 0.5
# In ems: the size of a fraction's figures, and its whole height.
FRACTION, FRACTION_HEIGHT = 0.8, 1.7
_RUBY_GAP = 0.25
_OVERHANGABLE = re.compile(f"[{KANA}、。]")
PUNCTUATION = re.compile("[" + "".join(sorted(char for char in OPENING | CLOSING | STOPS if char > "\u3000")) + "]")
_SPACES = " \u3000"


class Reading(NamedTuple):
    start: int
    end: int
    words: "Paragraph"


class Fraction(NamedTuple):
    over: "Paragraph"
    under: "Paragraph"

    @property
    def width(self) -> float:
        """Its bar's, in the ems of the text around it."""
        return (max(self.over.length, self.under.length) + 0.2) * FRACTION


class Line(NamedTuple):
    """`width` is in ems, and includes the `indent` under a bullet and the `hyphen`."""

    start: int
    end: int
    width: float
    last: bool
    splits_phrase: bool = False
    hyphen: bool = False
    indent: float = 0.0


class Paragraph:
    """`widths` holds each character's length along the line.

    Sparse tables adjust the spacing at an index: `kern` between two characters on one line, `lead` where a line
    starts there, and `trail` where one ends there. `bases` holds each character's paragraph level, if any run back.
    """

    def __init__(self, marked: Marked, fonts: Fonts, style: Style, inlines: Mapping[int, Inline] | None = None) -> None:
        self.text = marked.text
        self.inlines = inlines or {}
        self.bases: list[int] = []
        self.bullets = dict(marked.bullets)
        self.kern: dict[int, float] = {}
        self.lead: dict[int, float] = {}
        self.trail: dict[int, float] = {}
        self.readings: list[Reading] = []
        self.fonts = fonts
        self._marked, self._style = marked, style
        self._spacing = style.letter_spacing
        self._unbreakable: set[int] = set()
        self.fractions = {index: self._fraction(index, over, under) for index, over, under in marked.fractions}
        # One run, with one glyph for each character and nothing beside it.
        self.is_plain = False
        self._shape()
        self._tidy_punctuation()
        if marked.rubies:
            self._shape_readings()
            self._make_room_for_readings()
        # Where one positioned run must end and the next begin.
        self.cuts = sorted({*self._starts, *self.kern}) if self.kern else self._starts
        steps = self.widths.copy() if self.kern else self.widths
        for index, amount in self.kern.items():
            if index < len(steps):
                steps[index] += amount
        self._edges = list(accumulate(steps, initial=0.0))

    @property
    def length(self) -> float:
        """On one line, with nothing trimmed."""
        return self._edges[-1]

    @cached_property
    def phrases(self) -> frozenset[int]:
        return phrase_starts(self.text, self._style.vertical)

    @cached_property
    def _word_starts(self) -> frozenset[int]:
        return thai_word_starts(self.text)

    @cached_property
    def _hyphens(self) -> frozenset[int]:
        return hyphenation_points(self.text, self._style.language)

    def _fraction(self, index: int, *sides: Marked) -> Fraction:
        """Its figures take the look of the words around them, but not their size."""
        style = self._style._replace(letter_spacing=0.0, direction="ltr")
        looks = [span.style for span in self._marked.spans if span.start <= index < span.end]
        looks = [look._replace(size=None, scale=1.0, rise=0.0, underline=False) for look in looks]
        paragraphs = []
        for side in sides:
            spans = (*(StyledSpan(0, len(side.text), look) for look in looks), *side.spans)
            paragraphs.append(Paragraph(side._replace(spans=spans), self.fonts, style))
        # The whole number of a mixed fraction stays with it.
        if self.text[:index][-1:].isdecimal():
            self._unbreakable.add(index)
        return Fraction(*paragraphs)

    def _shape(self) -> None:
        style = self._style
        objects = {index: inline.length(style.vertical) for index, inline in self.inlines.items()}
        for index, fraction in self.fractions.items():
            objects[index] = FRACTION_HEIGHT if style.vertical else fraction.width
        if not self._marked.spans and not objects and (run := easy_run(self.text, self.fonts, style)):
            self.runs, self._starts, self.widths = [run], [0], list(run.shaped.widths)
            self.is_plain = not (run.shaped.clusters or self._marked.rubies or self.bullets)
            return
        levels = None
        if both_ways := levels_of(self.text, style.direction):
            levels, self.bases = both_ways
        self.runs = cut_into_runs(self._marked, self.fonts, style, objects, levels)
        self._starts = [run.start for run in self.runs]
        self.widths = []
        for run in self.runs:
            scale = run.voice.scale
            self.widths += run.shaped.widths if scale == 1 else [width * scale for width in run.shaped.widths]
            if run.stance == ACROSS:
                self._unbreakable.update(range(run.start + 1, run.end))
            if run.voice.rise:
                self._unbreakable.update(range(run.start, run.end))

    def _shape_readings(self) -> None:
        style = self._style._replace(letter_spacing=0.0)
        for start, end, reading in self._marked.rubies:
            # A reading takes the colour and font of its word, but not its size or stress.
            voice, spans = self.run_at(start).voice, []
            if voice.colour or voice.family != style.font:
                spans.append(StyledSpan(0, len(reading), TextStyle(voice.family, colour=voice.colour)))
            marked = Marked(reading, tuple(spans))
            words = self.fonts.readings.get((marked, style), partial(Paragraph, marked, self.fonts, style))
            self.readings.append(Reading(start, end, words))
            self._unbreakable.update(range(start + 1, end))

    def _tidy_punctuation(self) -> None:
        """Full-width brackets and stops are half blank. Close that up at a line's ends, and where two of them meet."""
        text = self.text
        for found in PUNCTUATION.finditer(text):
            index = found.start()
            scale = 1.0 if self.is_plain else self.run_at(index).voice.scale
            blank = self.widths[index] - (0.5 + self._spacing) * scale
            if blank < 0.4 * scale:
                continue
            if found[0] in OPENING:
                self.lead[index] = -blank
                if index and PUNCTUATION.match(text, index - 1):
                    self.kern[index] = -blank
            else:
                self.trail[index + 1] = -blank
                if PUNCTUATION.match(text, index + 1):
                    self.kern[index + 1] = -blank

    def _make_room_for_readings(self) -> None:
        """A reading may overhang kana or a stop by one of its own characters. Beyond that, neighbours move aside."""
        text = self.text
        previous_end, previous_reach = -1, 0.0
        for start, end, words in self.readings:
            width = words.length * RUBY
            reach = (width - sum(self.widths[start:end])) / 2
            for index, neighbour, edge in (start, start - 1, self.lead), (end, end, self.trail):
                if reach > 0:
                    allowed = neighbour >= 0 and _OVERHANGABLE.match(text, neighbour)
                    room = min(RUBY, self.widths[neighbour]) if allowed else 0.0
                    self.kern[index] = self.kern.get(index, 0) + max(reach - room, 0)
                    edge[index] = reach
            if previous_end >= 0 and start - previous_end <= 2:
                between = sum(self.widths[previous_end:start])
                between += sum(self.kern.get(index, 0) for index in range(previous_end, start + 1))
                lacking = _RUBY_GAP - (between - previous_reach - reach)
                if lacking > 0:
                    self.kern[start] = self.kern.get(start, 0) + lacking
            previous_end, previous_reach = end, reach

    def run_at(self, index: int) -> Run:
        return self.runs[bisect_right(self._starts, index) - 1]

    def x(self, index: int, start: int) -> float:
        """Where a character starts on the line that starts at `start`."""
        return self._edges[index] + self.kern.get(index, 0) - self._origin(start)

    def _origin(self, start: int) -> float:
        return self._edges[start] + self.kern.get(start, 0) - self.lead.get(start, 0)

    def _line(self, start: int, end: int, indent: float, last: bool = False, hyphen: bool = False) -> Line:
        while end > start and self.text[end - 1] in _SPACES:
            end -= 1
        if end == start:
            return Line(start, end, 0, last)
        width = indent + self._edges[end] - self._origin(start) + self.trail.get(end, 0)
        if self._spacing:
            run = self.run_at(end - 1)
            if run.manner.spacing or run.stance == ACROSS or not run.shaped.glyphs:
                width -= self._spacing * run.voice.scale
        if hyphen:
            run = self.run_at(end - 1)
            hyphen = bool(run.font.glyphs["-"])
            width += (run.font.advances[run.font.glyphs["-"]] + self._spacing) * run.voice.scale * hyphen
        return Line(start, end, width, last, False, hyphen, indent)

    def lines(self, measure: float, phrases: frozenset[int] | None = None) -> list[Line]:
        """Fill lines of `measure` ems, between phrases where there are any.

        What cannot be broken legally is left too long, for the caller to shrink or refuse.
        """
        lines, start = [], 0
        measure += 1e-6
        for part in self.text.split("\n"):
            stop = start + len(part)
            indent = hang = 0.0
            floor = start
            if self.bullets.get(start, stop) < stop:
                floor = self.bullets[start]
                hang = self.x(floor, start)
            while (rest := self._line(start, stop, indent, last=True)).width > measure:
                found = self._break(start, max(start, floor), stop, measure, indent, phrases)
                if found is None:
                    break
                line, start = found
                lines.append(line)
                indent = hang
            lines.append(rest)
            start = stop + 1
        return lines

    def _break(
        self, start: int, floor: int, stop: int, measure: float, indent: float, phrases: frozenset[int] | None
    ) -> tuple[Line, int] | None:
        """The longest line that fits and ends after `floor`, and where the next begins."""
        # One past what fits, since a trailing space or half-blank stop takes less room at the end of a line.
        furthest = min(bisect_right(self._edges, self._origin(start) + measure - indent, start), stop - 1)
        while furthest < stop - 1 and self.text[furthest] in _SPACES:
            furthest += 1
        inside_phrase = too_long = None
        for index, hyphen in self._places(range(furthest, floor, -1)):
            line = self._line(start, index, indent, hyphen=hyphen)
            if line.width > measure:
                too_long = line, index
            elif phrases is None or index in phrases:
                return line, index
            elif not inside_phrase:
                inside_phrase = line._replace(splits_phrase=True), index
        if inside_phrase or too_long:
            return inside_phrase or too_long
        for index, hyphen in self._places(range(max(furthest, floor) + 1, stop)):
            return self._line(start, index, indent, hyphen=hyphen), index
        return None

    def _places(self, indices: range) -> Iterator[tuple[int, bool]]:
        """Those where a line may start, and whether the line before then takes a hyphen."""
        text = self.text
        for index in indices:
            if index in self._unbreakable:
                continue
            if can_break(text, index) or ("\u0e01" <= text[index] <= "\u0e5b" and index in self._word_starts):
                yield index, text[index - 1] == SOFT_HYPHEN
            elif self._style.hyphenate and index in self._hyphens:
                yield index, True
