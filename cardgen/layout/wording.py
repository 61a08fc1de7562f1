"""A text's words, read and measured in the same way for cards and documents."""

import re

from cardgen.layout.images import artwork_frame, shape_of, small_card
from cardgen.layout.spot import Spot
from cardgen.model.ledger import warn
from cardgen.model.messages import joined, msg
from cardgen.model.script import KANA, KANJI
from cardgen.model.units import PT, Size
from cardgen.text import furigana
from cardgen.text.markup import Marked, as_is, looks_marked, parse
from cardgen.text.paragraph import Paragraph
from cardgen.text.runs import Inline
from cardgen.text.style import Style

_ICON, _CARD = 1.15, 1.4
_READING = f"[{KANJI}]《[{KANA}]+》"
# What other card tools, web pages and chat programs take for markup.
_FOREIGN = (
    r"(?<!\\)(?:<br ?/?>|\\n|&(?:amp|nbsp|lt|gt|quot|[mn]dash|times|#\d{2,6});"
    r"|(~~|__)[^\W_][^~_\n]{0,60}(?<!\s)\1|\[([biu])\][^\[\n]{0,200}\[/\2\])"
)
_FOREIGN_SIGNS = frozenset("<\\&~_[")


def read_text(source: str, markup: bool | str, spot: Spot, reminders: bool = True) -> Marked:
    materials = spot.materials
    dialect = materials.dialect
    if markup == "basic":
        marked = parse(source)
    elif markup:
        marked = parse(source, dialect and dialect._replace(reminders=reminders))
        if not dialect and "</" in source:
            _check_format(source)
    else:
        marked = as_is(source)
        if raw := looks_marked(source, dialect is not None):
            hint = msg("add `markup: true`; to print the signs with it on, put a backslash before them")
            warn("markup-off", msg("'{text}' prints with its signs", text=raw[:30]), hint)
    if spot.card and "{{" in source and (found := re.search(r"\{\{\s*(card|game|theme)\.[^{}]{1,60}\}\}", source)):
        hint = msg("Jinja runs in templates, and not in a card's fields: type the value itself")
        warn("bare-field", msg("'{text}' prints as it is typed", text=found[0]), hint)
    if spot.card and not _FOREIGN_SIGNS.isdisjoint(marked.text):
        _check_foreign(source, marked.text)
    if not markup and "《" in source and (found := re.search(_READING, source)):
        message = msg("'{text}' prints with its brackets", text=found[0])
        warn("markup-off", message, msg("add `markup: true` to make it furigana"))
    elif materials.game.require_furigana and materials.language == "ja":
        _check_readings(marked)
    if marked.spans and materials.edition.mono:
        spans = tuple(span._replace(style=span.style._replace(colour=None)) for span in marked.spans)
        marked = marked._replace(spans=spans)
    return furigana.for_grade(marked, materials.edition.grade)


def _check_format(source: str) -> None:
    if found := re.search(r"(?<!\\)<(\w+)>[^<\n]{0,200}</\1>", source):
        message = msg("'{text}' prints with its signs", text=found[0][:30])
        warn("markup-off", message, msg("styles need `format: 2`; a backslash before the sign silences this"))


def _check_foreign(source: str, printed: str) -> None:
    for found in re.finditer(_FOREIGN, source):
        if found[0] in printed:
            hint = msg("type the character or the new line itself; to keep the signs, write `allow: [markup-off]`")
            warn("markup-off", msg("'{text}' prints with its signs", text=found[0][:30]), hint)
            return


def _check_readings(marked: Marked) -> None:
    if kanji := furigana.unread(marked):
        message = msg("no furigana on {kanji} in '{text}'", kanji=joined(kanji, "、"), text=marked.text[:20])
        warn("furigana", message, msg("write the reading after the word, as in 手札《てふだ》, in text with markup"))


def measure_text(marked: Marked, style: Style, spot: Spot, size: float | None = None) -> Paragraph:
    """`size` is the one that it has shrunk to."""
    size = size or style.size
    if marked.rubies and size * spot.matrix.zoom < furigana.SMALLEST_BASE - 1e-6:
        marked = furigana.in_brackets(marked)
    inlines = {index: _inline(name, size * PT, spot) for index, name in marked.inlines}
    return Paragraph(marked, spot.materials.fonts, style, inlines)


def _inline(name: str, em: float, spot: Spot) -> Inline:
    materials = spot.materials
    kind, colon, card = name.partition(":")
    if colon and kind in ("card", "back"):
        face = spot.face_of(card.strip(), "front" if kind == "card" else "back")
        width = _CARD * em * face.size.width / face.size.height
        return Inline(small_card(face, width, materials.edition.mono, shape_of(card.strip(), spot)), _CARD)
    src = next(filter(materials.pictures.find, (f"icons/{name}", f"art/{name}", name)), None)
    # A wide icon is as tall as any other, but a box that stands in for one is square.
    size = Size(_ICON * em * (10 if src else 1), _ICON * em)
    wanted = name if "/" in name else f"icons/{name}"
    return Inline(artwork_frame(src or wanted, size, False, spot), _ICON)
