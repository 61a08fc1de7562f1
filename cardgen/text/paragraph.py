"""A text, measured once in ems so that it can be broken and set at any size."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from itertools import accumulate, pairwise
from typing import NamedTuple, cast

from cardgen.model.frame import Frame
from cardgen.model.script import KANA
from cardgen.text.font import Font
from cardgen.text.fonts import Fonts, missing_glyphs
from cardgen.text.kinsoku import CLOSING, OPENING, STOPS, can_break
from cardgen.text.markup import Marked

RUBY = 0.5
_RUBY_GAP = 0.25
_OVERHANGABLE = re.compile(f"[{KANA}、。]")
_PUNCTUATION = re.compile("[" + "".join(sorted(char for char in OPENING | CLOSING | STOPS if char > "\u3000")) + "]")


class Inline(NamedTuple):
    """A picture in running text, `height` ems tall."""

    frame: Frame
    height: float

    @property
    def width(self) -> float:
        return self.height * self.frame.size.width / self.frame.size.height


class Reading(NamedTuple):
    start: int
    end: int
    runs: list[tuple[str, Font, float]]
    width: float


class Line(NamedTuple):
    start: int
    end: int
    width: float
    last: bool
    splits_phrase: bool = False


class Paragraph:
    """`fonts` maps the index at which each run starts to its font.

    Sparse tables adjust the spacing at an index: `kern` between two characters on one line, `lead` where a line
    starts there, and `trail` where one ends there.
    """

    def __init__(self, marked: Marked, fonts: Fonts, family: str, bold: bool, inlines: Mapping[int, Inline]) -> None:
        self.text = marked.text
        self.inlines = inlines
        self.fonts, self.widths = _measure(marked, fonts, family, bold, inlines)
        self.kern: dict[int, float] = {}
        self.lead: dict[int, float] = {}
        self.trail: dict[int, float] = {}
        self.readings: list[Reading] = []
        self._tidy_punctuation()
        for start, end, reading in marked.rubies:
            faces, widths = _measure(Marked(reading), fonts, family, bold, {})
            edges = [*faces, len(reading)]
            runs = [(reading[a:b], faces[a], sum(widths[a:b]) * RUBY) for a, b in pairwise(edges)]
            self.readings.append(Reading(start, end, runs, sum(widths) * RUBY))
        self._make_room_for_readings()
        self._font_starts = list(self.fonts)
        # Where one positioned run must end and the next begin.
        self.cuts = sorted({*self.fonts, *self.kern, *inlines, *[index + 1 for index in inlines]})
        self._unbreakable = {index for start, end, _ in marked.rubies for index in range(start + 1, end)}
        steps = self.widths.copy()
        for index, amount in self.kern.items():
            if index < len(steps):
                steps[index] += amount
        self._edges = [0.0, *accumulate(steps)]

    def _tidy_punctuation(self) -> None:
        """Full-width brackets and stops are half blank. Close that up at a line's ends, and where two of them meet."""
        text = self.text
        for found in _PUNCTUATION.finditer(text):
            index = found.start()
            if (blank := self.widths[index] - 0.5) < 0.4:
                continue
            if found[0] in OPENING:
                self.lead[index] = -blank
                if index and _PUNCTUATION.match(text, index - 1):
                    self.kern[index] = -blank
            else:
                self.trail[index + 1] = -blank
                if _PUNCTUATION.match(text, index + 1):
                    self.kern[index + 1] = -blank

    def _make_room_for_readings(self) -> None:
        """A reading may overhang kana or a stop by one of its own characters. Beyond that, neighbours move aside."""
        text = self.text
        previous_end, previous_reach = -1, 0.0
        for start, end, _, width in self.readings:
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
                if (lacking := _RUBY_GAP - (between - previous_reach - reach)) > 0:
                    self.kern[start] = self.kern.get(start, 0) + lacking
            previous_end, previous_reach = end, reach

    def font_at(self, index: int) -> Font:
        return self.fonts[self._font_starts[bisect_right(self._font_starts, index) - 1]]

    def x(self, index: int, start: int) -> float:
        """Where a character starts on the line that starts at `start`."""
        return self._edges[index] + self.kern.get(index, 0) - self._origin(start)

    def _origin(self, start: int) -> float:
        return self._edges[start] + self.kern.get(start, 0) - self.lead.get(start, 0)

    def _line(self, start: int, end: int, last: bool, splits_phrase: bool = False) -> Line:
        while end > start and self.text[end - 1] in " \u3000":
            end -= 1
        width = self._edges[end] - self._origin(start) + self.trail.get(end, 0) if end > start else 0
        return Line(start, end, width, last, splits_phrase)

    def lines(self, measure: float, phrases: frozenset[int] | None = None) -> list[Line]:
        """Fill lines of `measure` ems, between phrases where there are any.

        What cannot be broken legally is left too long, for the caller to shrink or refuse.
        """
        lines, start = [], 0
        measure += 1e-6
        for part in self.text.split("\n"):
            stop = start + len(part)
            while (rest := self._line(start, stop, True)).width > measure:
                if (found := self._break(start, stop, measure, phrases)) is None:
                    break
                line, start = found
                lines.append(line)
            lines.append(rest)
            start = stop + 1
        return lines

    def _break(self, start: int, stop: int, measure: float, phrases: frozenset[int] | None) -> tuple[Line, int] | None:
        text = self.text
        # One past what fits, since a trailing space or half-blank stop takes less room at the end of a line.
        furthest = min(bisect_right(self._edges, self._origin(start) + measure, start), stop - 1)
        while furthest < stop - 1 and text[furthest] in " \u3000":
            furthest += 1
        fallback = None
        for index in range(furthest, start, -1):
            if index not in self._unbreakable and can_break(text, index):
                between = phrases is None or index in phrases
                if (line := self._line(start, index, False, not between)).width <= measure:
                    if between:
                        return line, index
                    fallback = fallback or (line, index)
        if fallback:
            return fallback
        for index in range(max(furthest, start) + 1, stop):
            if index not in self._unbreakable and can_break(text, index):
                return self._line(start, index, False), index
        return None


def _measure(
    marked: Marked, fonts: Fonts, family: str, bold: bool, inlines: Mapping[int, Inline]
) -> tuple[dict[int, Font], list[float]]:
    text, font = marked.text, fonts.face(family, bold)
    advances = list(map(font.advances.__getitem__, text))
    if not marked.bold and not inlines and None not in advances:
        return {0: font}, cast(list[float], advances)
    heavy = {index for start, end in marked.bold for index in range(start, end)}
    runs: dict[int, Font] = {}
    widths, missing, current = [], "", None
    for index, char in enumerate(text):
        if index in inlines or char == "\n":
            found, width = font, inlines[index].width + 0.2 if index in inlines else 0.0
        elif covering := fonts.covering(char, family, bold or index in heavy):
            found, width = covering, covering.advance(char)
        else:
            found, width, missing = font, 0.0, missing + char
        if found is not current:
            runs[index] = current = found
        widths.append(width)
    if missing:
        raise missing_glyphs(missing)
    return runs, widths
