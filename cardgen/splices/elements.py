"""A template's elements as they are typed, each found by its route: where it lies, and what can be added."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from cardgen.load import kinds
from cardgen.load.record import REQUIRED, Keys
from cardgen.model.units import Box, Size
from cardgen.model.values import as_typed
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import msg, msgc, worded
from cardgen.splices.keys import with_path
from cardgen.splices.parts import Part, Route, YamlText, unspliceable
from cardgen.splices.source_file import numbered
from cardgen.splices.yaml_splices import with_last_item, with_value
from cardgen.template import keys
from cardgen.template.grammar import Declaration, grammar

_LENGTH = kinds.length()
# In mm: from the cut, and from the next element.
_MARGIN = 5
_GAP = 1.5
# What covers this much of a card lies behind the rest, and is in no new element's way.
_BACKDROP = 0.6


class Addition(NamedTuple):
    """`size` is in mm. A width of 0 is all that the margins leave, and a height under 1 is a share of the card's."""

    label: str
    keys: Mapping[str, Any]
    size: Size = Size(20, 20)


_WORDS = {"type": "text", "box": [], "text": msgc("element", "Text"), "markup": "true", "size": 11, "min_size": 7}
_BADGE = [
    {"type": "ellipse", "box": [0, 0, 11, 11], "fill": "#2f3b52", "stroke": "white", "stroke_width": 0.5},
    {"type": "text", "box": [1, 1, 9, 9], "text": 1, "font": "rounded", "size": 16, "min_size": 8, "color": "white"}
    | {"align": "center", "valign": "middle"},
]
_ICONS = [{"type": "image", "repeat": 3, "src": "icons/star"}]
READY_MADE = {
    "words": Addition(msgc("element", "Text"), _WORDS | {"align": "center", "valign": "middle"}, Size(0, 11)),
    "picture": Addition(
        msgc("element", "Picture"),
        {"type": "image", "box": [], "src": "art/{{ card.id }}", "fit": "cover"},
        Size(0, 0.4),
    ),
    "badge": Addition(msg("Badge"), {"type": "group", "name": msg("Badge"), "at": [4, 4], "elements": _BADGE}),
    "icons": Addition(
        msgc("element", "Icons"),
        {"type": "row", "name": msgc("element", "Icons"), "box": [], "gap": 1, "align": "center", "elements": _ICONS},
        Size(0, 5),
    ),
}


def declaration_of(root: Part, route: Route) -> Declaration | None:
    """None for the template itself, whose route is empty, and for an unknown type."""
    return grammar().types.get(root.text(*route, "type")) if route else None


def is_stacked(root: Part, route: Route) -> bool:
    holder = declaration_of(root, route[:-2])
    return bool(holder and holder.stacks)


def keys_of(root: Part, route: Route) -> Keys:
    if not route:
        return keys.TEMPLATE
    tables = grammar().members if is_stacked(root, route) else grammar().elements
    return tables.get(root.text(*route, "type"), {})


def held_by(root: Part, route: Route) -> Iterator[Route]:
    for position in root.positions(*route, "elements"):
        if root.at([*route, "elements", position]).kind == "mapping":
            yield (*route, "elements", position)


def freedom(root: Part, route: Route) -> list[bool]:
    """Whether x, y, the width and the height can each be changed by dragging."""
    lengths = lengths_of(root, route)
    if not lengths and "at" in keys_of(root, route) and not root.find([*route, "at"]):
        return [True, True, False, False]
    free = []
    for axis in range(4):
        parts = [root.at(to_length) for to_length in lengths if to_length[-1] == axis]
        free.append(bool(parts) and all(millimetres(part) is not None for part in parts))
    return free


def typed_box(root: Part, route: Route) -> list[float] | None:
    """Where it is four plain lengths."""
    lengths = [millimetres(root.find([*route, "box", axis])) for axis in range(4)]
    return None if None in lengths else [length or 0 for length in lengths]


def shifted(source: YamlText, route: Route, shift: Sequence[float]) -> YamlText:
    """`shift` is added to x, y, the width and the height, in mm."""
    root = source.root
    if any(by and not free for by, free in zip(shift, freedom(root, route), strict=True)):
        message = msg("this place is worked out, so it cannot be dragged")
        raise Fault("edit", message, msg("change its source text instead"))
    lengths = lengths_of(root, route)
    if not lengths and any(shift):
        source = with_path(source, [*route, "at"], [typed_number(by) for by in shift[:2]])
    # What is turned would swing about a pivot that stayed behind.
    lengths += [[*route, "pivot", n] for n in (0, 1) if millimetres(root.find([*route, "pivot", n])) is not None]
    for to_length in lengths:
        axis = int(to_length[-1])
        if shift[axis]:
            length = (millimetres(root.at(to_length)) or 0) + shift[axis]
            if axis > 1 and length <= 0:
                raise Fault("edit", msg("nothing would be left of it"), msg("remove it instead"))
            source = with_value(source, to_length, typed_number(length))
    return source


def millimetres(part: Part | None) -> float | None:
    try:
        return float(_LENGTH.read(as_typed(part.value))) if part and part.kind == "text" else None
    except CardgenError:
        return None


def typed_number(length: float) -> str:
    return f"{round(length, 3) + 0:.3f}".rstrip("0").rstrip(".")


def lengths_of(root: Part, route: Route) -> list[Route]:
    """The routes to the numbers that place an element. Each ends in its axis."""
    holders: list[Route] = [[*route, "box"], [*route, "at"]]
    holders += [[*route, "points", position] for position in root.positions(*route, "points")]
    return [[*holder, axis] for holder in holders for axis in range(4) if root.find([*holder, axis])]


def additions() -> dict[str, Addition]:
    found = dict(READY_MADE)
    for name, one in grammar().types.items():
        keys = {"type": name, **({"box": []} if "box" in one.keys else {}), **one.example}
        needed = {name for name, key in one.keys.items() if key.default is REQUIRED}
        if needed <= keys.keys() and (one.stacks or not (one.traits.holds or one.traits.content)):
            found[name] = Addition(one.label, keys, Size(0, 20) if one.stacks else Size(20, 20))
    return found


def with_new(source: YamlText, name: str, card: Size, language: str, stack: Route = ()) -> tuple[YamlText, Route]:
    """It goes on top, where there is room, or else at the end of a `stack`."""
    if name not in additions():
        raise unspliceable()
    addition = additions()[name]
    keys = dict(addition.keys)
    if stack:
        keys = {key: value for key, value in keys.items() if key not in ("box", "at")}
    elif "box" in keys:
        keys["box"] = list(_room(source, addition.size, card))
    if "src" in keys:
        keys["src"] = next(src for src in numbered(keys["src"]) if f'{src}"' not in source)
    source = with_last_item(source, [*stack, "elements"], _typed(keys, language))
    return source, (*stack, "elements", source.root.positions(*stack, "elements")[-1])


def _room(source: YamlText, wanted: Size, card: Size) -> Box:
    width = wanted.width or card.width - 2 * _MARGIN
    height = wanted.height if wanted.height >= 1 else round(wanted.height * card.height)
    width, height = (max(min(side, whole - 2 * _MARGIN), 2) for side, whole in zip((width, height), card, strict=True))
    boxes = [Box(*box) for route in held_by(source.root, ()) if (box := typed_box(source.root, route))]
    taken = [box for box in boxes if box.width * box.height < _BACKDROP * card.width * card.height]
    tops = [top for top in sorted([_MARGIN, *(box.bottom + _GAP for box in taken)]) if top >= _MARGIN]
    clear = (top for top in tops if all(box.bottom <= top or box.y >= top + height for box in taken))
    top = next(clear, card.height)
    if top + height > card.height - _MARGIN:
        top = (card.height - height) / 2
    return Box((card.width - width) / 2, top, width, height)


def _typed(value: Any, language: str) -> Any:
    if isinstance(value, Mapping):
        return {key: _typed(inner, language) for key, inner in value.items()}
    if isinstance(value, list):
        return [_typed(inner, language) for inner in value]
    return worded(value, language) if isinstance(value, str) else typed_number(value)
