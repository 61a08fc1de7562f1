"""The keys of a template. The reader and the editors' JSON Schema both come from these tables."""

from collections.abc import Mapping

from cardgen.load import kinds
from cardgen.load.kinds import Kind
from cardgen.load.record import REQUIRED, Key, Keys
from cardgen.model.frame import BLACK
from cardgen.model.units import Size
from cardgen.picture.path import parse_path
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault, did_you_mean
from cardgen.runtime.messages import msg
from cardgen.template.fills import FILL
from cardgen.template.text_keys import TEXT

_COUNT = kinds.whole(0, limits.ELEMENTS)


def _condition(value: object) -> bool:
    if isinstance(value, str) and value.strip().lower() == "no":
        hint = msg("write false in the card, or compare it, as in `card.rare == 'yes'` or `card.word != ''`")
        raise kinds.wrong(value, msg("true or false, since a card's `no` is only a word"), hint)
    if isinstance(value, str):
        return value.strip().lower() not in ("", "false", "0")
    return bool(value)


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
_MEMBERS = Kind(kinds.ANYTHING.read, {"type": "array", "items": {"$ref": "#/definitions/member"}})
_LET = Key(Kind(kinds.ANYTHING.read, {"type": "object"}), msg("names for values, worked out in order"))
_ALLOW = Key(kinds.WARNING_CODES, msg("the codes of warnings to leave out"), ())
_BOX = Key(kinds.BOX, msg("[x, y, width, height] in mm from the top left"), REQUIRED)
_RADIUS = Key(kinds.LENGTH, msg("the corners' radius in mm"), 0)
_PATH = Kind(lambda value: parse_path(kinds.text(value)), {"type": "string"})

# What gives each kind of shape its edge, whether it is then painted or is a clip.
_SHAPES: dict[str, Keys] = {
    "rect": {"box": _BOX, "radius": _RADIUS},
    "ellipse": {"box": _BOX},
    "hexagon": {"box": _BOX},
    "polygon": {"points": Key(kinds.list_of(kinds.POINT, 3), msg("[[x, y], [x, y], [x, y], …]"), REQUIRED)},
    "path": {"d": Key(_PATH, msg("SVG path data in mm"), REQUIRED)},
    "outline": {
        "inset": Key(kinds.length(), msg("how far inside the cut it lies, in mm; outside if negative"), 0),
        "radius": _RADIUS,
    },
}
_SHAPE = kinds.choice(*_SHAPES)


def _clip(value: object) -> object:
    """A box, or else a shape's keys and values in pairs. Its `box` is None where it is to take the element's."""
    if isinstance(value, str) and value.isalpha():
        value = {"type": value}
    if not isinstance(value, Mapping):
        return kinds.BOX.read(value)
    kind = _SHAPE.read(value.get("type", ""))
    table = _SHAPES[kind]
    for name in value:
        if name != "type" and name not in table:
            raise Fault("unknown-key", msg("unknown key '{key}'", key=name), did_you_mean(name, table))
    pairs = [("type", kind)]
    for name, key in table.items():
        if name not in value and name != "box" and key.default is REQUIRED:
            raise Fault("missing-key", msg("this shape needs `{key}`", key=name), key.about)
        if name not in value:
            pairs.append((name, None if name == "box" else key.default))
            continue
        try:
            pairs.append((name, key.kind.read(value[name])))
        except CardgenError as error:
            raise error.about(name) from None
    return tuple(pairs)


_CLIP_SCHEMA = {
    **kinds.BOX.schema,
    "type": ["array", "string", "object"],
    "pattern": "^(rect|ellipse|hexagon|outline)$",
    "properties": {"type": _SHAPE.schema},
    "propertyNames": {"enum": ["type", *dict.fromkeys(name for table in _SHAPES.values() for name in table)]},
    "required": ["type"],
}

TEMPLATE: Keys = {
    "background": Key(FILL, msg("a colour or a gradient that fills the card and its bleed")),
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
    "clip": Key(Kind(_clip, _CLIP_SCHEMA), msg("a box or a shape to cut it to")),
}
_STROKE: Keys = {
    "stroke": Key(kinds.COLOUR, msg("the line's colour")),
    "stroke_width": Key(kinds.length(0, 100), msg("the line's width in mm"), 0.25),
    "dash": Key(kinds.list_of(kinds.length(0.05, 1000)), msg("lengths of dashes and gaps in mm"), ()),
    "round": Key(kinds.FLAG, msg("round the line's ends and corners"), False),
}
_PAINT: Keys = {"fill": Key(FILL, msg("the colour or the gradient inside")), **_STROKE}
_GROUP: Keys = {
    "at": Key(kinds.POINT, msg("where the elements' origin goes")),
    "scale": Key(_SCALE, msg("times the size"), 1),
    "mirror": Key(kinds.FLAG, msg("flip left to right about the origin"), False),
    "radius": _RADIUS,
}
STACKED = Key(_MEMBERS, msg("what to stack, in order"), REQUIRED)
_STACK: Keys = {
    "box": _BOX,
    "elements": STACKED,
    "gap": Key(kinds.length(), msg("the space between them in mm"), 0),
    "padding": Key(kinds.LENGTH, msg("the space round them in mm"), 0),
    "align": Key(kinds.choice("left", "center", "right"), msg("across the box")),
    "valign": Key(kinds.choice("top", "middle", "bottom"), msg("down the box")),
    **_PAINT,
    "radius": _RADIUS,
}
_OWN: dict[str, Keys] = {
    **{name: {**edge, **_PAINT} for name, edge in _SHAPES.items()},
    "line": {
        "points": Key(kinds.list_of(kinds.POINT, 2), msg("[[x, y], [x, y], …]"), REQUIRED),
        **_STROKE,
        "stroke": _STROKE["stroke"]._replace(default=BLACK),
    },
    "text": {"box": _BOX, **TEXT},
    "image": {
        "box": _BOX,
        "src": Key(kinds.NAME, msg("a picture file; its ending may be left out"), REQUIRED),
        "fit": Key(kinds.choice("contain", "cover"), msg("show all of it, or fill the box"), "contain"),
        "radius": _RADIUS,
        "tint": Key(kinds.COLOUR, msg("one colour to print it in")),
        "bleed": Key(kinds.length(0, 20), msg("mm of bleed that the picture includes on each side, outside its box")),
    },
    "card": {
        "box": _BOX,
        "id": Key(kinds.NAME, msg("the card to show"), REQUIRED),
        "side": Key(kinds.choice("front", "back"), msg("which side of it"), "front"),
    },
    "group": {"elements": Key(_ELEMENTS, msg("what to draw, in order"), REQUIRED), **_GROUP},
    "part": {"template": Key(kinds.NAME, msg("the template whose elements to draw"), REQUIRED), **_GROUP},
    "row": _STACK,
    "column": _STACK,
}
TYPE = Key(kinds.choice(*_OWN), msg("what kind of element this is"), REQUIRED)
ELEMENTS: dict[str, Keys] = {name: {"type": TYPE, **own, **_COMMON} for name, own in _OWN.items()}
STACKS = ("row", "column")
BOXED = frozenset(name for name, own in _OWN.items() if "box" in own)

# A row or a column places its members itself, so they take a size and no place.
PLACING = ("box", "step", "at")
_SIZING: Keys = {
    "width": Key(kinds.LENGTH, msg("its width in mm, where that is not to be measured")),
    "height": Key(kinds.LENGTH, msg("its height in mm, where that is not to be measured")),
    "grow": Key(kinds.FLAG, msg("take the room that the others leave"), False),
}
MEMBER_TYPE = TYPE._replace(kind=kinds.choice(*(name for name in _OWN if name != "outline")))


def _as_member(table: Keys) -> Keys:
    return {name: key for name, key in table.items() if name not in PLACING} | dict(_SIZING)


MEMBERS = {name: _as_member(table) for name, table in ELEMENTS.items() if name != "outline"}
