"""A text cut into runs, each of one font, look, script and direction, and shaped."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from cardgen.model.frame import Colour, Frame
from cardgen.model.lettering import TextStyle
from cardgen.runtime import ledger
from cardgen.runtime.messages import msg
from cardgen.text import vertical
from cardgen.text.fallback import Chooser, is_easy, script_of
from cardgen.text.font import Font
from cardgen.text.fonts import Fonts
from cardgen.text.markup import Marked
from cardgen.text.shaping import Manner, Shaped, shape
from cardgen.text.style import Features, Style

INLINE_GAP = 0.1
_NO_LIGATURES: Features = (("liga", 0), ("clig", 0))
_UNSHAPED: Features = (*_NO_LIGATURES, ("kern", 0), ("calt", 0), ("locl", 0), ("dist", 0))
# Space between their letters would break the joins.
_JOINING = ("ARABIC", "SYRIAC", "NKO", "MONGOLIAN", "DEVANAGARI", "BENGALI", "GURMUKHI")


class Inline(NamedTuple):
    """A picture in running text, `height` ems tall."""

    frame: Frame
    height: float

    @property
    def width(self) -> float:
        return self.height * self.frame.size.width / self.frame.size.height


class Voice(NamedTuple):
    """How a stretch of text looks. `scale` and `rise` are in the paragraph's ems. No `colour` means the style's."""

    family: str
    weight: int
    italic: bool
    colour: Colour | None = None
    scale: float = 1.0
    rise: float = 0.0
    grey: bool = False

    def changed(self, change: TextStyle, size: float) -> "Voice":
        scale = change.size / size if change.size else self.scale * change.scale
        italic = self.italic if change.italic is None else change.italic
        rise = self.rise + change.rise * self.scale
        weight = change.weight or self.weight
        return Voice(change.font or self.family, weight, italic, change.colour or self.colour, scale, rise, self.grey)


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
    voice, manner = plain_look(style)
    return Run(0, len(text), font, voice, manner, shape(font, text, manner))


def easy_font(text: str, fonts: Fonts, style: Style) -> Font | None:
    if style.direction not in ("auto", "ltr") or style.italic or style.letter_spacing or style.unshaped:
        return None
    font = fonts.face(style.font, style.heaviness)
    return font if text and not font.pictured and is_easy(font, text) else None


@lru_cache(maxsize=256)
def plain_look(style: Style) -> tuple[Voice, Manner]:
    return Voice(style.font, style.heaviness, False), Manner(style.language, style.features)


def cut_into_runs(
    marked: Marked, fonts: Fonts, style: Style, inlines: Mapping[int, Inline], levels: list[int] | None
) -> list[Run]:
    text = marked.text.replace("\n", " ")
    plain = Voice(style.font, style.heaviness, style.italic, grey=fonts.grey)
    short = dict(vertical.short_groups(marked.text)) if style.vertical else {}
    edges = {0, len(text), *inlines, *(index + 1 for index in inlines)}
    for span in marked.spans:
        edges.update((span.start, span.end))
    # A number that changes its look half way cannot be one group.
    short = {start: end for start, end in short.items() if edges.isdisjoint(range(start + 1, end))}
    edges.update(short, short.values())
    runs: list[Run] = []
    for start, end in pairwise(sorted(edges)):
        voice = plain
        for span in marked.spans:
            if span.start <= start < span.end:
                voice = voice.changed(span.style, style.size)
        chooser = Chooser(fonts, voice.family, voice.weight, voice.italic, style.vertical)
        if start in inlines:
            runs.append(_picture(start, inlines[start], chooser.first, voice, style, levels))
            continue
        words = text[start:end]
        changes = chooser.by_character(words) if style.unshaped else chooser.split(words)
        for (first, font), (stop, _) in pairwise([*changes, (len(words), chooser.first)]):
            _check_voice(words[first:stop], font, voice, plain, fonts)
            if start in short:
                runs.append(_across(text, start + first, start + stop, font, voice, style))
            else:
                runs += _shaped(text, start + first, start + stop, font, voice, style, levels)
    return runs


def _picture(index: int, inline: Inline, font: Font, voice: Voice, style: Style, levels: list[int] | None) -> Run:
    length = inline.height if style.vertical else inline.width
    if style.vertical and inline.width > inline.height:
        # A wide picture shrinks to the column.
        length *= inline.height / inline.width
    room = Shaped((), (length + 2 * INLINE_GAP + style.letter_spacing,))
    return Run(index, index + 1, font, voice._replace(scale=1.0), Manner(""), room, levels[index] if levels else 0)


def _across(text: str, start: int, end: int, font: Font, voice: Voice, style: Style) -> Run:
    narrow: Features = (("hwid", 1),) if end - start > 1 else ()
    manner = Manner(style.language, style.features + narrow)
    shaped = shape(font, text[start:end], manner)
    share = (1 + style.letter_spacing) / (end - start)
    return Run(start, end, font, voice, manner, shaped._replace(widths=(share,) * (end - start)), 0, vertical.ACROSS)


def _shaped(
    text: str, start: int, end: int, font: Font, voice: Voice, style: Style, levels: list[int] | None
) -> Iterator[Run]:
    for first, stop, (script, level, stance) in _stretches(text, start, end, font, style, levels):
        spacing = 0.0 if script in _JOINING else style.letter_spacing
        features = style.features
        if style.unshaped:
            features = _UNSHAPED + features
        elif spacing:
            features = _NO_LIGATURES + features
        manner = Manner(style.language, features, "ttb" if stance == vertical.UPRIGHT else "ltr", spacing)
        if level % 2:
            manner = manner._replace(
                direction="rtl", before=text[max(first - 3, 0) : first], after=text[stop : stop + 3]
            )
        yield Run(first, stop, font, voice, manner, shape(font, text[first:stop], manner), level, stance)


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


def _check_voice(words: str, font: Font, voice: Voice, plain: Voice, fonts: Fonts) -> None:
    """Stress that would not show is reported."""
    if not any(map(str.isalnum, words)):
        return
    sample = words.strip()[:20]
    if voice.italic and not (font.slanted or font is fonts.italic_file(voice.family, voice.weight)):
        message = msg("'{text}' prints upright: its font has no italic", text=sample)
        hint = msg("give the font an `italic` file in game.yaml, or use bold or a named style")
        ledger.warn("no-italic", message, hint)
    if voice.family == plain.family and voice.weight > plain.weight:
        lighter = fonts.face(voice.family, plain.weight, voice.italic)
        if lighter is fonts.face(voice.family, voice.weight, voice.italic):
            warn_of_no_bold(sample, voice.family, fonts)
        elif font.weight <= lighter.weight < voice.weight:
            message = msg("'{text}' prints no bolder: the font that has its letters has no bold", text=sample)
            ledger.warn("no-bold", message, msg("give that font a `bold` file in game.yaml"))


def warn_of_no_bold(sample: str, family: str, fonts: Fonts) -> None:
    message = msg("'{text}' prints no bolder: the font '{font}' has no bold", text=sample, font=family)
    ledger.warn("no-bold", message, msg("use gothic or sans, or give the font a `bold` file in game.yaml"))
