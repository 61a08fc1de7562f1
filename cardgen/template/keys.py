"""The keys of a template. The reader and the editors' JSON Schema both come from these tables."""

from collections.abc import Mapping

from cardgen.load import kinds
from cardgen.load.kinds import Kind
from cardgen.load.record import REQUIRED, Key, Keys
from cardgen.model import limits
from cardgen.model.frame import BLACK
from cardgen.model.messages import msg
from cardgen.model.units import Size
from cardgen.picture.path import parse_path
from cardgen.template.text_keys import TEXT

_COUNT = kinds.whole(0, limits.ELEMENTS)


def _condition(value: object) -> bool:
    if isinstance(value, str) and value.strip().lower() == "no":
        hint = msg("write false in the card, or compare it, as in `card.rare == 'yes'` or `card.word != ''`")
        raise kinds.wrong(value, msg("true or false, since a card's `no` is only a word"), hint)
    return value.strip().lower() not in ("", "false", "0") if isinstance(value, str) else bool(value)


def _sequence(value: object) -> list[object]:
    """A number counts from 0, and an empty cell is no times."""
    if isinstance(value, list | tuple | range | Mapping):
        limits.ELEMENTS.check(len(value))
        return list(value)
    if isinstance(value, str) and not value.strip():
        return []
    if isinstance(value, str) and not value.strip().replace(".", "").isdigit():
        raise kinds.wrong(
            value, msg("a number or a list"), msg("for a cell that lists words, write `card.FIELD | names`")
        )
    return list(range(_COUNT.read(value)))


_SCALE = kinds.number(-100, 100)
_SIDE = kinds.length(0.1)
_ELEMENTS = Kind(kinds.ANYTHING.read, {"type": "array", "items": {"$ref": "#/definitions/element"}})
_LET = Key(Kind(kinds.ANYTHING.read, {"type": "object"}), msg("names for values, worked out in order"))
_ALLOW = Key(kinds.WARNING_CODES, msg("the codes of warnings to leave out"), ())
_BOX = Key(kinds.BOX, msg("[x, y, width, height] in mm from the top left"), REQUIRED)

TEMPLATE: Keys = {
    "background": Key(kinds.COLOUR, msg("a colour that fills the card and its bleed")),
    "size": Key(kinds.numbers("width, height", Size, _SIDE, _SIDE), msg("a figure's [width, height] in mm")),
    "let": _LET,
    "allow": _ALLOW,
    "elements": Key(_ELEMENTS, msg("what to draw, in order"), ()),
}
_COMMON: Keys = {
    "if": Key(Kind(_condition, {"type": ["string", "boolean"]}), msg("draw only when this is true"), True),
    "repeat": Key(Kind(_sequence, {"type": ["string", "integer", "array"]}), msg("a number of times, or a list")),
    "as": Key(kinds.NAME, msg("the name of each repeat's value"), "item"),
    "step": Key(kinds.POINT, msg("how far each repeat moves, [x, y]"), (0, 0)),
    "let": _LET,
    "allow": _ALLOW,
    "rotate": Key(kinds.number(-3600, 3600), msg("degrees clockwise"), 0),
    "pivot": Key(kinds.POINT, msg("the point to rotate about")),
    "opacity": Key(kinds.number(0, 1), msg("from 0 to 1"), 1),
}
_STROKE: Keys = {
    "stroke": Key(kinds.COLOUR, msg("the line's colour")),
    "stroke_width": Key(kinds.length(0, 100), msg("the line's width in mm"), 0.25),
    "dash": Key(kinds.list_of(kinds.length(0.05, 1000)), msg("lengths of dashes and gaps in mm"), ()),
    "round": Key(kinds.FLAG, msg("round the line's ends and corners"), False),
}
_PAINT: Keys = {"fill": Key(kinds.COLOUR, msg("the colour inside")), **_STROKE}
_RADIUS = Key(kinds.LENGTH, msg("the corners' radius in mm"), 0)
_GROUP: Keys = {
    "at": Key(kinds.POINT, msg("where the elements' origin goes")),
    "scale": Key(_SCALE, msg("times the size"), 1),
    "mirror": Key(kinds.FLAG, msg("flip left to right about the origin"), False),
    "clip": Key(kinds.BOX, msg("a box to cut the elements to")),
    "radius": _RADIUS,
}
_OWN: dict[str, Keys] = {
    "rect": {"box": _BOX, **_PAINT, "radius": _RADIUS},
    "ellipse": {"box": _BOX, **_PAINT},
    "line": {
        "points": Key(kinds.list_of(kinds.POINT, 2), msg("[[x, y], [x, y], …]"), REQUIRED),
        **_STROKE,
        "stroke": _STROKE["stroke"]._replace(default=BLACK),
    },
    "polygon": {"points": Key(kinds.list_of(kinds.POINT, 3), msg("[[x, y], [x, y], [x, y], …]"), REQUIRED), **_PAINT},
    "path": {
        "d": Key(
            Kind(lambda value: parse_path(kinds.text(value)), {"type": "string"}), msg("SVG path data in mm"), REQUIRED
        ),
        **_PAINT,
    },
    "text": {"box": _BOX, **TEXT},
    "image": {
        "box": _BOX,
        "src": Key(kinds.NAME, msg("a picture file; its ending may be left out"), REQUIRED),
        "fit": Key(kinds.choice("contain", "cover"), msg("show all of it, or fill the box"), "contain"),
        "radius": _RADIUS,
        "bleed": Key(kinds.length(0, 20), msg("mm of bleed that the picture includes on each side, outside its box")),
    },
    "card": {
        "box": _BOX,
        "id": Key(kinds.NAME, msg("the card to show"), REQUIRED),
        "side": Key(kinds.choice("front", "back"), msg("which side of it"), "front"),
    },
    "group": {"elements": Key(_ELEMENTS, msg("what to draw, in order"), REQUIRED), **_GROUP},
    "part": {"template": Key(kinds.NAME, msg("the template whose elements to draw"), REQUIRED), **_GROUP},
}
TYPE = Key(kinds.choice(*_OWN), msg("what kind of element this is"), REQUIRED)
ELEMENTS: dict[str, Keys] = {name: {"type": TYPE, **own, **_COMMON} for name, own in _OWN.items()}
