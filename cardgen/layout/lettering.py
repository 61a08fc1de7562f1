"""Text elements."""

from collections.abc import Mapping
from functools import lru_cache
from operator import itemgetter
from typing import Any

from cardgen.layout.context import DrawContext
from cardgen.layout.shapes import draft_mark
from cardgen.layout.wording import measure_text, read_text
from cardgen.model.frame import Item
from cardgen.model.units import PT, SAFE, Box, Size
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.ledger import recording, warn
from cardgen.runtime.messages import msg
from cardgen.text.effects import Effects, with_effects
from cardgen.text.fitting import Block, fit, one_line
from cardgen.text.hyphens import dictionary
from cardgen.text.markup import Marked
from cardgen.text.paragraph import Paragraph
from cardgen.text.runs import warn_of_no_bold
from cardgen.text.style import BOLD, Style

_DOWN = {"top": 0, "middle": 0.5, "bottom": 1}
_FROM_THE_RIGHT = {"center": 0.5, "left": 1}
# An outline's width and a shadow's fall, in ems, where none is given.
_OUTLINE, _SHADOW = 0.06, 0.06
# In pt. The small print on published cards is 4 to 6.
_SMALLEST = 3
_STYLE_KEYS = (
    *("size", "font", "bold", "color", "align", "valign", "line_height", "wrap", "weight", "italic", "direction"),
    *("letter_spacing", "features", "language", "hyphenate"),
)
_typed_style = itemgetter(*_STYLE_KEYS)
# A block at the size that fits, its items, and the box around them.
_Setting = tuple[Block, list[Item], Box]


def draw_text(spec: Mapping[str, Any], spot: DrawContext) -> list[Item]:
    marked = read_text(spec["text"].rstrip("\n"), spec["markup"], spot, spec["reminders"])
    if not marked.text.strip() or spec["color"] is None:
        spot.materials.fonts.face(spec["font"])
        return []
    style = _style(spec, spot)
    _check_font(spec, style, marked.text, spot)
    adorned = spec["outline"] or spec["shadow"]
    if adorned:
        limits.ADORNED_TEXT.check(len(marked.text))
    if not (adorned or marked.spans or marked.rubies or marked.inlines):
        line = one_line(marked.text, spot.materials.fonts, style, spec["box"], _DOWN[spec["valign"]])
        if line and spot.room(line.box) >= SAFE:
            _check_legible(style.size, marked.text, spot)
            return [line]
    try:
        block, items, extent = _set_to_fit(marked, style, spec, spot)
    except Fault as fault:
        if not spot.materials.edition.draft or fault.diagnostics[0].code not in ("overflow", "off-card"):
            raise
        return _set_in_draft(marked, style, spec, spot, fault)
    _check_position(extent, marked.text, spot)
    _check_legible(block.style.size, marked.text, spot)
    # One ink has no colour to tell an outline from its letters, and looks after their contrast itself.
    if adorned and not spot.materials.edition.mono:
        return with_effects(items, _effects(spec, block.style.size * PT))
    return items


def text_size(spec: Mapping[str, Any], spot: DrawContext) -> Size | None:
    """The room that a text takes when it is set in its box, fit or not. None if it prints nothing."""
    marked = read_text(spec["text"].rstrip("\n"), spec["markup"], spot, spec["reminders"])
    if not marked.text.strip() or spec["color"] is None:
        return None
    style = _style(spec, spot)
    block, _, _ = _set(marked, style, spec, spot, force=True)
    size = Size(block.width, block.height)
    return size.turned() if style.vertical else size


def _style(spec: Mapping[str, Any], spot: DrawContext) -> Style:
    return _style_of(_typed_style(spec), spot.materials.language, spot.materials.game.meanings.hyphenate_justified)


@lru_cache(maxsize=256)
def _style_of(typed: tuple[Any, ...], language: str, hyphenate_justified: bool) -> Style:
    spec = dict(zip(_STYLE_KEYS, typed, strict=True))
    align = spec["align"] or "start"
    hyphenate = spec["hyphenate"]
    if hyphenate is None:
        hyphenate = align == "justify" and hyphenate_justified
    if spec["direction"] == "vertical" and align != "justify":
        align = "right" if spec["valign"] == "bottom" else "left"
    return Style(
        size=spec["size"],
        font=spec["font"],
        bold=spec["bold"],
        colour=spec["color"],
        align=align,
        line_height=spec["line_height"],
        wrap=spec["wrap"],
        weight=spec["weight"],
        italic=spec["italic"],
        direction=spec["direction"],
        letter_spacing=spec["letter_spacing"],
        features=spec["features"],
        language=spec["language"] or language,
        hyphenate=hyphenate,
    )


def _effects(spec: Mapping[str, Any], em: float) -> Effects:
    width = _OUTLINE * em if spec["outline_width"] is None else spec["outline_width"]
    return Effects(spec["outline"], width, spec["shadow"], spec["shadow_offset"] or (_SHADOW * em, _SHADOW * em))


def _set_to_fit(marked: Marked, style: Style, spec: Mapping[str, Any], spot: DrawContext) -> _Setting:
    try:
        block, items, extent = _set(marked, style, spec, spot)
        _check_cut(extent, marked.text, spot)
    except Fault as fault:
        if not spot.materials.game.meanings.shrink_when_kerned or style.vertical:
            raise
        return _set_as_written(marked, style, spec, spot, fault)
    return block, items, extent


def _set_in_draft(marked: Marked, style: Style, spec: Mapping[str, Any], spot: DrawContext, fault: Fault) -> list[Item]:
    """Text that does not fit prints all the same, in a dashed box."""
    found = fault.diagnostics[0]
    warn(found.code, found.message, found.hint)
    _, items, _ = _set(marked, style, spec, spot, force=True)
    return [*items, draft_mark(spec["box"], spot)]


def _set(marked: Marked, style: Style, spec: Mapping[str, Any], spot: DrawContext, force: bool = False) -> _Setting:
    box = spec["box"]
    largest = measure_text(marked, style, spot)

    def at_size(size: float) -> Paragraph:
        if size == style.size or not marked.rubies:
            return largest
        return measure_text(marked, style, spot, size)

    smallest = min(spec["min_size"] or style.size, style.size)
    if not style.vertical:
        block = fit(at_size, style, box, smallest, force)
        top = box.y + (box.height - block.height) * _DOWN[spec["valign"]]
        left, width = block.span(box.width)
        return block, block.items(box.x, top, box.width), Box(box.x + left, top, width, block.height)
    block = fit(at_size, style, Box(0, 0, box.height, box.width), smallest, force)
    right = box.right - (box.width - block.height) * _FROM_THE_RIGHT.get(spec["align"], 0)
    # Columns in the middle keep their heads level.
    length = block.span(box.height)[1]
    top = box.y + (box.height - length) * _DOWN[spec["valign"]]
    return block, block.items(top, -right, length), Box(right - block.height, top, block.height, length)


def _set_as_written(marked: Marked, style: Style, spec: Mapping[str, Any], spot: DrawContext, fault: Fault) -> _Setting:
    """Format 1 promises room for any text that fits a character at a time, though kerning or a font widens it."""
    with recording():
        shaped = measure_text(marked, style, spot)
        try:
            block, items, extent = _set(marked, style._replace(unshaped=True), spec, spot)
            _check_cut(extent, marked.text, spot)
        except Fault:
            raise fault from None
    if block.paragraph.can_stand_for(shaped):
        return block, items, extent
    room = {**spec, "box": extent, "min_size": block.style.size / 3}
    block, items, extent = _set(marked, style, room, spot)
    message = msg("the text '{text}' is set at {size:g} pt to fit", text=marked.text[:20], size=block.style.size)
    warn("shrunk", message, msg("shorten the text, enlarge its box, or allow a smaller `min_size`"))
    return block, items, extent


def _check_font(spec: Mapping[str, Any], style: Style, text: str, spot: DrawContext) -> None:
    """What was asked of the font, and is not in it."""
    if spec["hyphenate"] and not dictionary(style.language):
        message = msg("words in '{language}' cannot be hyphenated", language=style.language)
        warn("hyphenation", message, msg("give the text's `language`, or type soft hyphens in it"))
    if not (style.bold or style.weight or style.features):
        return
    font = spot.materials.fonts.face(style.font, style.heaviness, style.italic)
    lightest = spot.materials.fonts.face(style.font, italic=style.italic)
    if style.weight and abs(font.weight - style.weight) > 100:
        message = msg("the font '{font}' has no weight {weight}, and prints at {nearest}")
        hint = msg("use a variable font, or add that weight's file under `fonts` in game.yaml")
        warn("no-bold", message.given(font=style.font, weight=style.weight, nearest=font.weight), hint)
    elif not style.weight and style.bold and font is lightest and font.weight < BOLD:
        warn_of_no_bold(text[:20], style.font, spot.materials.fonts)
    for tag, setting in style.features:
        if setting and tag not in font.features:
            message = msg("the font '{font}' has no feature '{feature}'", font=style.font, feature=tag)
            warn("no-feature", message, msg("take it out of `features`, or use a font that has it"))


def _check_cut(extent: Box, text: str, spot: DrawContext) -> None:
    room = spot.room(extent)
    if room >= -0.01:
        return
    sample = " ".join(text[:20].split())
    if not spot.cut:
        message = msg("the text '{text}' runs {over:.1f} mm outside its figure", text=sample, over=-room)
        raise Fault("off-card", message, msg("move its box"))
    message = msg("the text '{text}' runs {over:.1f} mm over the cut", text=sample, over=-room)
    raise Fault("off-card", message, msg("keep it {safe:g} mm inside", safe=SAFE))


def _check_position(extent: Box, text: str, spot: DrawContext) -> None:
    room = spot.room(extent)
    if spot.cut and room < SAFE - 0.01:
        sample = " ".join(text[:20].split())
        message = msg("the text '{text}' is {room:.1f} mm from the cut", text=sample, room=max(room, 0))
        hint = msg("keep text {safe:g} mm inside, or a slightly wrong cut will take some", safe=SAFE)
        warn("safe-zone", message, hint)


def _check_legible(size: float, text: str, spot: DrawContext) -> None:
    """Signs alone may be an ornament, which can be tiny or mirrored."""
    matrix = spot.matrix
    size *= matrix.zoom
    is_mirrored = matrix.a * matrix.d < matrix.b * matrix.c
    if not spot.cut or (size >= _SMALLEST and not is_mirrored) or not any(map(str.isalnum, text)):
        return
    sample = " ".join(text[:20].split())
    if is_mirrored:
        message = msg("the text '{text}' prints as a mirror image", text=sample)
        hint = msg("take it out of the group that has `mirror`; `rotate: 180` turns it upside down")
    else:
        message = msg("the text '{text}' prints at {size:.1f} pt, too small to read", text=sample, size=size)
        hint = msg("sizes are in pt, not mm: raise its `size` or `min_size`, or its group's `scale`")
    warn("illegible", message, hint)
