"""The keys of game.yaml. The loader and the editors' JSON Schema both come from these tables."""

from typing import Any, get_args

from cardgen.load import kinds
from cardgen.load.kinds import WEIGHT, Kind
from cardgen.load.record import REQUIRED, Key, Keys, part, schema_of
from cardgen.model.art import MOST_ZOOM, WHOLE, Region
from cardgen.model.game import Shape
from cardgen.model.units import PT, Box
from cardgen.runtime.messages import msg

FORMAT = 2
LANGUAGE_CODE = "[a-z]{2,3}(-[A-Za-z0-9]{2,8})*"
_TEXT = {"type": "string"}
_NUMBER = kinds.number(0, 100_000)


def _by_name(schema: object) -> Kind:
    return part({"type": "object", "additionalProperties": schema})


def _or_text(schema: object) -> dict[str, object]:
    """The text is a short form, or a file's name."""
    return {"anyOf": [_TEXT, schema]}


def _is_share(value: object) -> bool:
    return isinstance(value, str) and value.strip().endswith(("%", "％"))


def _shares(value: object, count: int) -> list[float] | None:
    if not isinstance(value, list) or len(value) != count or not all(map(_is_share, value)):
        return None
    return [_NUMBER.read(item.strip()[:-1]) / 100 for item in value]


def _focus(value: object) -> tuple[float, float]:
    shares = _shares(value, 2)
    if not shares or max(shares) > 1:
        hint = msg("write how far across and how far down it is, each from 0% to 100%, as in [30%, 20%]")
        raise kinds.wrong(value, msg("a point of the picture"), hint)
    return shares[0], shares[1]


def _region(value: object) -> Region:
    if shares := _shares(value, 4):
        if min(shares[2:]) > 0 and WHOLE.grown(1e-4).holds(Box(*shares)):
            return Region(Box(*shares), False)
    elif isinstance(value, list) and len(value) == 4 and not any(map(_is_share, value)):
        box = Box(*map(_NUMBER.read, value))
        if min(box.size) >= 1:
            return Region(box, True)
    hint = msg("write [x, y, width, height], all in pixels or all in %")
    raise kinds.wrong(value, msg("a part of the picture"), hint)


def _numbers(count: int) -> dict[str, object]:
    return {"type": "array", "items": {"type": ["number", "string"]}, "minItems": count, "maxItems": count}


def _size(value: object) -> tuple[float | None, float]:
    """In pt, or else as a share of the text around it."""
    if _is_share(value):
        return None, kinds.number(10, 1000).read(str(value).strip()[:-1]) / 100
    return kinds.TYPE_SIZE.read(value), 1.0


def list_schema(keys: Keys, *, extra: bool = False) -> dict[str, object]:
    return {"type": "array", "items": schema_of(keys, extra=extra)}


CARD: Keys = {
    "id": Key(kinds.NAME, msg("a name that no other card has")),
    "count": Key(kinds.whole(), msg("copies in one pack"), 1),
    "tags": Key(kinds.NAMES, msg("words that rules select cards by"), ()),
    "front": Key(kinds.NAME, msg("this card's own front template")),
    "back": Key(kinds.NAME, msg("this card's own back template")),
    "two_sided": Key(kinds.FLAG, msg("both sides are used in play"), False),
}
COLUMN = Key(kinds.NAME, msg("a column's header"))
TABLE: Keys = {
    "file": Key(kinds.NAME, msg("a .csv, .tsv, .txt, .xlsx, .xls or .ods file"), REQUIRED),
    "sheet": Key(kinds.TITLES, msg("the sheet that holds the cards"), ()),
    "sheets": Key(kinds.TITLES, msg("or a list of sheets, or all"), ()),
    "columns": Key(_by_name(COLUMN.kind.schema), msg("the header of the column that gives each field")),
    "header_row": Key(kinds.whole(1), msg("the number of the row that names the columns")),
    "encoding": Key(kinds.NAME, msg("a text file's encoding, such as cp1251, where it is not UTF-8")),
}
LOOKUP: Keys = {**TABLE, "key": Key(kinds.NAME, msg("the column that a row is looked up by; by default, the first"))}


def cards_schema() -> dict[str, Any]:
    """A list of cards, or one entry that generates them all."""
    card = schema_of(CARD, extra=True)
    card["properties"]["generate"] = {"description": msg("each field's values: one card for every combination")}
    return {"anyOf": [{"type": "array", "items": card}, card | {"required": ["generate"]}]}


_CARDS = part({"anyOf": [*cards_schema()["anyOf"], schema_of(TABLE), _TEXT]})
_PIECES: Keys = {
    "card_size": Key(kinds.CARD_SIZE, msg("a name such as poker, or 70x70mm")),
    "shape": Key(kinds.choice(*get_args(Shape)), msg("what the pieces are cut out as"), "card"),
    "total": Key(kinds.whole(), msg("cards in one pack, checked against the counts")),
    "front": Key(kinds.NAME, msg("the front template")),
    "back": Key(kinds.NAME, msg("the back template")),
    "cards": Key(_CARDS, msg("a list, a .yaml file, or a table such as a .csv or .xlsx file")),
}
DECK: Keys = {
    "id": Key(kinds.FILE_NAME, msg("the PDF's name"), REQUIRED),
    **_PIECES,
    "holds": Key(kinds.TITLES, msg("the decks that go in a box; by default, every deck of cards"), ()),
}
_AMOUNT = Kind(kinds.text, {"type": ["integer", "string"]})
_PILE = Kind(kinds.text, {"type": ["boolean", "string"]})
USE: Keys = {
    "cards": Key(kinds.NAMES, msg("the ids of the cards")),
    "tag": Key(kinds.NAME, msg("or the tag that they carry")),
    "deck": Key(kinds.NAME, msg("or the deck that they are in")),
    "each": Key(_AMOUNT, msg("copies of every selected card; may be an expression in players")),
    "at_least": Key(_AMOUNT, msg("or the number of them together")),
    "hidden": Key(
        _PILE, msg("true, or a pile's name: they go into one face-down pile, so their backs must be identical"), ""
    ),
    "optional": Key(
        kinds.FLAG, msg("a class set may leave these cards out, and the rule's handouts allow for it"), False
    ),
}
SHORT_GROUP: Keys = {
    "players": Key(kinds.whole(1), msg("the fewest who can play by this ruling"), REQUIRED),
    "ruling": Key(kinds.WORDING, msg("how they play, for the class plan"), REQUIRED),
}
LARGE_GROUP: Keys = {
    "players": Key(kinds.whole(1), msg("the most who can play by this ruling"), REQUIRED),
    "ruling": Key(kinds.WORDING, msg("how they play, for the class plan"), REQUIRED),
}
SUBSET: Keys = {
    "id": Key(kinds.FILE_NAME, msg("the name that a class set asks for it by"), REQUIRED),
    "name": Key(kinds.WORDING, msg("the name that a teacher sees")),
    "only": Key(kinds.NAMES, msg("the ids or tags of the cards that it keeps"), REQUIRED),
}
RULE: Keys = {
    "id": Key(kinds.FILE_NAME, msg("a name that no other rule has"), REQUIRED),
    "name": Key(kinds.WORDING, msg("the name that players see")),
    "players": Key(kinds.PLAYERS, msg("a number, or a range such as 3-6"), REQUIRED),
    "packs": Key(kinds.whole(1), msg("packs that one game needs"), 1),
    "uses": Key(part(list_schema(USE)), msg("the cards that the rule needs"), REQUIRED),
    "handouts": Key(kinds.NAMES, msg("what each group in a class gets: DOCUMENT or DOCUMENT/SECTION"), ()),
    "short_group": Key(part(schema_of(SHORT_GROUP)), msg("how a group with too few players plays")),
    "large_group": Key(part(schema_of(LARGE_GROUP)), msg("how a group with too many players plays")),
    "equipment": Key(kinds.WORDING, msg("what a group needs besides the cards, for the class plan"), ""),
    "subsets": Key(part(list_schema(SUBSET)), msg("cut-down packs that a class can play this rule with")),
}
DOCUMENT: Keys = {
    "id": Key(kinds.FILE_NAME, msg("the PDF's name"), REQUIRED),
    "source": Key(kinds.WORDING, msg("the Markdown file, or one for each language"), REQUIRED),
    "title": Key(kinds.WORDING, msg("the title in the footer and the PDF's properties"), ""),
    "margin": Key(kinds.length(0, 100), msg("the page margin in mm"), 14.0),
    "size": Key(kinds.length(5, 40, PT), msg("the body type size in pt"), 10.0),
    "columns": Key(kinds.choice(1, 2, 3), msg("text columns; by default as many as keep lines to about 40 characters")),
    "landscape": Key(kinds.FLAG, msg("turn the page"), False),
    "footer": Key(kinds.FLAG, msg("print the title and page number"), True),
    "min_paper": Key(kinds.PAPER, msg("the smallest paper that it suits; on less, it is reduced from this size")),
    "teacher": Key(kinds.FLAG, msg("it is for the teacher: it needs no furigana, and a class set has one copy"), False),
}
REFERENCE: Keys = {
    "field": Key(kinds.NAME, msg("a card field that lists other cards' ids"), REQUIRED),
    "tag": Key(kinds.NAME, msg("a tag that those cards must carry"), ""),
}
FRAMING: Keys = {
    "focus": Key(Kind(_focus, _numbers(2)), msg("the point to keep in the middle, such as [30%, 20%]")),
    "zoom": Key(kinds.number(1, MOST_ZOOM), msg("how many times to enlarge it inside its box"), 1.0),
    "trim": Key(kinds.FLAG, msg("drop its clear margins"), False),
    "sheet": Key(kinds.NAME, msg("another picture to take it from, if it has no file of its own"), ""),
    "region": Key(Kind(_region, _numbers(4)), msg("the part to use: [x, y, width, height], in pixels or in %")),
    "pixel_art": Key(kinds.FLAG, msg("enlarge it with hard edges, however few its pixels"), False),
}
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
GAME: Keys = {
    "format": Key(kinds.whole(1), msg("the file format's version, {latest}", latest=FORMAT), REQUIRED),
    "id": Key(kinds.FILE_NAME, msg("names the output folder"), REQUIRED),
    "title": Key(kinds.WORDING, msg("the game's name"), REQUIRED),
    **_PIECES,
    "decks": Key(part(list_schema(DECK)), msg("several decks, tokens, boards or boxes, in place of `cards`")),
    "rules": Key(part(_or_text(list_schema(RULE))), msg("a list, or a .yaml file")),
    "languages": Key(kinds.NAMES, msg("language codes; the first is the default")),
    "themes": Key(part(_or_text({"type": "object"})), msg("named sets of values; the first is the default")),
    "values": Key(part(_or_text({"type": "object"})), msg("anything else that templates and documents need")),
    "tables": Key(_by_name(_or_text(schema_of(LOOKUP))), msg("further tables by name, whose rows a template looks up")),
    "documents": Key(part(list_schema(DOCUMENT)), msg("rulebooks and score sheets")),
    "references": Key(part(list_schema(REFERENCE)), msg("card fields that refer to other cards")),
    "art": Key(_by_name(schema_of(FRAMING)), msg("how each picture is framed, by its path with no ending")),
    "fonts": Key(_by_name(_or_text(schema_of(FONT))), msg("the game's own fonts, by name")),
    "styles": Key(_by_name(schema_of(STYLE)), msg("styles for parts of a text, by name")),
    "glossary": Key(_by_name(_or_text(schema_of(KEYWORD))), msg("keywords, each with its style and reminder")),
    "icons": Key(
        _by_name(_TEXT),
        msg("the game's own marks for icons, such as {example}, each with its icon", example='"[icon:NAME]": NAME'),
    ),
    "allow": Key(kinds.WARNING_CODES, msg("the codes of warnings to leave out"), ()),
    "require_furigana": Key(kinds.FLAG, msg("warn of a kanji that has no reading"), False),
    "pack_mark": Key(kinds.POINT, msg("where the centre of a class pack's number goes on each face")),
    "version": Key(kinds.NAME, msg("the stamp that templates print as game.version"), ""),
    "simulator": Key(kinds.NAME, msg("the simulator that `playtest` uses"), ""),
}


def game_schema() -> dict[str, Any]:
    """A game has its cards at its top, or else in `decks`."""
    return schema_of(GAME) | {"oneOf": [{"required": ["card_size", "cards"]}, {"required": ["decks"]}]}
