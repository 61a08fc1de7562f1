"""The keys of a template itself, those that every element takes, and those that several types share."""

from collections.abc import Mapping

from cardgen.load import kinds
from cardgen.load.kinds import Kind
from cardgen.load.record import REQUIRED, Key, Keys
from cardgen.model.units import Size
from cardgen.model.values import as_number
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg, msgc
from cardgen.template.fills import FILL

_SHARE = kinds.number(0, 1)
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
    if isinstance(value := as_number(value), str):
        hint = msg("to leave such a card out, add `if: card.FIELD is number`; for a list, write `card.FIELD | names`")
        raise kinds.wrong(value, msg("a number or a list"), hint)
    return list(range(_COUNT.read(value)))


def _opacity(value: object) -> object:
    try:
        return _SHARE.read(value)
    except Fault:
        raise kinds.wrong(value, msg("a number from 0 to 1"), msg("for 50%, write 0.5")) from None


def _list_of(definition: str) -> Kind:
    return Kind(kinds.ANYTHING.read, {"type": "array", "items": {"$ref": f"#/definitions/{definition}"}})


_SIDE = kinds.length(0.1)
_SIZE = kinds.numbers("width, height", Size, _SIDE, _SIDE)
_CONDITION = Kind(_condition, {"type": ["string", "boolean"]})
_SEQUENCE = Kind(_sequence, {"type": ["string", "integer", "array"]})
_NAMES = Kind(kinds.ANYTHING.read, {"type": "object"})
_LET = Key(_NAMES, msg("names for values, worked out in order"), None, msgc("key", "Named values"))
_ALLOW = Key(kinds.WARNING_CODES, msg("the codes of warnings to leave out"), (), msgc("key", "Allow"))
_DASHES = kinds.list_of(kinds.length(0.05, 1000))

BOX = Key(kinds.BOX, msg("[x, y, width, height] in mm from the top left"), REQUIRED, msgc("key", "Box"), "box")
RADIUS = Key(kinds.LENGTH, msg("the corners' radius in mm"), 0, msgc("key", "Corner radius"))
HELD = Key(_list_of("element"), msg("what to draw, in order"), REQUIRED, msgc("key", "Elements"), "elements")
STACKED = HELD._replace(kind=_list_of("member"), about=msg("what to stack, in order"))
STROKE: Keys = {
    "stroke": Key(kinds.COLOUR, msg("the line's colour"), None, msgc("key", "Line")),
    "stroke_width": Key(kinds.length(0, 100), msg("the line's width in mm"), 0.25, msgc("key", "Line width")),
    "dash": Key(_DASHES, msg("lengths of dashes and gaps in mm"), (), msgc("key", "Dashes")),
    "round": Key(kinds.FLAG, msg("round the line's ends and corners"), False, msgc("key", "Round ends")),
}
PAINT: Keys = {"fill": Key(FILL, msg("the colour or the gradient inside"), None, msgc("key", "Fill"), "fill"), **STROKE}

TEMPLATE: Keys = {
    "background": Key(
        FILL, msg("a colour or a gradient that fills the card and its bleed"), None, msgc("key", "Background"), "fill"
    ),
    "size": Key(_SIZE, msg("a figure's [width, height] in mm"), None, msgc("key", "Size"), "point"),
    "let": _LET,
    "allow": _ALLOW,
    "elements": HELD._replace(default=()),
}
COMMON: Keys = {
    "name": Key(kinds.NAME, msg("what the editor calls it"), "", msgc("key", "Name")),
    "if": Key(_CONDITION, msg("draw only when this is true"), True, msgc("key", "Show only when"), "condition"),
    "repeat": Key(_SEQUENCE, msg("a number of times, or a list"), None, msgc("key", "Repeat by"), "repeat"),
    "as": Key(kinds.NAME, msg("the name of each repeat's value"), "item", msgc("key", "Name of each")),
    "step": Key(kinds.POINT, msg("how far each repeat moves, [x, y]"), (0, 0), msgc("key", "Step"), "point"),
    "let": _LET,
    "allow": _ALLOW,
    "rotate": Key(kinds.number(-3600, 3600), msg("degrees clockwise"), 0, msgc("key", "Rotation")),
    "pivot": Key(kinds.POINT, msg("the point to rotate about"), None, msgc("key", "Pivot"), "point"),
    "opacity": Key(Kind(_opacity, _SHARE.schema), msg("from 0 to 1"), 1, msgc("key", "Opacity")),
}

# A row or a column places its members itself, so they take a size and no place.
PLACING = ("box", "step", "at")
SIZING: Keys = {
    "width": Key(kinds.LENGTH, msg("its width in mm, where that is not to be measured"), None, msgc("key", "Width")),
    "height": Key(kinds.LENGTH, msg("its height in mm, where that is not to be measured"), None, msgc("key", "Height")),
    "grow": Key(kinds.FLAG, msg("take the room that the others leave"), False, msgc("key", "Grow")),
}
