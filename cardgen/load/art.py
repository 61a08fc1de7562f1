"""A game's `art`: how each picture, or each folder of pictures, is framed."""

from cardgen.load import kinds
from cardgen.load.kinds import Kind
from cardgen.load.nodes import Node
from cardgen.load.record import Key, Keys, Reader, schema_of
from cardgen.model.art import MOST_ZOOM, WHOLE, ArtEntry, Region
from cardgen.model.project import tidy_name
from cardgen.model.units import Box
from cardgen.runtime.messages import msg

_NUMBER = kinds.number(0, 100_000)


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


def _list_of(count: int) -> dict[str, object]:
    return {"type": "array", "items": {"type": ["number", "string"]}, "minItems": count, "maxItems": count}


FRAMING: Keys = {
    "focus": Key(Kind(_focus, _list_of(2)), msg("the point to keep in the middle, such as [30%, 20%]")),
    "zoom": Key(kinds.number(1, MOST_ZOOM), msg("how many times to enlarge it inside its box"), 1.0),
    "trim": Key(kinds.FLAG, msg("drop its clear margins"), False),
    "sheet": Key(kinds.NAME, msg("another picture to take it from, if it has no file of its own"), ""),
    "region": Key(Kind(_region, _list_of(4)), msg("the part to use: [x, y, width, height], in pixels or in %")),
    "pixel_art": Key(kinds.FLAG, msg("enlarge it with hard edges, however few its pixels"), False),
}
ART_SCHEMA: dict[str, object] = {"type": "object", "additionalProperties": schema_of(FRAMING)}


def read_art(node: Node | None, reader: Reader) -> dict[str, ArtEntry]:
    art = {}
    for name, entry in reader.mapping(node, msg("pictures' names, each with its framing")).items():
        typed = reader.known(entry, FRAMING, msg("a picture's framing")) or {}
        stated = {key: reader.read(key, FRAMING[key], value) for key, value in typed.items() if key in FRAMING}
        with reader.report.catching(entry.place):
            art[tidy_name(name)] = ArtEntry(stated, entry.place)
    return art
