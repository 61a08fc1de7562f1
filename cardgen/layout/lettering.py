"""Text elements, and the paragraphs that cards and documents share."""

import re
from collections.abc import Mapping
from typing import Any

from cardgen.layout.images import artwork_frame, small_card
from cardgen.layout.spot import Spot
from cardgen.model.diagnostics import Fault
from cardgen.model.frame import Item
from cardgen.model.ledger import warn
from cardgen.model.script import KANA, KANJI
from cardgen.model.units import PT, SAFE, Box, Size
from cardgen.text import furigana
from cardgen.text.fitting import fit
from cardgen.text.markup import Marked, as_is, parse
from cardgen.text.paragraph import Inline, Paragraph
from cardgen.text.setting import Style

_ICON, _CARD = 1.15, 1.4
_SELECTOR = f"[{KANJI}](?=[\ufe00-\ufe02\U000e0100-\U000e01ef])"
_READING = f"[{KANJI}]《[{KANA}]+》"


def read_text(source: str, markup: bool, spot: Spot) -> Marked:
    materials = spot.materials
    marked = parse(source) if markup else as_is(source)
    if len(marked.text) != len(source) and (found := re.search(_SELECTOR, source)):
        message = f"'{found[0]}' prints in its standard form, not the variant that was typed"
        warn("variant", message, "if the form matters, use a picture of it")
    if not markup and "《" in source and (found := re.search(_READING, source)):
        warn("markup-off", f"'{found[0]}' prints with its brackets", "add `markup: true` to make it furigana")
    elif materials.game.require_furigana and materials.language == "ja" and (kanji := furigana.unread(marked)):
        message = f"no furigana on {'、'.join(kanji)} in '{marked.text[:20]}'"
        warn("furigana", message, "write the reading after the word, as in 手札《てふだ》, in text with markup")
    return furigana.for_grade(marked, materials.edition.grade)


def measure_text(marked: Marked, style: Style, spot: Spot) -> Paragraph:
    if marked.rubies and style.size * spot.matrix.zoom < furigana.SMALLEST_BASE - 1e-6:
        marked = furigana.in_brackets(marked)
    inlines = {index: _inline(name, style.size * PT, spot) for index, name in marked.inlines}
    return Paragraph(marked, spot.materials.fonts, style.font, style.bold, inlines)


def _inline(name: str, em: float, spot: Spot) -> Inline:
    materials = spot.materials
    kind, colon, card = name.partition(":")
    if colon and kind in ("card", "back"):
        face = spot.face_of(card.strip(), "front" if kind == "card" else "back")
        width = _CARD * em * face.size.width / face.size.height
        return Inline(small_card(face, width, materials.edition.mono), _CARD)
    src = next(filter(materials.pictures.find, (f"icons/{name}", f"art/{name}", name)), None)
    # A wide icon is as tall as any other, but a box that stands in for one is square.
    size = Size(_ICON * em * (10 if src else 1), _ICON * em)
    wanted = name if "/" in name else f"icons/{name}"
    return Inline(artwork_frame(src or wanted, size, False, spot), _ICON)


def draw_text(spec: Mapping[str, Any], spot: Spot) -> list[Item]:
    marked, box = read_text(spec["text"].rstrip("\n"), spec["markup"], spot), spec["box"]
    if not marked.text.strip() or spec["color"] is None:
        spot.materials.fonts.face(spec["font"])
        return []
    style = Style(
        spec["size"], spec["font"], spec["bold"], spec["color"], spec["align"], spec["line_height"], spec["wrap"]
    )
    largest = measure_text(marked, style, spot)

    def at_size(size: float) -> Paragraph:
        same = size == style.size or not marked.rubies
        return largest if same else measure_text(marked, style._replace(size=size), spot)

    block = fit(at_size, style, box, min(spec["min_size"] or style.size, style.size))
    top = box.y + (box.height - block.height) * {"top": 0, "middle": 0.5, "bottom": 1}[spec["valign"]]
    left = box.x + (box.width - block.width) * {"center": 0.5, "right": 1}.get(style.align, 0)
    width = box.width if style.align == "justify" and len(block.lines) > 1 else block.width
    _check_position(spot.matrix.box(Box(left, top, width, block.height)), marked.text, spot)
    return block.items(box.x, top, box.width)


def _check_position(extent: Box, text: str, spot: Spot) -> None:
    trim = spot.trim
    if spot.window and not spot.window.holds(extent):
        warn("clipped", f"the text '{text[:20]}' is cut off by its group's clip", "enlarge `clip`, or shorten it")
    room = min(extent.x, extent.y, trim.right - extent.right, trim.bottom - extent.bottom)
    if room >= SAFE - 0.01:
        return
    sample = " ".join(text[:20].split())
    if room < -0.01 and not spot.cut:
        raise Fault("off-card", f"the text '{sample}' runs {-room:.1f} mm outside its figure", "move its box")
    if room < -0.01:
        raise Fault("off-card", f"the text '{sample}' runs {-room:.1f} mm over the cut", f"keep it {SAFE:g} mm inside")
    if spot.cut:
        message = f"the text '{sample}' is {max(room, 0):.1f} mm from the cut"
        warn("safe-zone", message, f"keep text {SAFE:g} mm inside, or a slightly wrong cut will take some")
