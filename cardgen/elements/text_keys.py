"""The keys of a text element."""

import re

from cardgen.load import kinds
from cardgen.load.kinds import Kind
from cardgen.load.lettering import TYPE_SIZE, WEIGHT
from cardgen.load.record import REQUIRED, Key, Keys
from cardgen.model.frame import BLACK
from cardgen.model.values import with_looks
from cardgen.runtime.messages import msg, msgc
from cardgen.text.style import DEFAULT, Features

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


def _markup(value: object) -> object:
    return value if value == "basic" else kinds.FLAG.read(value)


_MARKUP = Kind(_markup, {"enum": [True, False, "basic"]})
_WORDS = Kind(lambda value: kinds.text(with_looks(value)), kinds.WORDING.schema)
TEXT: Keys = {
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
    "align": Key(
        kinds.choice("left", "center", "right", "justify"),
        msg("across the box; by default where lines start"),
        label=msgc("key", "Across"),
    ),
    "valign": Key(kinds.choice("top", "middle", "bottom"), msg("down the box"), "top", msgc("key", "Down")),
    "direction": Key(
        kinds.choice("auto", "vertical", "ltr", "rtl"), msg("which way the lines run"), "auto", msgc("key", "Direction")
    ),
    "font": Key(
        kinds.NAME,
        msg("gothic, textbook, rounded, sans, or a font of the game's own"),
        DEFAULT,
        msgc("key", "Font"),
        "font",
    ),
    "bold": Key(kinds.FLAG, msg("set it all in bold"), False, msgc("key", "Bold")),
    "italic": Key(kinds.FLAG, msg("set it all in italic"), False, msgc("key", "Italic")),
    "weight": Key(WEIGHT, msg("from 100 to 1000: 400 is regular, and 700 bold"), label=msgc("key", "Weight")),
    "features": Key(
        Kind(_features, kinds.NAMES.schema),
        msg("the font's features, such as [lnum, -liga]"),
        (),
        msgc("key", "Font features"),
    ),
    "language": Key(
        Kind(_language, {"type": "string"}),
        msg("the text's language, where it is not the edition's"),
        label=msgc("key", "Language"),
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
    "wrap": Key(
        kinds.choice("auto", "phrase", "anywhere"),
        msg("where Japanese lines break"),
        "auto",
        msgc("key", "Japanese line breaks"),
    ),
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
