"""A text, shaped once in ems so that it can be broken and set at any size."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Mapping
from functools import cached_property, partial
from itertools import accumulate
from typing import NamedTuple

from cardgen.model.frame import ASCENT, Frame
from cardgen.model.lettering import Style, TextStyle
from cardgen.runtime.script import KANA, has_japanese
from cardgen.text import breaks
from cardgen.text.fonts import Fonts
from cardgen.text.markup import OBJECT, Marked, StyledSpan
from cardgen.text.runs import ACROSS, Run, cut_into_runs

# In ems: the size of a reading, the room that it takes, and the least gap between two.
RUBY, RUBY_ROOM, _RUBY_GAP = 0.5, 0.55, 0.25
# In ems: the size of a fraction's figures, its whole height, and the gap beside it or a picture.
FRACTION, FRACTION_HEIGHT, INLINE_GAP = 0.8, 1.7, 0.1
# Up to one line of body text counts as short.
SHORT = 40
PUNCTUATION = re.compile(f"[{breaks.OPENING}{breaks.CLOSING}]")
_OVERHANGABLE = re.compile(f"[{KANA}、。]")
SPACES = " \u3000"


class Inline(NamedTuple):
    """A picture in running text, `height` ems tall."""

    frame: Frame
    height: float

    def room(self, vertical: bool) -> tuple[float, float]:
        """Along the line and across it. A wide picture shrinks to a column."""
        aspect = self.frame.size.width / self.frame.size.height
        return self.height * (min(1, 1 / aspect) if vertical else aspect), self.height


class Fraction(NamedTuple):
    over: "Paragraph"
    under: "Paragraph"

    def room(self, vertical: bool) -> tuple[float, float]:
        bar = (max(self.over.length, self.under.length) + 0.2) * FRACTION
        return (FRACTION_HEIGHT, bar) if vertical else (bar, FRACTION_HEIGHT)


class Line(NamedTuple):
    """`width` is in ems, and includes the `indent` under a bullet and the `hyphen`."""

    start: int
    end: int
    width: float
    last: bool
    hyphen: bool = False
    indent: float = 0.0
    splits_phrase: bool = False


class Paragraph:
    """`widths` holds each character's length along the line, and `bases` its paragraph level, if any run back.

    Sparse tables adjust the spacing at an index: `_kern` between two characters on one line, `_lead` where a line
    starts there, and `_trail` where one ends there. Readings, pictures and larger type stand `above` and `below` it.
    """

    def __init__(self, marked: Marked, fonts: Fonts, style: Style, inlines: Mapping[int, Inline] | None = None) -> None:
        self.text, self.fonts, self.style = marked.text, fonts, style
        self.vertical = style.direction == "vertical"
        self.bullets = dict(marked.bullets)
        self.objects: dict[int, Inline | Fraction] = dict(inlines or ())
        self.readings: list[tuple[int, int, Paragraph]] = []
        self.above = self.below = 0.0
        self._kern: dict[int, float] = {}
        self._lead: dict[int, float] = {}
        self._trail: dict[int, float] = {}
        self._unbreakable: set[int] = set()
        self._shape(marked)
        for ruby in marked.rubies:
            self._add_reading(*ruby)
        # Where one positioned run must end and the next begin.
        self.cuts = sorted({*self._starts, *self._kern}) if self._kern else self._starts
        steps = [*self.widths, 0.0]
        for index, amount in self._kern.items():
            steps[index] += amount
        self._edges = list(accumulate(steps, initial=0.0))
        # On one line, with nothing trimmed.
        self.length = self._edges[-2]

    def _shape(self, marked: Marked) -> None:
        for index, over, under in marked.fractions:
            self.objects[index] = Fraction(self._figures(over, index, marked), self._figures(under, index, marked))
            # The whole number of a mixed fraction stays with it.
            if self.text[index - 1 : index].isdecimal():
                self._unbreakable.add(index)
        lengths = {}
        for index, found in self.objects.items():
            along, across = found.room(self.vertical)
            lengths[index] = along + 2 * INLINE_GAP
            self.above = self.below = max(self.below, (across - 1) / 2)
        self.runs, self.bases = cut_into_runs(marked, self.fonts, self.style, lengths)
        self._starts = []
        self.widths: list[float] = []
        for run in self.runs:
            scale = run.voice.scale
            self._starts.append(run.start)
            self._tidy_punctuation(run)
            self.widths += run.shaped.widths if scale == 1 else [width * scale for width in run.shaped.widths]
            if scale > 1:
                self.above = max(self.above, self.lift(run))
                self.below = max(self.below, scale - 1 - self.lift(run))
            if run.voice.rise or run.stance == ACROSS:
                self._unbreakable.update(range(run.start if run.voice.rise else run.start + 1, run.end))

    def _figures(self, side: Marked, index: int, marked: Marked) -> "Paragraph":
        """A fraction's figures take the look of the words around them, but not their size."""
        looks = [span.style for span in marked.spans if span.start <= index < span.end]
        looks = [look._replace(size=None, scale=1.0, rise=0.0, underline=False) for look in looks]
        spans = (*(StyledSpan(0, len(side.text), look) for look in looks), *side.spans)
        return Paragraph(side._replace(spans=spans), self.fonts, self.style._replace(letter_spacing=0, direction="ltr"))

    def _tidy_punctuation(self, run: Run) -> None:
        """Full-width brackets and stops are half blank. Close that up at a line's ends, and where two of them meet."""
        text, start, widths = self.text, run.start, run.shaped.widths
        half = 0.5 + self.style.letter_spacing
        for found in PUNCTUATION.finditer(text, start, run.end):
            index = found.start()
            if widths[index - start] - half < 0.4:
                continue
            blank = (widths[index - start] - half) * run.voice.scale
            if found[0] in breaks.OPENING:
                self._lead[index] = -blank
                if index and PUNCTUATION.match(text, index - 1):
                    self._kern[index] = -blank
            else:
                self._trail[index + 1] = -blank
                if PUNCTUATION.match(text, index + 1):
                    self._kern[index + 1] = -blank

    def _add_reading(self, start: int, end: int, reading: str) -> None:
        """It takes the colour and font of its word, but not its size or stress.

        It may overhang kana or a stop by one of its own characters. Beyond that, neighbours move aside.
        """
        run, style, kern = self.run_at(start), self.style, self._kern
        marked = Marked(reading)
        if run.voice.colour or run.voice.family != style.font:
            look = TextStyle(run.voice.family, colour=run.voice.colour)
            marked = Marked(reading, (StyledSpan(0, len(reading), look),))
        if style.letter_spacing:
            style = style._replace(letter_spacing=0.0)
        words = self.fonts.readings.get((marked, style), partial(Paragraph, marked, self.fonts, style))
        reach = self._reach(start, end, words)
        if reach > 0:
            self._lead[start] = self._trail[end] = reach
            for index, neighbour in (start, start - 1), (end, end):
                allowed = _OVERHANGABLE.match(self.text[neighbour : neighbour + 1])
                room = min(RUBY, self.widths[neighbour]) if allowed else 0.0
                kern[index] = kern.get(index, 0) + max(reach - room, 0)
        if self.readings and start - (previous_end := self.readings[-1][1]) <= 2:
            between = sum(self.widths[previous_end:start])
            between += sum(kern.get(index, 0) for index in range(previous_end, start + 1))
            lacking = _RUBY_GAP - (between - self._reach(*self.readings[-1]) - reach)
            if lacking > 0:
                kern[start] = kern.get(start, 0) + lacking
        self.readings.append((start, end, words))
        self._unbreakable.update(range(start + 1, end))
        self.above = max(self.above, RUBY_ROOM + self.lift(run))

    def _reach(self, start: int, end: int, reading: "Paragraph") -> float:
        """How far a reading stands out on each side of its word."""
        return (reading.length * RUBY - sum(self.widths[start:end])) / 2

    def run_at(self, index: int) -> Run:
        return self.runs[bisect_right(self._starts, index) - 1]

    def lift(self, run: Run) -> float:
        """How far larger type stands above the rest."""
        return max(run.voice.scale - 1, 0) * (0.5 if self.vertical else ASCENT)

    def x(self, index: int) -> float:
        """Where a character would start if the text were all on one line."""
        return self._edges[index] + self._kern.get(index, 0)

    def origin(self, start: int) -> float:
        """On that scale, where a line begins if this character is its first."""
        return self._edges[start] + self._kern.get(start, 0) - self._lead.get(start, 0)

    @cached_property
    def _phrases(self) -> frozenset[int] | None:
        """Where each phrase starts, if the text breaks between phrases."""
        wrap = self.style.wrap
        by_phrase = wrap == "phrase" or (wrap == "auto" and max(map(len, self.text.split("\n"))) <= SHORT)
        return breaks.phrase_starts(self.text, self.vertical) if by_phrase and has_japanese(self.text) else None

    @cached_property
    def _word_starts(self) -> frozenset[int]:
        return breaks.thai_word_starts(self.text)

    @cached_property
    def _hyphens(self) -> frozenset[int]:
        return breaks.hyphenation_points(self.text, self.style.language)

    def lines(self, measure: float, anywhere: bool = False) -> list[Line]:
        """Fill lines of `measure` ems. With `anywhere`, they fill up even where that splits a phrase.

        What cannot be broken legally is left too long, for the caller to shrink or refuse.
        """
        lines = self._filled(measure + 1e-6, anywhere)
        if self.objects and len(lines) > 1 and not has_japanese(self.text):
            # A number stays with its icon, as in 2 [[coin]], where that takes no more lines.
            counted = {found.end() for found in re.finditer(rf"\d (?={OBJECT})", self.text)}
            if any(line.start in counted for line in lines):
                whole = self._filled(measure + 1e-6, anywhere, set(range(len(self.text))) - counted)
                if len(whole) == len(lines) and not any(line.splits_phrase for line in whole):
                    return whole
        return lines

    def _filled(self, measure: float, anywhere: bool, phrases: Container[int] | None = None) -> list[Line]:
        lines, start = [], 0
        for part in self.text.split("\n"):
            stop = start + len(part)
            indent = hang = 0.0
            floor = start
            if self.bullets.get(start, stop) < stop:
                floor = self.bullets[start]
                hang = self.x(floor) - self.origin(start)
            while (rest := self._line(start, stop, indent, last=True)).width > measure:
                phrases = phrases or (None if anywhere else self._phrases)
                found = self._break(start, max(start, floor), stop, measure, indent, phrases)
                if found is None:
                    break
                line, start = found
                lines.append(line)
                indent = hang
            lines.append(rest)
            start = stop + 1
        return lines

    def _line(self, start: int, end: int, indent: float, last: bool = False, hyphen: bool = False) -> Line:
        while end > start and self.text[end - 1] in SPACES:
            end -= 1
        if end == start:
            return Line(start, end, 0, last)
        width = indent + self._edges[end] - self.origin(start) + self._trail.get(end, 0)
        spacing = self.style.letter_spacing
        if spacing or hyphen:
            run = self.run_at(end - 1)
            if run.manner.spacing or run.stance == ACROSS or not run.shaped.glyphs:
                width -= spacing * run.voice.scale
            hyphen = hyphen and bool(run.font.glyphs["-"])
            if hyphen:
                width += (run.font.advances[run.font.glyphs["-"]] + spacing) * run.voice.scale
        return Line(start, end, width, last, hyphen, indent)

    def _break(
        self, start: int, floor: int, stop: int, measure: float, indent: float, phrases: Container[int] | None
    ) -> tuple[Line, int] | None:
        """The longest line that fits and ends after `floor`, and where the next begins."""
        furthest = bisect_right(self._edges, self.origin(start) + measure - indent, start + 1, stop) - 1
        # A half-blank stop, a letter's spacing and spaces take less room at the end of a line.
        if furthest < stop - 1 and (furthest + 1 in self._trail or self.style.letter_spacing):
            furthest += 1
        while furthest < stop - 1 and self.text[furthest] in SPACES:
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
            if breaks.can_break(text, index) or (breaks.is_thai(text[index]) and index in self._word_starts):
                yield index, text[index - 1] == breaks.SOFT_HYPHEN
            elif self.style.hyphenate and index in self._hyphens:
                yield index, True
