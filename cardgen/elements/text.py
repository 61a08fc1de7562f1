"""Words, set to fit a box."""

import re
from operator import itemgetter

from cardgen.layout.context import DrawContext, Spec, Turn
from cardgen.layout.element_type import ACROSS, DOWN, ElementType, Member, on_trial, own_sides, with_own_size
from cardgen.layout.wording import measure_text, needs_brackets, read_text
from cardgen.load import kinds
from cardgen.load.kinds import TYPE_SIZE, WEIGHT, Kind
from cardgen.load.record import REQUIRED, Key, Keys
from cardgen.model.frame import ASCENT, BLACK, Item, Shape, Traits
from cardgen.model.geometry import polyline
from cardgen.model.lettering import BOLD, DEFAULT_FONT, Features, Style
from cardgen.model.units import PT, SAFE, Box, Size
from cardgen.model.values import with_looks
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.ledger import recording, warn
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import BOX
from cardgen.text.breaks import hyphenator
from cardgen.text.fitting import TOO_LONG, Block, check_fits, fit, one_line, unwrapped
from cardgen.text.markup import Marked
from cardgen.text.paragraph import Paragraph
from cardgen.text.runs import warn_of_no_bold

_DOWN = {"top": 0, "middle": 0.5, "bottom": 1}
_FROM_THE_RIGHT = {"center": 0.5, "left": 1}
# An outline's width and a shadow's fall, in ems, where none is given.
_EFFECT = 0.06
# In pt. The small print on published cards is 4 to 6.
_SMALLEST = 3
# Text this faded, and this large in pt, is ornament, and may run off the card.
_FADED, _WATERMARK = 0.5, 24
# In mm: more room than any text needs.
_ENDLESS = 100_000.0
# Added to a text's size, so that rounding never breaks its lines anew.
_HAIR = 0.002
_UNKERNED = ("kern", 0), ("liga", 0)
# The keys that are a `Style`'s first fields, in its order.
_typed_style = itemgetter(
    *("size", "font", "bold", "color", "line_height", "wrap", "weight", "italic", "direction"),
    *("letter_spacing", "features"),
)
_FEATURE_NAMES = {
    "lining-figures": "lnum",
    "oldstyle-figures": "onum",
    "tabular-figures": "tnum",
    "proportional-figures": "pnum",
    "small-caps": "smcp",
    "fractions": "frac",
    "slashed-zero": "zero",
    "kerning": "kern",
    "ligatures": "liga",
}


def _features(value: object) -> Features:
    features = []
    for word in kinds.NAMES.read(value):
        found = re.fullmatch(r"(-|no-|\+)?([\w-]+?)(?:=([0-9]{1,3}))?", word, re.ASCII)
        tag = _FEATURE_NAMES.get(found[2], found[2]) if found else ""
        if not found or len(tag) != 4:
            hint = msg("write an OpenType tag such as lnum, or -liga to turn one off")
            raise kinds.wrong(word, msg("a font's feature"), hint)
        features.append((tag, 0 if found[1] in ("-", "no-") else int(found[3] or 1)))
    return tuple(features)


def _language(value: object) -> str:
    code = kinds.text(value).strip()
    if not re.fullmatch("[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}", code):
        raise kinds.wrong(value, msg("a language code"), msg("use codes such as ja and en"))
    return code


_MARKUP = Kind(lambda value: value if value == "basic" else kinds.FLAG.read(value), {"enum": [True, False, "basic"]})
_WORDS = Kind(lambda value: kinds.text(with_looks(value)), kinds.WORDING.schema)
_FEATURES, _LANGUAGE = Kind(_features, kinds.NAMES.schema), Kind(_language, {"type": "string"})
_ALIGN, _VALIGN = kinds.choice("left", "center", "right", "justify"), kinds.choice(*_DOWN)
_DIRECTION, _WRAP = kinds.choice("auto", "vertical", "ltr", "rtl"), kinds.choice("auto", "phrase", "anywhere")
_KEYS: Keys = {
    "box": BOX,
    "text": Key(_WORDS, msg("what to print"), REQUIRED, msgc("key", "Text"), "lines"),
    "size": Key(TYPE_SIZE, msg("the type size in pt"), 10.0, msgc("key", "Type size")),
    "min_size": Key(TYPE_SIZE, msg("shrink down to this size to fit"), label=msgc("key", "Smallest size")),
    "wrap_size": Key(
        TYPE_SIZE, msg("shrink down to this size before wrapping a line"), label=msgc("key", "Size to wrap at")
    ),
    "line_height": Key(kinds.number(0.5, 10), msg("line spacing, in times the size"), 1.3, msgc("key", "Line spacing")),
    "letter_spacing": Key(
        kinds.number(-0.2, 10),
        msg("space added between letters, in times the size"),
        0.0,
        msgc("key", "Letter spacing"),
    ),
    "color": Key(kinds.COLOUR, msg("the text's colour"), BLACK, msgc("key", "Colour")),
    "align": Key(_ALIGN, msg("across the box; by default where lines start"), label=msgc("key", "Across")),
    "valign": Key(_VALIGN, msg("down the box"), "top", msgc("key", "Down")),
    "direction": Key(_DIRECTION, msg("which way the lines run"), "auto", msgc("key", "Direction")),
    "font": Key(
        kinds.NAME,
        msg("gothic, textbook, rounded, sans, or a font of the game's own"),
        DEFAULT_FONT,
        msgc("key", "Font"),
        "font",
    ),
    "bold": Key(kinds.FLAG, msg("set it all in bold"), False, msgc("key", "Bold")),
    "italic": Key(kinds.FLAG, msg("set it all in italic"), False, msgc("key", "Italic")),
    "weight": Key(WEIGHT, msg("from 100 to 1000: 400 is regular, and 700 bold"), label=msgc("key", "Weight")),
    "features": Key(_FEATURES, msg("the font's features, such as [lnum, -liga]"), (), msgc("key", "Font features")),
    "language": Key(
        _LANGUAGE, msg("the text's language, where it is not the edition's"), label=msgc("key", "Language")
    ),
    "hyphenate": Key(
        kinds.FLAG,
        msg("break long words; by default only in justified text, in format 2"),
        label=msgc("key", "Hyphenate"),
    ),
    "markup": Key(
        _MARKUP,
        msg("turn on **bold**, [[icons]], furigana and the rest; basic for those three alone"),
        False,
        msgc("key", "Markup"),
    ),
    "reminders": Key(kinds.FLAG, msg("print each keyword's reminder after it"), True, msgc("key", "Reminders")),
    "wrap": Key(_WRAP, msg("where Japanese lines break"), "auto", msgc("key", "Japanese line breaks")),
    "outline": Key(kinds.COLOUR, msg("the colour of a line round the letters"), label=msgc("key", "Outline")),
    "outline_width": Key(
        kinds.length(0, 20),
        msg("how far the outline stands out, in mm; by default by the size"),
        label=msgc("key", "Outline width"),
    ),
    "shadow": Key(kinds.COLOUR, msg("the colour of a shadow under the letters"), label=msgc("key", "Shadow")),
    "shadow_offset": Key(
        kinds.POINT,
        msg("how far the shadow falls, [x, y] in mm; by default by the size"),
        label=msgc("key", "Shadow offset"),
        control="point",
    ),
    "guides": Key(
        kinds.COLOUR,
        msg("the colour of four handwriting lines, under words in Latin letters"),
        label=msgc("key", "Handwriting lines"),
    ),
    "base_guide": Key(
        kinds.COLOUR, msg("the colour of the one that the letters stand on"), label=msgc("key", "Baseline")
    ),
}


class TextType(ElementType):
    name = "text"
    label = msgc("element", "Text")
    about = msg("words, set to fit a box")
    keys = _KEYS
    traits = Traits(words=True)
    content = "text"

    def draw(self, turn: Turn) -> list[Item]:
        words = _read(turn.spec, turn.spot)
        return words.items() if words else []

    def measure(self, turn: Turn, axis: int) -> Member:
        spec, spot = turn.spec, turn.spot.far_from_edges()
        line_axis = DOWN if spec["direction"] == "vertical" else ACROSS

        def set_in(room: Size, squeeze: float) -> Size | None:
            """The room that it takes, fit or not."""
            room = Size(_ENDLESS, room.height) if line_axis == DOWN else Size(room.width, _ENDLESS)
            box = Box(0, 0, *with_own_size(spec, room))
            words = _read({**spec, "box": box, "size": _squeezed_size(spec, squeeze)}, spot)
            if not words:
                return None
            block = words.fitted()
            size = Size(block.width + _HAIR, block.height + _HAIR)
            return with_own_size(spec, size.turned() if line_axis == DOWN else size)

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


def _read(spec: Spec, spot: DrawContext) -> "_Words | None":
    """None if it prints nothing."""
    marked = read_text(spec["text"].rstrip("\n"), spec["markup"], spot, spec["reminders"])
    if not marked.text.strip() or spec["color"] is None:
        spot.materials.fonts.face(spec["font"])
        return None
    if spec["opacity"] <= _FADED and spec["size"] * spot.matrix.zoom >= _WATERMARK:
        spot = spot.far_from_edges()
    return _Words(marked, spec, spot)


class _Words:
    """A text element's words. `_room` is its box as its lines see it, which for columns is turned."""

    def __init__(self, marked: Marked, spec: Spec, spot: DrawContext) -> None:
        self._marked, self._spec, self._spot = marked, spec, spot
        self._room: Box = spec["box"]
        align, hyphenate = spec["align"] or "start", spec["hyphenate"]
        if hyphenate is None:
            hyphenate = align == "justify" and spot.materials.game.meanings.hyphenate_justified
        if spec["direction"] == "vertical":
            self._room = Box(0, 0, self._room.height, self._room.width)
            if align != "justify":
                align = "right" if spec["valign"] == "bottom" else "left"
        self._style = Style._make((*_typed_style(spec), align, spec["language"] or spot.materials.language, hyphenate))
        # It is shaped once for all sizes, or twice if its readings go into brackets at the small ones.
        self._shaped: dict[bool, Paragraph] = {}

    def items(self) -> list[Item]:
        marked, spec, spot, style = self._marked, self._spec, self._spot, self._style
        if spec["hyphenate"] or style.bold or style.weight or style.features:
            self._check_font()
        adorned = spec["outline"] or spec["shadow"]
        if adorned:
            limits.ADORNED_TEXT.check(len(marked.text))
        if not (adorned or spec["guides"] or marked.spans or marked.rubies or marked.inlines or marked.fractions):
            line = one_line(marked.text, spot.materials.fonts, style, spec["box"], _DOWN[spec["valign"]])
            if line and spot.room(line.box) >= SAFE:
                self._check_legible(style.size)
                return [line]
        block = self.fitted()
        try:
            items = self._checked(block)
        except Fault as fault:
            if smaller := self._as_in_format_1():
                block, items = smaller
            elif spot.materials.edition.draft and (found := fault.diagnostics[0]).code in ("overflow", "off-card"):
                # It prints all the same, in a dashed box.
                warn(found.code, found.message, found.hint)
                return [*self._placed(block)[0], spot.draft_mark(spec["box"])]
            else:
                raise
        # One ink has no colour to tell an outline from its letters, and looks after their contrast itself.
        return self._adorned(items, block.size * PT) if adorned and not spot.materials.edition.mono else items

    def _at_size(self, size: float) -> Paragraph:
        small = needs_brackets(self._marked, size, self._spot)
        if small not in self._shaped:
            self._shaped[small] = measure_text(self._marked, self._style, self._spot, size)
        return self._shaped[small]

    def fitted(self) -> Block:
        """At the largest size that fits, or else at the smallest."""
        spec, size = self._spec, self._style.size
        smallest = min(spec["min_size"] or spec["wrap_size"] or size, size)
        if spec["wrap_size"]:
            wraps_at = min(max(spec["wrap_size"], smallest), size)
            if block := unwrapped(self._at_size, size, self._room, wraps_at):
                return block
            size = wraps_at
        return fit(self._at_size, size, self._room, smallest)

    def _placed(self, block: Block) -> tuple[list[Item], Box]:
        """Its items, and the box around them."""
        spec, box = self._spec, self._spec["box"]
        left, length = block.span(self._room.width)
        if block.paragraph.vertical:
            right = box.right - (box.width - block.height) * _FROM_THE_RIGHT.get(spec["align"], 0)
            # Columns in the middle keep their heads level.
            top = box.y + (box.height - length) * _DOWN[spec["valign"]]
            return block.items(top, -right, length), Box(right - block.height, top, block.height, length)
        top = box.y + (box.height - block.height) * _DOWN[spec["valign"]]
        guides: list[Item] = []
        if spec["guides"] and "A" <= max(filter(str.isalpha, self._marked.text), default="") < "ɐ":
            top, guides = self._guides(block, top)
        return guides + block.items(box.x, top, box.width), Box(box.x + left, top, length, block.height)

    def _checked(self, block: Block) -> list[Item]:
        check_fits(block, self._room)
        items, extent = self._placed(block)
        room = self._spot.room(extent)
        if room < -0.01 and not self._spot.cut:
            message = msg("the text '{text}' runs {over:.1f} mm outside its figure", text=self._sample, over=-room)
            raise Fault("off-card", message, msg("move its box"))
        if room < -0.01:
            message = msg("the text '{text}' runs {over:.1f} mm over the cut", text=self._sample, over=-room)
            raise Fault("off-card", message, msg("keep it {safe:g} mm inside", safe=SAFE))
        if room < SAFE - 0.01 and self._spot.cut:
            message = msg("the text '{text}' is {room:.1f} mm from the cut", text=self._sample, room=max(room, 0))
            hint = msg("keep text {safe:g} mm inside, or a slightly wrong cut will take some", safe=SAFE)
            warn("safe-zone", message, hint)
        self._check_legible(block.size)
        return items

    def _as_in_format_1(self) -> tuple[Block, list[Item]] | None:
        """Its boxes were sized to their characters one by one, before kerning or another font widened them."""
        spec, spot = self._spec, self._spot
        if not spot.materials.game.meanings.shrink_when_kerned or spec["direction"] == "vertical":
            return None
        try:
            with recording():
                unkerned = _Words(self._marked, {**spec, "features": (*_UNKERNED, *spec["features"])}, spot)
                trial = unkerned.fitted()
                _, extent = unkerned._placed(trial)
            only_kerning = trial.fits(spec["box"]) and spot.room(extent) >= -0.01
            # The game's own fonts may be variable, or fall back on each other, and so differ by more.
            share = 0.7 if only_kerning or spot.materials.game.fonts else 0.95
            box = extent if only_kerning and spot.room(spec["box"]) < 0 else spec["box"]
            smaller = _Words(self._marked, {**spec, "box": box, "min_size": trial.size * share}, spot)
            block = smaller.fitted()
            items = smaller._checked(block)
        except Fault:
            return None
        if not only_kerning:
            message = msg("the text '{text}' is set at {size:g} pt to fit", text=self._sample, size=block.size)
            warn("shrunk", message, TOO_LONG)
        return block, items

    def _adorned(self, items: list[Item], em: float) -> list[Item]:
        from cardgen.text.effects import haloed, underlay

        spec, fonts = self._spec, self._spot.materials.fonts
        width = 0.0
        if spec["outline"]:
            width = _EFFECT * em if spec["outline_width"] is None else spec["outline_width"]
        offset = spec["shadow_offset"] or (_EFFECT * em, _EFFECT * em)
        shadow = underlay(items, spec["shadow"], width, offset, fonts) if spec["shadow"] else []
        if not width:
            return shadow + items
        outline = underlay(items, spec["outline"], width, (0, 0), fonts)
        return shadow + outline + [haloed(item, spec["outline"]) for item in items]

    def _guides(self, block: Block, top: float) -> tuple[float, list[Item]]:
        """Four handwriting lines for each line of text, and where the text then starts, since they reach below it."""
        box, em, font = self._spec["box"], block.size * PT, block.paragraph.runs[0].font
        colour, base_colour = self._spec["guides"], self._spec["base_guide"] or self._spec["guides"]
        capital, small, tail = (font.inks[font.glyphs[char]] or (0, -0.5, 0, 0.7) for char in "Hxp")
        drop = tail[1] + tail[3]
        top -= max(drop - (1 - ASCENT), 0) * em
        weight = max(0.14, box.width / 400)
        dash = (6 * weight, 4 * weight) if self._spot.materials.edition.mono else ()
        left, right = box.x, box.right
        lines: list[Item] = []
        for number in range(len(block.lines)):
            base = top + block.above + number * block.pitch + ASCENT * em
            for y in base + capital[1] * em, base + small[1] * em, base + drop * em:
                lines.append(Shape(polyline((left, y), (right, y)), None, colour, weight, dash=dash))
            lines.append(Shape(polyline((left, base), (right, base)), None, base_colour, 2 * weight))
        return top, lines

    @property
    def _sample(self) -> str:
        return " ".join(self._marked.text[:20].split())

    def _check_font(self) -> None:
        """What was asked of the font, and is not in it."""
        style, fonts = self._style, self._spot.materials.fonts
        if self._spec["hyphenate"] and not hyphenator(style.language):
            message = msg("words in '{language}' cannot be hyphenated", language=style.language)
            warn("hyphenation", message, msg("give the text's `language`, or type soft hyphens in it"))
        font = fonts.face(style.font, style.heaviness, style.italic)
        if style.weight and abs(font.weight - style.weight) > 100:
            message = msg("the font '{font}' has no weight {weight}, and prints at {nearest}")
            hint = msg("use a variable font, or add that weight's file under `fonts` in game.yaml")
            warn("substitute", message.given(font=style.font, weight=style.weight, nearest=font.weight), hint)
        is_light = style.bold and not style.weight and font.weight < BOLD
        if is_light and font is fonts.face(style.font, italic=style.italic):
            warn_of_no_bold(self._sample, style.font)
        for tag, setting in style.features:
            if setting and tag not in font.features:
                message = msg("the font '{font}' has no feature '{feature}'", font=style.font, feature=tag)
                warn("substitute", message, msg("take it out of `features`, or use a font that has it"))

    def _check_legible(self, size: float) -> None:
        """Signs alone may be an ornament, which can be tiny or mirrored."""
        matrix = self._spot.matrix
        size *= matrix.zoom
        is_mirrored = matrix.a * matrix.d < matrix.b * matrix.c
        is_doubtful = self._spot.cut and (is_mirrored or size < _SMALLEST)
        if not is_doubtful or not any(map(str.isalnum, self._marked.text)):
            return
        if is_mirrored:
            message = msg("the text '{text}' prints as a mirror image", text=self._sample)
            hint = msg("take it out of the group that has `mirror`; `rotate: 180` turns it upside down")
        else:
            message = msg("the text '{text}' prints at {size:.1f} pt, too small to read", text=self._sample, size=size)
            hint = msg("sizes are in pt, not mm: raise its `size` or `min_size`, or its group's `scale`")
        warn("illegible", message, hint)
