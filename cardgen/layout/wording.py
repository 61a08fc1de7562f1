"""A text's words, read and measured in the same way for cards and documents."""

from collections.abc import Callable

from cardgen.layout.context import DrawContext
from cardgen.layout.images import artwork_frame, shape_of, small_card
from cardgen.layout.raw_markup import check_signs
from cardgen.model.frame import Frame
from cardgen.model.units import PT, Size
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.ledger import warn
from cardgen.runtime.messages import joined, msg
from cardgen.text import furigana
from cardgen.text.markup import Marked, as_is, parse
from cardgen.text.paragraph import Paragraph
from cardgen.text.runs import Inline
from cardgen.text.style import Style

_ICON, _CARD = 1.15, 1.4


def read_text(source: str, markup: bool | str, spot: DrawContext, reminders: bool = True) -> Marked:
    materials = spot.materials
    dialect = materials.dialect
    if dialect and dialect.icons:
        source = dialect.icons.replaced(source)
    if markup == "basic":
        marked = parse(source)
    elif markup:
        marked = parse(source, dialect if reminders or not dialect else dialect._replace(reminders=False))
    else:
        marked = as_is(source)
    check_signs(source, marked.text, markup, spot)
    # With markup off, a reading in brackets has had a warning of its own.
    if materials.game.require_furigana and materials.language == "ja" and (markup or "《" not in source):
        _check_readings(marked)
    if marked.spans and materials.edition.mono:
        spans = tuple(span._replace(style=span.style._replace(colour=None)) for span in marked.spans)
        marked = marked._replace(spans=spans)
    return furigana.for_grade(marked, materials.edition.grade)


def _check_readings(marked: Marked) -> None:
    if kanji := furigana.unread(marked):
        message = msg("no furigana on {kanji} in '{text}'", kanji=joined(kanji, "、"), text=marked.text[:20])
        warn("furigana", message, msg("write the reading after the word, as in 手札《てふだ》, in text with markup"))


def measure_text(marked: Marked, style: Style, spot: DrawContext, size: float | None = None) -> Paragraph:
    """`size` is the one that it has shrunk to."""
    size = size or style.size
    if marked.rubies and size * spot.matrix.zoom < furigana.SMALLEST_BASE - 1e-6:
        marked = furigana.in_brackets(marked)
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
