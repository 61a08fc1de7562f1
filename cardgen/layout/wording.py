"""A text's words, read and measured in the same way for cards and documents."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate

from cardgen.layout.context import DrawContext
from cardgen.layout.images import artwork_frame, shape_of, small_card
from cardgen.model.frame import Frame
from cardgen.model.lettering import Style
from cardgen.model.units import PT, Size
from cardgen.runtime.diagnostics import NOWHERE, Fault, Place, did_you_mean
from cardgen.runtime.ledger import warn
from cardgen.runtime.messages import joined, msg
from cardgen.runtime.script import KANA, KANJI
from cardgen.text.markup import ALWAYS, Marked, as_is, is_kanji, parse
from cardgen.text.paragraph import Inline, Paragraph

# In ems: the height of an icon, and of a small card.
_ICON, _CARD = 1.15, 1.4
# In pt. Smaller type has its readings in brackets.
_SMALLEST_BASE = 7.0
# Signs that may have been typed as markup, ours or another tool's. Most texts have none, and need no closer look.
_SIGNS = re.compile(r"[*\[<{\\&~_|%《＊［]|:[\w-]+:")
_BOLD_OR_ICON = r"\*\*[^\s*](?:[^*\n]{0,200}[^\s*])?\*\*(?!\d)|\[\[[^\s\[\],][^\[\],\n]{0,60}\]\]"
_STYLE = r"<(\w+)>[^<\n]{0,200}</\1>"
_ITALIC = r"(?<![\w*])\*[^\s*\d](?:[^*\n]{0,200}[^\s*])?\*(?![\w*])"
_READING = f"[{KANJI}]《[{KANA}]+》"
# As novel sites, wikis and Markdown dialects write furigana.
_OTHER_READING = rf"\{{[^{{}}|\n]{{0,20}}[{KANJI}][{KANA}]{{0,8}}\|[{KANA}|]+\}}|[{KANJI}]<<[{KANA}]+>>"
_HALF_WIDTH_BAR = r"\|(?=[^\s|｜《]{1,12}《)[^\s|｜《]+"
_FULL_WIDTH = r"＊＊[^\s＊][^＊\n]{0,200}＊＊|［［[^\s［］][^［］\n]{0,60}］］"
_OTHER_ICON = r"(?<![\\\[])(\[icon:|\{\{?|[:\[<])([\w-]{1,40})(\}\}?|[:\]>])"
_JINJA = r"\{\{\s*[^\W\d][\w.]*\s*(?:\|[^{}]{1,60})?\}\}|\{\{\s*(?:card|game|theme)\.[^{}]{1,60}\}\}|\{%[^{}]{1,60}%\}"
_OTHER_FIELD = r"\$?\{[^\W\d]\w{1,40}\}|%[^\W\d]\w{1,40}%"
_CARDS_ASKED = 50
# What other card tools, web pages and chat programs take for markup.
_FOREIGN = (
    r"<[bB][rR] ?/?>|(?<![A-Z]:)\\n(?!\w*\\[^n])|_x000D_"
    r"|&(?:amp|nbsp|lt|gt|quot|[mn]dash|times|#\d{2,6});"
    r"|<[a-z]+(?: [a-z-]+)?=[^<>\n]{1,200}>"
    r"|\[([a-z]+)(?:=[^\[\]\n]{1,60})?\][^\[\n]{0,200}\[/\1\]"
    r"|\[[^\[\]\n]{1,100}\]\((?:https?://|[\w/-]+\.(?:png|svg|jpe?g))[^()\s]{0,200}\)"
    r"|~~[^\W_][^~\n]{0,60}(?<!\s)~~"
)
# In a text with no markup these may be code or blanks to fill in.
_UNDERSCORES = r"(?<!\w)(__?)[^\W\d_]{2}[^_\n]{0,60}(?<!\s)\1(?!\w)"
_NOT_CLOSED = r"<frac>|<([us])>[^<\n]{1,200}<\1>"


def read_text(source: str, markup: bool | str, spot: DrawContext, reminders: bool = True) -> Marked:
    materials = spot.materials
    dialect = materials.dialect
    if dialect:
        source = dialect.with_icons(source)
        dialect = dialect if reminders else dialect._replace(reminders=False)
    marked = parse(source, None if markup == "basic" else dialect) if markup else as_is(source)
    if _SIGNS.search(marked.text):
        for typed, hint in _raw_markup(re.sub(ALWAYS, "", source), marked.text, markup, spot):
            warn_of_raw(typed, hint)
    # With markup off, a reading in brackets has had a warning of its own.
    if materials.game.require_furigana and materials.language == "ja" and (markup or "《" not in source):
        _check_readings(marked)
    if marked.spans and materials.edition.mono:
        spans = tuple(span._replace(style=span.style._replace(colour=None)) for span in marked.spans)
        marked = marked._replace(spans=spans)
    if marked.rubies and materials.edition.grade is not None:
        marked = _for_grade(marked, materials.edition.grade)
    return marked


def warn_of_raw(typed: str, hint: str, place: Place = NOWHERE) -> None:
    warn("markup-off", msg("'{text}' prints as it is typed", text=typed[:30]), hint, place)


def _raw_markup(source: str, printed: str, markup: bool | str, spot: DrawContext) -> Iterator[tuple[str, str]]:
    """What was typed as markup and prints as it is, with each remedy. `printed` is what is left of `source`."""
    materials = spot.materials

    def raw(pattern: str) -> str:
        """The first match that reaches the paper, unless a backslash says that it is meant to."""
        matches = (found[0] for found in re.finditer(rf"(?<!\\)(?:{pattern})", source))
        return next(filter(printed.__contains__, matches), "")

    if not markup:
        if found := re.search(f"{_BOLD_OR_ICON}|{_STYLE}" + (f"|{_ITALIC}" if materials.dialect else ""), source):
            yield found[0], msg("add `markup: true`; to print the signs with it on, put a backslash before them")
        if "《" in source and (found := re.search(_READING, source)):
            yield found[0], msg("add `markup: true` to make it furigana")
    elif markup is True:
        if not materials.dialect and (typed := raw(_STYLE)):
            yield typed, msg("styles need `format: 2`; a backslash before the sign silences this")
        elif typed := raw(_NOT_CLOSED):
            yield typed, msg("end it with {tag}", tag=f"</{typed[1:].partition('>')[0]}>")
        elif typed := raw(_UNDERSCORES):
            yield typed, msg("for stress, write stars in their place; a backslash before the sign silences this")
    if typed := raw(_FULL_WIDTH):
        yield typed, msg("type the signs in half width, as in **bold** and [[icon]]")
    # These patterns are slow to compile.
    may_have_readings = not source.isascii() and ("|" in printed or "<<" in printed)
    if may_have_readings and (typed := raw(_OTHER_READING) or raw(_HALF_WIDTH_BAR)):
        yield typed, msg("write furigana as 手札《てふだ》 or ｜1人《ひとり》")
    if icon := _raw_icon(source, printed, spot):
        yield icon
    elif spot.card:
        if found := re.search(_JINJA, source):
            yield found[0], msg("Jinja runs in templates, and not in a card's fields: type the value itself")
        elif typed := raw(_OTHER_FIELD):
            name = typed.strip("${}%")
            if any(name in card.fields for card in materials.game.cards[:_CARDS_ASKED]):
                yield typed, msg('to print the field, write "{{ {field} }}"', field=f"card.{name}")
        if typed := raw(_FOREIGN):
            yield typed, msg("type the character or the new line itself")


def _raw_icon(source: str, printed: str, spot: DrawContext) -> tuple[str, str] | None:
    """Such brackets are ordinary punctuation, unless the game has an icon of that name."""
    for found in re.finditer(_OTHER_ICON, source):
        opening, name, closing = found.groups()
        if opening[0] + closing[-1] not in ("[]", "{}", "::", "<>") or found[0] not in printed:
            continue
        if opening == "[icon:" or spot.materials.pictures.find(f"icons/{name}"):
            hint = msg("for the icon, write [[{name}]] in a text that has `markup: true`", name=name)
            entry = f'"{opening}NAME{closing}": NAME'
            if spot.materials.game.icons:
                hint = msg("to print such marks as icons, add this under `icons` in game.yaml: {entry}", entry=entry)
            elif spot.materials.dialect:
                hint = msg("to print such marks as icons, add this to game.yaml: {entry}", entry=f"icons: {{{entry}}}")
            return found[0], hint
    return None


def _kanji_of(text: str) -> list[str]:
    """Those that need a reading."""
    return [char for char in filter(is_kanji, text) if char not in "々〆"]


def _check_readings(marked: Marked) -> None:
    bare, done = "", 0
    for start, end, _ in marked.rubies:
        bare, done = bare + marked.text[done:start], end
    if kanji := dict.fromkeys(_kanji_of(bare + marked.text[done:])):
        message = msg("no furigana on {kanji} in '{text}'", kanji=joined(kanji, "、"), text=marked.text[:20])
        warn("furigana", message, msg("write the reading after the word, as in 手札《てふだ》, in text with markup"))


@cache
def _known_before(grade: int) -> frozenset[str]:
    from kanji_lists import KYOIKU

    return frozenset(kanji for year in range(1, grade) for kanji in getattr(KYOIKU, f"GRADE{year}"))


def _for_grade(marked: Marked, grade: int) -> Marked:
    """Drop the reading of each word whose kanji were all taught before year `grade`."""

    def is_known(word: str) -> bool:
        kanji = set(_kanji_of(word))
        return bool(kanji) and kanji <= _known_before(grade)

    return marked._replace(rubies=tuple(r for r in marked.rubies if not is_known(marked.text[r.start : r.end])))


def needs_brackets(marked: Marked, size: float, spot: DrawContext) -> bool:
    return bool(marked.rubies) and size * spot.matrix.zoom < _SMALLEST_BASE - 1e-6


def _in_brackets(marked: Marked) -> Marked:
    """The same text, with each reading after its word."""
    text = marked.text
    for ruby in reversed(marked.rubies):
        text = f"{text[: ruby.end]}（{ruby.reading}）{text[ruby.end :]}"
    ends = [ruby.end for ruby in marked.rubies]
    added = list(accumulate((len(ruby.reading) + 2 for ruby in marked.rubies), initial=0))

    def moved(index: int) -> int:
        return index + added[bisect_right(ends, index)]

    spans = tuple(span._replace(start=moved(span.start), end=moved(span.end)) for span in marked.spans)
    inlines = tuple((moved(index), name) for index, name in marked.inlines)
    bullets = tuple((moved(start), moved(end)) for start, end in marked.bullets)
    fractions = tuple((moved(index), over, under) for index, over, under in marked.fractions)
    return Marked(text, spans, (), inlines, bullets, fractions)


def measure_text(marked: Marked, style: Style, spot: DrawContext, size: float) -> Paragraph:
    """`size` is the one that it has shrunk to."""
    if needs_brackets(marked, size, spot):
        marked = _in_brackets(marked)
    inlines = {index: _inline(name, size * PT, spot) for index, name in marked.inlines}
    return Paragraph(marked, spot.materials.fonts, style, inlines)


def card_picture(name: str, spot: DrawContext, width_of: Callable[[Size], float]) -> Frame | None:
    """For `card:ID` or `back:ID`, that face, with an edge to suit the width that it will have."""
    kind, colon, card = name.partition(":")
    if not colon or kind not in ("card", "back"):
        return None
    face = spot.face_of(card.strip(), "front" if kind == "card" else "back")
    return small_card(face, width_of(face.size), spot.materials.edition.mono, shape_of(card.strip(), spot))


def _inline(name: str, em: float, spot: DrawContext) -> Inline:
    materials = spot.materials
    if card := card_picture(name, spot, lambda size: _CARD * em * size.width / size.height):
        return Inline(card, _CARD)
    src = next(filter(materials.pictures.find, (f"icons/{name}", f"art/{name}", name)), None)
    if not src and not materials.edition.draft and materials.game.glossary:
        keyword = name.rpartition(" ")[0] if name[-1].isdecimal() and " " in name else name
        if (hint := did_you_mean(keyword, materials.game.glossary, "-")) != "-":
            raise Fault("markup", msg("there is no keyword or icon '{name}'", name=name), hint)
    # A wide icon is as tall as any other, but a box that stands in for one is square.
    size = Size(_ICON * em * (10 if src else 1), _ICON * em)
    wanted = name if "/" in name else f"icons/{name}"
    return Inline(artwork_frame(src or wanted, size, False, spot), _ICON)
