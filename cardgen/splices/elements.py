"""A template's elements as they are typed, each found by its route: what it holds, and where it lies."""

from collections.abc import Iterator, Sequence

from cardgen.load import kinds
from cardgen.load.record import Keys
from cardgen.model.values import as_typed
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import msg
from cardgen.splices.keys import with_path
from cardgen.splices.parts import Part, Route, YamlText
from cardgen.splices.yaml_splices import with_value
from cardgen.template import keys
from cardgen.template.grammar import Declaration, grammar

_LENGTH = kinds.length()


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
