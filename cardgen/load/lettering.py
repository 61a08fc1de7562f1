"""A game's `fonts`, `styles`, `glossary` and `icons`, and the kinds of value that type is described with."""

import re
from collections.abc import Mapping

from cardgen.load import kinds
from cardgen.load.kinds import Kind
from cardgen.load.nodes import Node
from cardgen.load.record import REQUIRED, Key, Keys, Reader, schema_of
from cardgen.model.lettering import FontFamily, Keyword, TextStyle
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import did_you_mean
from cardgen.runtime.messages import msg

_WEIGHTS = {"thin": 100, "light": 300, "regular": 400, "medium": 500, "semibold": 600, "bold": 700, "black": 900}
_STYLE_NAME = r"[^\W\d][\w-]{0,39}"


def _weight(value: object) -> int:
    word = kinds.text(value).strip().lower()
    if re.fullmatch("[1-9][0-9]{2}|1000", word):
        return int(word)
    if word not in _WEIGHTS:
        raise kinds.wrong(value, msg("a weight"), msg("write a number from 100 to 1000: 400 is regular, and 700 bold"))
    return _WEIGHTS[word]


def _size(value: object) -> tuple[float | None, float]:
    """In pt, or else as a share of the text around it."""
    word = kinds.text(value).strip()
    if word.endswith(("%", "％")):
        return None, kinds.number(10, 1000).read(word[:-1]) / 100
    return TYPE_SIZE.read(value), 1.0


TYPE_SIZE = kinds.type_size(1, 1000)
WEIGHT = Kind(_weight, {"anyOf": [{"type": "integer", "minimum": 100, "maximum": 1000}, {"enum": list(_WEIGHTS)}]})
FONT: Keys = {
    "regular": Key(kinds.NAME, msg("a TTF, TTC or OTF file"), REQUIRED),
    "bold": Key(kinds.NAME, msg("the file for bold text"), ""),
    "italic": Key(kinds.NAME, msg("the file for italic text"), ""),
    "bold_italic": Key(kinds.NAME, msg("the file for bold italic text"), ""),
    "index": Key(kinds.whole(), msg("which face of a TTC file, from 0"), 0),
    "bold_index": Key(kinds.whole(), msg("which face of the bold file; by default the same as `index`")),
    "weight": Key(WEIGHT, msg("a variable font's weight for text that is not bold")),
}
STYLE: Keys = {
    "color": Key(kinds.COLOUR, msg("the text's colour")),
    "size": Key(Kind(_size, {"type": ["number", "string"]}), msg("a size in pt, or a share such as 80%"), (None, 1.0)),
    "font": Key(kinds.NAME, msg("gothic, textbook, rounded, sans, or a font of the game's own"), ""),
    "weight": Key(WEIGHT, msg("from 100 to 1000: 400 is regular, and 700 bold")),
    "bold": Key(kinds.FLAG, msg("set it all in bold")),
    "italic": Key(kinds.FLAG, msg("set it all in italic")),
    "underline": Key(kinds.FLAG, msg("draw a line under it"), False),
}
KEYWORD: Keys = {
    "text": Key(kinds.WORDING, msg("what prints; by default the keyword itself"), ""),
    "style": Key(kinds.NAME, msg("the keyword's style; by default bold"), "b"),
    "reminder": Key(kinds.WORDING, msg("what the keyword means, printed after it in brackets"), ""),
    "reminder_style": Key(kinds.NAME, msg("the reminder's style; by default italic, but upright for Japanese"), ""),
}


def _by_name(keys: Keys, *, short: bool) -> Kind:
    entry = schema_of(keys)
    if short:
        entry = {"anyOf": [{"type": "string"}, entry]}
    return Kind(kinds.ANYTHING.read, {"type": "object", "additionalProperties": entry})


LETTERING: Keys = {
    "fonts": Key(_by_name(FONT, short=True), msg("the game's own fonts, by name")),
    "styles": Key(_by_name(STYLE, short=False), msg("styles for parts of a text, by name")),
    "glossary": Key(_by_name(KEYWORD, short=True), msg("keywords, each with its style and reminder")),
    "icons": Key(
        Kind(kinds.ANYTHING.read, {"type": "object", "additionalProperties": {"type": "string"}}),
        msg("the game's own marks for icons, such as {example}, each with its icon", example='"[icon:NAME]": NAME'),
    ),
}


def read_fonts(node: Node | None, reader: Reader) -> dict[str, FontFamily]:
    fonts = {}
    entries = reader.mapping(node, msg("fonts"), ["NAME"])
    if node and reader.meanings.strict_fonts:
        # A character that its own font lacks is looked for in every other.
        limits.FONTS.check(len(entries), node.place)
    for name, item in entries.items():
        family = Node({"regular": item}, item.place) if isinstance(item.value, str) else item
        if found := reader.record(family, FONT, msg("a font")):
            fonts[name] = FontFamily(**found, place=item.place)
    return fonts


def read_styles(node: Node | None, reader: Reader) -> dict[str, TextStyle]:
    styles = {}
    for name, item in _entries(node, "styles", reader).items():
        if not re.fullmatch(_STYLE_NAME, name) or name == "br":
            hint = msg("start with a letter, and use up to 40 letters, digits, - and _")
            reader.report.error("value", msg("'{name}' cannot name a style", name=name), hint, item.place)
        elif found := reader.record(item, STYLE, msg("a style")):
            weight = found["weight"] or {True: 700, False: 400}.get(found["bold"])
            style = TextStyle(found["font"], weight, found["italic"], found["color"], *found["size"])
            styles[name] = style._replace(underline=found["underline"])
    return styles


def read_glossary(node: Node | None, reader: Reader, styles: Mapping[str, TextStyle]) -> dict[str, Keyword]:
    glossary = {}
    known = ["b", "i", *styles]
    for name, item in _entries(node, "glossary", reader).items():
        if isinstance(item.value, str) or reader.is_translated(item):
            item = Node({"reminder": item}, item.place)
        found = reader.record(item, KEYWORD, msg("a keyword"))
        if not found:
            continue
        for key in "style", "reminder_style":
            if found[key] and found[key] not in known:
                hint = did_you_mean(found[key], known, msg("add it under `styles` in game.yaml"))
                reader.report.error("markup", msg("there is no style '{name}'", name=found[key]), hint, item.place)
                found[key] = "b"
        glossary[name] = Keyword(**found, place=item.place)
    return glossary


def read_icons(node: Node | None, reader: Reader) -> dict[str, str]:
    icons = {}
    for mark, item in _entries(node, "icons", reader).items():
        name = item.value.strip() if isinstance(item.value, str) else ""
        has_sign = (
            mark.replace("NAME", "").strip() and mark.count("NAME") < 2 and not mark.startswith(("NAME", "[[", "\\"))
        )
        if has_sign and re.fullmatch(r"[^\[\]\n]+", name) and ("NAME" in mark or "NAME" not in name):
            icons[mark] = name
        else:
            hint = msg(
                "write the mark in quotes and then its icon, as in {example}", example='"{T}": tap, "[icon:NAME]": NAME'
            )
            reader.report.error("value", msg("'{mark}' does not give an icon for a mark", mark=mark), hint, item.place)
    return icons


def _entries(node: Node | None, key: str, reader: Reader) -> dict[str, Node]:
    if node and not reader.meanings.full_markup:
        message = msg("`{key}` belongs to format 2, and this game is in format 1", key=key)
        reader.report.error("format", message, msg("write `format: 2` at the top of game.yaml"), node.place)
        return {}
    return reader.mapping(node, key)
