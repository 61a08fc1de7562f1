"""A text cut into runs, each of one font, look, script and direction, and shaped."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from cardgen.model.frame import Colour, Frame
from cardgen.model.lettering import TextStyle
from cardgen.runtime import ledger
from cardgen.runtime.messages import msg
from cardgen.text import vertical
from cardgen.text.fallback import Chooser, family_for, is_easy, script_of
from cardgen.text.font import Font
from cardgen.text.fonts import Fonts
from cardgen.text.markup import Marked, StyledSpan
from cardgen.text.shaping import Manner, Shaped
from cardgen.text.style import HEAVY, Features, Style

INLINE_GAP = 0.1
_NO_LIGATURES: Features = (("liga", 0), ("clig", 0))
# Space between their letters would break the joins.
_JOINING = ("ARABIC", "SYRIAC", "NKO", "MONGOLIAN", "DEVANAGARI", "BENGALI", "GURMUKHI")


class Inline(NamedTuple):
    """A picture in running text, `height` ems tall."""

    frame: Frame
    height: float

    @property
    def width(self) -> float:
        return self.height * self.frame.size.width / self.frame.size.height

    def length(self, vertical: bool) -> float:
        """Along the line. A wide picture shrinks to a column."""
        return self.height * min(1, self.height / self.width) if vertical else self.width


class Voice(NamedTuple):
    """How a stretch of text looks. `scale` and `rise` are in the paragraph's ems. No `colour` means the style's."""

    family: str
    weight: int
    italic: bool
    colour: Colour | None = None
    scale: float = 1.0
    rise: float = 0.0
    underline: bool = False
    struck: bool = False

    def changed(self, change: TextStyle, size: float) -> "Voice":
        scale = change.size / size if change.size else self.scale * change.scale
        italic = self.italic if change.italic is None else change.italic
        rise = self.rise + change.rise * self.scale
        weight = change.weight or self.weight
        rules = change.underline or self.underline, change.struck or self.struck
        return Voice(change.font or self.family, weight, italic, change.colour or self.colour, scale, rise, *rules)


class Run(NamedTuple):
    """`stance` is how it stands in a column, and is empty in a level line. A picture's run has no glyphs."""

    start: int
    end: int
    font: Font
    voice: Voice
    manner: Manner
    shaped: Shaped
    level: int = 0
    stance: str = ""


def easy_run(text: str, fonts: Fonts, style: Style) -> Run | None:
    """The whole text as one run, if nothing in it needs more. Most texts are like this."""
    text = text.replace("\n", " ")
    font = easy_font(text, fonts, style)
    if font is None:
        return None
    voice, manner = Voice(style.font, style.heaviness, False), Manner(style.language, style.features)
    return Run(0, len(text), font, voice, manner, fonts.shape(font, text, manner))


def easy_font(text: str, fonts: Fonts, style: Style) -> Font | None:
    if style.direction not in ("auto", "ltr") or style.italic or style.letter_spacing:
        return None
    font = fonts.face(style.font, style.heaviness)
    return font if text and not font.pictured and is_easy(font, text) else None


def cut_into_runs(
    marked: Marked, fonts: Fonts, style: Style, objects: Mapping[int, float], levels: list[int] | None
) -> list[Run]:
    """`objects` has the length in ems of each picture and fraction, by its index."""
    text = marked.text.replace("\n", " ")
    plain = Voice(family_for(text, fonts, style.font), style.heaviness, style.italic)
    short = dict(vertical.short_groups(marked.text)) if style.vertical else {}
    edges = {0, len(text), *objects, *(index + 1 for index in objects)}
    for span in marked.spans:
        edges.update((span.start, span.end))
    # A number that changes its look half way cannot be one group.
    short = {start: end for start, end in short.items() if edges.isdisjoint(range(start + 1, end))}
    edges.update(short, short.values())
    runs: list[Run] = []
    choosers: dict[tuple[str, int, bool], Chooser] = {}
    for start, end, voice in _voices(sorted(edges), marked.spans, plain, style.size):
        face = voice[:3]
        chooser = choosers[face] = choosers.get(face) or Chooser(fonts, *face, style.vertical)
        if start in objects:
            room = Shaped((), (objects[start] + 2 * INLINE_GAP + style.letter_spacing,))
            level = levels[start] if levels else 0
            runs.append(Run(start, end, chooser.first, voice._replace(scale=1.0), Manner(""), room, level))
            continue
        words = text[start:end]
        for (first, font), (stop, _) in pairwise([*chooser.split(words), (len(words), chooser.first)]):
            if voice.italic or voice.weight > plain.weight:
                font = _stressed(words[first:stop], font, voice, plain, fonts)
            if start in short:
                runs.append(_across(text, start + first, start + stop, font, voice, style, fonts))
            else:
                runs += _shaped(text, start + first, start + stop, font, voice, style, levels, fonts)
    return runs


def _voices(
    edges: list[int], spans: Sequence[StyledSpan], plain: Voice, size: float
) -> Iterator[tuple[int, int, Voice]]:
    """Each stretch between two edges, with the look that the spans over it give."""
    waiting, over = list(reversed(spans)), []
    for start, end in pairwise(edges):
        while waiting and waiting[-1].start <= start:
            over.append(waiting.pop())
        over = [span for span in over if span.end > start]
        voice = plain
        for span in over:
            voice = voice.changed(span.style, size)
        yield start, end, voice


def _across(text: str, start: int, end: int, font: Font, voice: Voice, style: Style, fonts: Fonts) -> Run:
    narrow: Features = (("hwid", 1),) if end - start > 1 else ()
    manner = Manner(style.language, style.features + narrow)
    shaped = fonts.shape(font, text[start:end], manner)
    share = (1 + style.letter_spacing) / (end - start)
    return Run(start, end, font, voice, manner, shaped._replace(widths=(share,) * (end - start)), 0, vertical.ACROSS)


def _shaped(
    text: str, start: int, end: int, font: Font, voice: Voice, style: Style, levels: list[int] | None, fonts: Fonts
) -> Iterator[Run]:
    for first, stop, (script, level, stance) in _stretches(text, start, end, font, style, levels):
        spacing = 0.0 if script in _JOINING else style.letter_spacing
        features = _NO_LIGATURES + style.features if spacing else style.features
        manner = Manner(style.language, features, "ttb" if stance == vertical.UPRIGHT else "ltr", spacing)
        if level % 2:
            manner = manner._replace(
                direction="rtl", before=text[max(first - 3, 0) : first], after=text[stop : stop + 3]
            )
        yield Run(first, stop, font, voice, manner, fonts.shape(font, text[first:stop], manner), level, stance)


def _stretches(
    text: str, start: int, end: int, font: Font, style: Style, levels: list[int] | None
) -> Iterator[tuple[int, int, tuple[str, int, str]]]:
    """The parts that share a script, a level and a stance. A sign takes the script before it."""
    words = text[start:end]
    if not levels and not style.vertical and is_easy(font, words):
        yield start, end, ("common", 0, "")
        return
    stances = vertical.stances(words, font) if style.vertical else [""] * len(words)
    script = next(filter(None, map(script_of, words)), "common")
    first, current = start, None
    for index, char in enumerate(words, start):
        script = script_of(char) or script
        kind = (script, levels[index] if levels else 0, stances[index - start])
        if current and kind != current:
            yield first, index, current
            first = index
        current = kind
    if current:
        yield first, end, current


def _stressed(words: str, font: Font, voice: Voice, plain: Voice, fonts: Fonts) -> Font:
    """Stress must show, so it is made up where the font has none of its own."""
    if font.coloured or not any(map(str.isalnum, words)):
        return font
    thickened = False
    if voice.family == plain.family and voice.weight > plain.weight:
        thickened = font.weight < HEAVY <= voice.weight
        if not thickened and font is fonts.face(voice.family, plain.weight, voice.italic):
            warn_of_no_bold(words.strip()[:20], voice.family)
    leaning = voice.italic and not font.slanted
    return font.stressed(thickened, leaning) if thickened or leaning else font


def warn_of_no_bold(sample: str, family: str) -> None:
    message = msg("'{text}' prints no bolder: the font '{font}' has no bold", text=sample, font=family)
    ledger.warn("substitute", message, msg("use gothic or sans, or give the font a `bold` file in game.yaml"))
