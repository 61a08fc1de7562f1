"""The keys of game.yaml. The loader and the editors' JSON Schema both come from these tables."""

from cardgen.load import kinds
from cardgen.load.kinds import Kind
from cardgen.load.record import REQUIRED, Key, Keys, schema_of

FORMAT = 2
LANGUAGE_CODE = "[a-z]{2,3}(-[A-Za-z0-9]{2,8})*"


def _nested(schema: dict[str, object], *, or_file: bool = False) -> Kind:
    """A part that the loader reads on its own, because it needs the lines inside."""
    return Kind(kinds.ANYTHING.read, {"anyOf": [schema, {"type": "string"}]} if or_file else schema)


def list_schema(keys: Keys, *, extra: bool = False) -> dict[str, object]:
    return {"type": "array", "items": schema_of(keys, extra=extra)}


CARD: Keys = {
    "id": Key(kinds.NAME, "a name that no other card has", REQUIRED),
    "count": Key(kinds.whole(), "copies in one pack", 1),
    "tags": Key(kinds.NAMES, "words that rules select cards by", ()),
    "front": Key(kinds.NAME, "this card's own front template"),
    "back": Key(kinds.NAME, "this card's own back template"),
    "two_sided": Key(kinds.FLAG, "both sides are used in play", False),
}
_AMOUNT = Kind(kinds.text, {"type": ["integer", "string"]})
_PILE = Kind(kinds.text, {"type": ["boolean", "string"]})
USE: Keys = {
    "cards": Key(kinds.NAMES, "the ids of the cards"),
    "tag": Key(kinds.NAME, "or the tag that they carry"),
    "each": Key(_AMOUNT, "copies of every selected card; may be an expression in players"),
    "at_least": Key(_AMOUNT, "or the number of them together"),
    "hidden": Key(
        _PILE, "true, or a pile's name: they go into one face-down pile, so their backs must be identical", ""
    ),
    "optional": Key(kinds.FLAG, "a class set may leave these cards out, and the rule's handouts allow for it", False),
}
SHORT_GROUP: Keys = {
    "players": Key(kinds.whole(1), "the fewest who can play by this ruling", REQUIRED),
    "ruling": Key(kinds.WORDING, "how they play, for the class plan", REQUIRED),
}
LARGE_GROUP: Keys = {
    "players": Key(kinds.whole(1), "the most who can play by this ruling", REQUIRED),
    "ruling": Key(kinds.WORDING, "how they play, for the class plan", REQUIRED),
}
SUBSET: Keys = {
    "id": Key(kinds.FILE_NAME, "the name that a class set asks for it by", REQUIRED),
    "name": Key(kinds.WORDING, "the name that a teacher sees"),
    "only": Key(kinds.NAMES, "the ids or tags of the cards that it keeps", REQUIRED),
}
RULE: Keys = {
    "id": Key(kinds.FILE_NAME, "a name that no other rule has", REQUIRED),
    "name": Key(kinds.WORDING, "the name that players see"),
    "players": Key(kinds.PLAYERS, "a number, or a range such as 3-6", REQUIRED),
    "packs": Key(kinds.whole(1), "packs that one game needs", 1),
    "uses": Key(_nested(list_schema(USE)), "the cards that the rule needs", REQUIRED),
    "handouts": Key(kinds.NAMES, "what each group in a class gets: DOCUMENT or DOCUMENT/SECTION", ()),
    "short_group": Key(_nested(schema_of(SHORT_GROUP)), "how a group with too few players plays"),
    "large_group": Key(_nested(schema_of(LARGE_GROUP)), "how a group with too many players plays"),
    "equipment": Key(kinds.WORDING, "what a group needs besides the cards, for the class plan", ""),
    "subsets": Key(_nested(list_schema(SUBSET)), "cut-down packs that a class can play this rule with"),
}
DOCUMENT: Keys = {
    "id": Key(kinds.FILE_NAME, "the PDF's name", REQUIRED),
    "source": Key(kinds.WORDING, "the Markdown file, or one for each language", REQUIRED),
    "title": Key(kinds.WORDING, "the title in the footer and the PDF's properties", ""),
    "margin": Key(kinds.number(0, 100), "the page margin in mm", 14.0),
    "size": Key(kinds.number(5, 40), "the body type size in pt", 10.0),
    "columns": Key(kinds.choice(1, 2, 3), "text columns; by default as many as keep lines to about 40 characters"),
    "landscape": Key(kinds.FLAG, "turn the page", False),
    "footer": Key(kinds.FLAG, "print the title and page number", True),
    "min_paper": Key(kinds.PAPER, "the smallest paper that it suits; on less, it is reduced from this size"),
}
REFERENCE: Keys = {
    "field": Key(kinds.NAME, "a card field that lists other cards' ids", REQUIRED),
    "tag": Key(kinds.NAME, "a tag that those cards must carry", ""),
}
FONT: Keys = {
    "regular": Key(kinds.NAME, "a TTF, TTC or OTF file", REQUIRED),
    "bold": Key(kinds.NAME, "the file for bold text", ""),
    "index": Key(kinds.whole(), "which face of a TTC file, from 0", 0),
    "bold_index": Key(kinds.whole(), "which face of the bold file; by default the same as `index`"),
}
_FONTS: dict[str, object] = {"type": "object", "additionalProperties": {"anyOf": [{"type": "string"}, schema_of(FONT)]}}
GAME: Keys = {
    "format": Key(kinds.whole(1), f"the file format's version, {FORMAT}", REQUIRED),
    "id": Key(kinds.FILE_NAME, "names the output folder", REQUIRED),
    "title": Key(kinds.WORDING, "the game's name", REQUIRED),
    "card_size": Key(kinds.CARD_SIZE, "a name such as poker, or 70x70mm", REQUIRED),
    "total": Key(kinds.whole(), "cards in one pack, checked against the counts"),
    "front": Key(kinds.NAME, "the front template"),
    "back": Key(kinds.NAME, "the back template"),
    "cards": Key(
        _nested(list_schema(CARD, extra=True), or_file=True), "a list, or a .yaml, .csv, .tsv or .xlsx file", REQUIRED
    ),
    "rules": Key(_nested(list_schema(RULE), or_file=True), "a list, or a .yaml file"),
    "languages": Key(kinds.NAMES, "language codes; the first is the default"),
    "themes": Key(_nested({"type": "object"}, or_file=True), "named sets of values; the first is the default"),
    "values": Key(_nested({"type": "object"}, or_file=True), "anything else that templates and documents need"),
    "documents": Key(_nested(list_schema(DOCUMENT)), "rulebooks and score sheets"),
    "references": Key(_nested(list_schema(REFERENCE)), "card fields that refer to other cards"),
    "fonts": Key(_nested(_FONTS), "the game's own fonts, by name"),
    "require_furigana": Key(kinds.FLAG, "warn of a kanji that has no reading", False),
    "pack_mark": Key(kinds.POINT, "where the centre of a class pack's number goes on each face"),
    "simulator": Key(kinds.NAME, "the simulator that `playtest` uses", ""),
}
