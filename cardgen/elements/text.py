"""Words, set to fit a box."""

from operator import itemgetter
from typing import NamedTuple

from cardgen.elements.text_keys import TEXT
from cardgen.layout.context import DrawContext, Spec, Turn
from cardgen.layout.element_type import ACROSS, DOWN, ElementType, Member, on_trial, own_sides, with_own_size
from cardgen.layout.wording import measure_text, read_text
from cardgen.model.frame import ASCENT, Item, Shape, Traits
from cardgen.model.geometry import polyline
from cardgen.model.units import PT, SAFE, Box, Size
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.ledger import recording, warn
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import BOX
from cardgen.text.breaks import hyphenator
from cardgen.text.effects import Effects, with_effects
from cardgen.text.fitting import Block, fit, one_line, unwrapped
from cardgen.text.furigana import SMALLEST_BASE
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
# Text this faded, and this large in pt, is ornament, and may run off the card.
_FADED, _WATERMARK = 0.5, 24
# In mm: more room than any text needs.
_ENDLESS = 100_000.0
# Added to a text's size, so that rounding never breaks its lines anew.
_HAIR = 0.002
# The keys that are a `Style`'s first fields, in its order.
_typed_style = itemgetter(
    *("size", "font", "bold", "color", "line_height", "wrap", "weight", "italic", "direction"),
    *("letter_spacing", "features"),
)


class _Setting(NamedTuple):
    """A block at the size that fits, its items, and the box around them."""

    block: Block
    items: list[Item]
    extent: Box


class TextType(ElementType):
    name = "text"
    label = msgc("element", "Text")
    about = msg("words, set to fit a box")
    keys = {"box": BOX, **TEXT}
    traits = Traits(words=True)
    content = "text"

    def draw(self, turn: Turn) -> list[Item]:
        return _draw(turn.spec, turn.spot)

    def measure(self, turn: Turn, axis: int) -> Member:
        spec, spot = turn.spec, turn.spot.far_from_edges()
        line_axis = DOWN if spec["direction"] == "vertical" else ACROSS

        def set_in(room: Size, squeeze: float) -> Size | None:
            room = Size(_ENDLESS, room.height) if line_axis == DOWN else Size(room.width, _ENDLESS)
            box = Box(0, 0, *with_own_size(spec, room))
            size = _size({**spec, "box": box, "size": _squeezed_size(spec, squeeze)}, spot)
            return size and with_own_size(spec, Size(size.width + _HAIR, size.height + _HAIR))

        along, own = line_axis == axis, own_sides(spec)
        return Member(on_trial(set_in), along and own[axis] is None, not along and own[1 - axis] is None, spec["grow"])

    def placed(self, turn: Turn, box: Box, squeeze: float) -> Turn:
        return turn.given(box=box, size=_squeezed_size(turn.spec, squeeze))


def _squeezed_size(spec: Spec, squeeze: float) -> float:
    """A text's size, that share of the way down to its `min_size`."""
    size: float = spec["size"]
    smallest: float = min(spec["min_size"] or size, size)
    return max(round(size - (size - smallest) * squeeze, 2), smallest)


ELEMENT = TextType()


def _draw(spec: Spec, spot: DrawContext) -> list[Item]:
    marked = read_text(spec["text"].rstrip("\n"), spec["markup"], spot, spec["reminders"])
    if not marked.text.strip() or spec["color"] is None:
        spot.materials.fonts.face(spec["font"])
        return []
    style = _style(spec, spot)
    _check_font(spec, style, marked.text, spot)
    if spec["opacity"] <= _FADED and style.size * spot.matrix.zoom >= _WATERMARK:
        spot = spot.far_from_edges()
    adorned = spec["outline"] or spec["shadow"]
    if adorned:
        limits.ADORNED_TEXT.check(len(marked.text))
    if not (adorned or spec["guides"] or marked.spans or marked.rubies or marked.inlines or marked.fractions):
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
        return with_effects(items, _effects(spec, block.style.size * PT), spot.materials.fonts.painted)
    return items


def _size(spec: Spec, spot: DrawContext) -> Size | None:
    """The room that a text takes when it is set in its box, fit or not. None if it prints nothing."""
    marked = read_text(spec["text"].rstrip("\n"), spec["markup"], spot, spec["reminders"])
    if not marked.text.strip() or spec["color"] is None:
        return None
    style = _style(spec, spot)
    block = _set(marked, style, spec, spot, force=True).block
    size = Size(block.width, block.height)
    return size.turned() if style.vertical else size


def _style(spec: Spec, spot: DrawContext) -> Style:
    align = spec["align"] or "start"
    hyphenate = spec["hyphenate"]
    if hyphenate is None:
        hyphenate = align == "justify" and spot.materials.game.meanings.hyphenate_justified
    if spec["direction"] == "vertical" and align != "justify":
        align = "right" if spec["valign"] == "bottom" else "left"
    return Style._make((*_typed_style(spec), align, spec["language"] or spot.materials.language, hyphenate))


def _effects(spec: Spec, em: float) -> Effects:
    width = _OUTLINE * em if spec["outline_width"] is None else spec["outline_width"]
    return Effects(spec["outline"], width, spec["shadow"], spec["shadow_offset"] or (_SHADOW * em, _SHADOW * em))


def _set_to_fit(marked: Marked, style: Style, spec: Spec, spot: DrawContext) -> _Setting:
    try:
        setting = _set(marked, style, spec, spot)
        _check_cut(setting.extent, marked.text, spot)
    except Fault as fault:
        if not spot.materials.game.meanings.shrink_when_kerned or style.vertical:
            raise
        try:
            return _set_smaller(marked, style, spec, spot)
        except Fault:
            raise fault from None
    return setting


def _set_smaller(marked: Marked, style: Style, spec: Spec, spot: DrawContext) -> _Setting:
    """For a box that was sized to its text's characters one by one, before kerning or another font widened them."""
    with recording():
        unkerned = style._replace(features=(("kern", 0), ("liga", 0), *style.features))
        trial = _set(marked, unkerned, spec, spot, force=True)
    only_kerning = trial.block.fits(spec["box"]) and spot.room(trial.extent) >= -0.01
    # The game's own fonts may be variable, or fall back on each other, and so differ by more.
    share = 0.7 if only_kerning or spot.materials.game.fonts else 0.95
    smaller: dict[str, object] = {"min_size": trial.block.style.size * share}
    if only_kerning:
        smaller["box"] = spec["box"] if spot.room(spec["box"]) >= 0 else trial.extent
    setting = _set(marked, style, {**spec, **smaller}, spot)
    _check_cut(setting.extent, marked.text, spot)
    if not only_kerning:
        size = setting.block.style.size
        message = msg("the text '{text}' is set at {size:g} pt to fit", text=marked.text[:20], size=size)
        warn("shrunk", message, msg("shorten the text, enlarge its box, or allow a smaller `min_size`"))
    return setting


def _set_in_draft(marked: Marked, style: Style, spec: Spec, spot: DrawContext, fault: Fault) -> list[Item]:
    """Text that does not fit prints all the same, in a dashed box."""
    found = fault.diagnostics[0]
    warn(found.code, found.message, found.hint)
    return [*_set(marked, style, spec, spot, force=True).items, spot.draft_mark(spec["box"])]


def _set(marked: Marked, style: Style, spec: Spec, spot: DrawContext, force: bool = False) -> _Setting:
    box = spec["box"]
    if not style.vertical:
        block = _fitted(marked, style, box, spec, spot, force)
        top = box.y + (box.height - block.height) * _DOWN[spec["valign"]]
        left, width = block.span(box.width)
        guides: list[Item] = []
        if spec["guides"] and "A" <= max(filter(str.isalpha, marked.text), default="") < "ɐ":
            top, guides = _guides(block, top, spec, spot)
        items = guides + block.items(box.x, top, box.width)
        return _Setting(block, items, Box(box.x + left, top, width, block.height))
    block = _fitted(marked, style, Box(0, 0, box.height, box.width), spec, spot, force)
    right = box.right - (box.width - block.height) * _FROM_THE_RIGHT.get(spec["align"], 0)
    # Columns in the middle keep their heads level.
    length = block.span(box.height)[1]
    top = box.y + (box.height - length) * _DOWN[spec["valign"]]
    return _Setting(block, block.items(top, -right, length), Box(right - block.height, top, block.height, length))


def _fitted(marked: Marked, style: Style, box: Box, spec: Spec, spot: DrawContext, force: bool) -> Block:
    # A text is shaped once for all sizes, or twice if its readings go into brackets at the small ones.
    shaped: dict[bool, Paragraph] = {}

    def at_size(size: float) -> Paragraph:
        small = bool(marked.rubies) and size * spot.matrix.zoom < SMALLEST_BASE - 1e-6
        if small not in shaped:
            shaped[small] = measure_text(marked, style, spot, size)
        return shaped[small]

    at_size(style.size)
    smallest = min(spec["min_size"] or spec["wrap_size"] or style.size, style.size)
    if not spec["wrap_size"]:
        return fit(at_size, style, box, smallest, force)
    wraps_at = min(max(spec["wrap_size"], smallest), style.size)
    return unwrapped(at_size, style, box, wraps_at) or fit(at_size, style._replace(size=wraps_at), box, smallest, force)


def _guides(block: Block, top: float, spec: Spec, spot: DrawContext) -> tuple[float, list[Item]]:
    """Four handwriting lines for each line of text, and where the text then starts, since they reach below it."""
    box, em = spec["box"], block.style.size * PT
    font = block.paragraph.runs[0].font
    capital, small, tail = (font.inks[font.glyphs[char]] or (0, -0.5, 0, 0.7) for char in "Hxp")
    drop = tail[1] + tail[3]
    top -= max(drop - (1 - ASCENT), 0) * em
    weight = max(0.14, box.width / 400)
    dash = (6 * weight, 4 * weight) if spot.materials.edition.mono else ()
    lines: list[Item] = []
    for number in range(len(block.lines)):
        base = top + block.above + number * block.pitch + ASCENT * em
        for y in base + capital[1] * em, base + small[1] * em, base + drop * em:
            lines.append(Shape(polyline((box.x, y), (box.right, y)), None, spec["guides"], weight, dash=dash))
        lines.append(
            Shape(polyline((box.x, base), (box.right, base)), None, spec["base_guide"] or spec["guides"], 2 * weight)
        )
    return top, lines


def _check_font(spec: Spec, style: Style, text: str, spot: DrawContext) -> None:
    """What was asked of the font, and is not in it."""
    if spec["hyphenate"] and not hyphenator(style.language):
        message = msg("words in '{language}' cannot be hyphenated", language=style.language)
        warn("hyphenation", message, msg("give the text's `language`, or type soft hyphens in it"))
    if not (style.bold or style.weight or style.features):
        return
    font = spot.materials.fonts.face(style.font, style.heaviness, style.italic)
    lightest = spot.materials.fonts.face(style.font, italic=style.italic)
    if style.weight and abs(font.weight - style.weight) > 100:
        message = msg("the font '{font}' has no weight {weight}, and prints at {nearest}")
        hint = msg("use a variable font, or add that weight's file under `fonts` in game.yaml")
        warn("substitute", message.given(font=style.font, weight=style.weight, nearest=font.weight), hint)
    elif not style.weight and style.bold and font is lightest and font.weight < BOLD:
        warn_of_no_bold(text[:20], style.font)
    for tag, setting in style.features:
        if setting and tag not in font.features:
            message = msg("the font '{font}' has no feature '{feature}'", font=style.font, feature=tag)
            warn("substitute", message, msg("take it out of `features`, or use a font that has it"))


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
