"""A text cut into runs, each of one font, look, script, direction and stance in a column, and shaped."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from cardgen.model.frame import Colour
from cardgen.model.lettering import HEAVY, Features, Style, TextStyle
from cardgen.runtime import ledger
from cardgen.runtime.messages import msg
from cardgen.runtime.script import has_japanese
from cardgen.text.bidi import levels_of
from cardgen.text.font import Font
from cardgen.text.fonts import ALPHABETIC, LATIN, Chooser, Fonts, has_column_form, is_easy, script_of
from cardgen.text.markup import IGNORABLE, Marked, StyledSpan
from cardgen.text.shaping import Manner, Shaped

_NO_LIGATURES: Features = (("liga", 0), ("clig", 0))
# Space between their letters would break the joins.
_JOINING = ("ARABIC", "SYRIAC", "NKO", "MONGOLIAN", "DEVANAGARI", "BENGALI", "GURMUKHI")
# How a character stands in a column, after JLREQ and Unicode's vertical orientation.
UPRIGHT, SIDEWAYS, ACROSS = "upright", "sideways", "across"
# These are turned where the font has no form for a column.
_MAY_HAVE_A_FORM = "：；＝－＿｜￣゠〰〖〗〘〙〚〛｟｠＜＞"
_UPRIGHT_SIGNS = "[§©®±¼-¾×÷†‡‰※‼⁇-⁉℀-↏∞∴∵⑀-⓿■-☙☠-❧❶-➓⬒-⬯⭐-⭙\ue000-\uf8ff\U0001f000-\U0001faff]"
# Up to three digits, a lone letter, or ! and ?, where they are no part of a Latin phrase or a longer number.
_SHORT = (
    r"(?<![A-Za-zÀ-ɏ0-9])(?<![A-Za-z0-9][-.,:/'’ ])(?<![A-Za-z][.,:] )(?<![-+−$¥#])"
    r"(?:[0-9]{1,3}|[A-Za-z])(?![A-Za-zÀ-ɏ0-9%]|[-.,:/'’ ][A-Za-z0-9])"
    r"|(?<![A-Za-z0-9])[-+−][0-9]{1,2}(?![A-Za-z0-9%]|[.,][0-9])"
    r"|(?<![A-Za-z0-9.,])[0-9]{1,2}%|(?<![ -~À-ɏ])[!?]{1,2}(?![!?])"
)
# Numbers and letters with signs between them. With only hyphens or slashes, it is a date or a code.
_TERM = r"[(（]?(?:[0-9]+(?:[.,][0-9]+)*|[A-Za-z□?？])[)）]?"
_OPERATOR = "[-+−×÷*/=<>＋－＝＜＞…]"
_SUM = rf"(?<![A-Za-z0-9]){_TERM}(?:(?: {_OPERATOR} |{_OPERATOR}){_TERM})+(?![A-Za-z0-9])(?: ?[=＝])?"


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


def easy_font(text: str, fonts: Fonts, style: Style) -> Font | None:
    """The font that sets the whole text as one run, if nothing in it needs more. Most texts are like this."""
    if style.direction not in ("auto", "ltr") or style.italic or style.letter_spacing:
        return None
    font = fonts.face(style.font, style.heaviness)
    return font if text and not font.pictured and is_easy(font, text) else None


def cut_into_runs(
    marked: Marked, fonts: Fonts, style: Style, objects: Mapping[int, float]
) -> tuple[list[Run], list[int]]:
    """And each character's paragraph level, if any run back. `objects` has each picture's or fraction's room in ems."""
    text, vertical = marked.text.replace("\n", " "), style.direction == "vertical"
    plain = Voice(style.font, style.heaviness, style.italic)
    if not marked.spans and not objects and (font := easy_font(text, fonts, style)):
        manner = Manner(style.language, style.features)
        return [Run(0, len(text), font, plain, manner, fonts.shape(font, text, manner))], []
    levels, bases = levels_of(marked.text, style.direction)
    # Russian or Greek in a font that is not made for it moves whole, with its digits and stops.
    if re.search(ALPHABETIC, text) and not has_japanese(text) and fonts.face(style.font).has_wide_alphabets:
        plain = plain._replace(family=LATIN)
    edges = {0, len(text), *objects, *(index + 1 for index in objects)}
    edges.update(edge for span in marked.spans for edge in (span.start, span.end))
    groups = dict(_short_groups(marked.text)) if vertical else {}
    # A number that changes its look half way cannot be one group.
    groups = {start: end for start, end in groups.items() if edges.isdisjoint(range(start + 1, end))}
    edges.update(groups, groups.values())
    runs: list[Run] = []
    choosers: dict[tuple[str, int, bool], Chooser] = {}
    for start, end, voice in _voices(sorted(edges), marked.spans, plain, style.size):
        face = voice[:3]
        chooser = choosers[face] = choosers.get(face) or Chooser(fonts, *face, vertical)
        if start in objects:
            room = Shaped((), (objects[start] + style.letter_spacing,))
            level = levels[start] if levels else 0
            runs.append(Run(start, end, chooser.first, voice._replace(scale=1.0), Manner(""), room, level))
            continue
        for (first, font), (stop, _) in pairwise([*chooser.split(text[start:end]), (end - start, chooser.first)]):
            first, stop = start + first, start + stop
            if voice.italic or voice.weight > plain.weight:
                font = _stressed(text[first:stop], font, voice, plain, fonts)
            if start in groups:
                runs.append(_across(text, first, stop, font, voice, style, fonts))
            else:
                runs += _shaped(text, first, stop, font, voice, style, levels, fonts)
    return runs, bases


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
    return Run(start, end, font, voice, manner, shaped._replace(widths=(share,) * (end - start)), 0, ACROSS)


def _shaped(
    text: str, start: int, end: int, font: Font, voice: Voice, style: Style, levels: list[int], fonts: Fonts
) -> Iterator[Run]:
    """A run for each part that shares a script, a level and a stance. A sign takes the script before it."""
    words, vertical = text[start:end], style.direction == "vertical"
    parts = [(("common", 0, ""), len(words))]
    if levels or vertical or not is_easy(font, words):
        script = next(filter(None, map(script_of, words)), "common")
        scripts = [script := script_of(char) or script for char in words]
        stances = _stances(words, font) if vertical else [""] * len(words)
        kinds = zip(scripts, levels[start:end] or [0] * len(words), stances, strict=True)
        parts = [(kind, len(list(chars))) for kind, chars in groupby(kinds)]
    for (script, level, stance), length in parts:
        end = start + length
        spacing = 0.0 if script in _JOINING else style.letter_spacing
        features = _NO_LIGATURES + style.features if spacing else style.features
        manner = Manner(style.language, features, "ttb" if stance == UPRIGHT else "ltr", spacing)
        if level % 2:
            manner = manner._replace(direction="rtl", before=text[max(start - 3, 0) : start], after=text[end : end + 3])
        yield Run(start, end, font, voice, manner, fonts.shape(font, text[start:end], manner), level, stance)
        start = end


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


@cache
def _is_upright(char: str) -> bool:
    return unicodedata.east_asian_width(char) in ("W", "F") or bool(re.match(_UPRIGHT_SIGNS, char))


def _short_groups(text: str) -> list[tuple[int, int]]:
    """The parts that are set across the column, in the room of one character (縦中横)."""
    groups = [found.span() for found in re.finditer(_SHORT, text)]
    for found in re.finditer(_SUM, text):
        if not re.search("[+−×÷*=<>＋－＝＜＞]", found[0]):
            continue
        # A sum's numbers all face one way: upright, unless one of them is too long for that.
        start, end = found.span()
        groups = [group for group in groups if group[1] <= start or group[0] >= end]
        terms = [term.span() for term in re.compile("[0-9][0-9.,]*|[A-Za-z?]").finditer(text, start, end)]
        if all(stop - first <= 3 for first, stop in terms):
            groups += terms
    return groups


def _stances(text: str, font: Font) -> list[str]:
    found: list[str] = []
    for char in text:
        if found and (char in IGNORABLE or unicodedata.combining(char)):
            found.append(found[-1])
        elif _is_upright(char) and (char not in _MAY_HAVE_A_FORM or has_column_form(font, char)):
            found.append(UPRIGHT)
        else:
            found.append(SIDEWAYS)
    return found
