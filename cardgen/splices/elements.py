"""Edits to a template's elements, each found by its route in the template's text."""

from collections.abc import Sequence

from cardgen.load import kinds
from cardgen.load.record import REQUIRED, Keys
from cardgen.model.values import as_typed
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import msg
from cardgen.splices.entries import FieldText, slots_of, value_for
from cardgen.splices.parts import Part, Route, parsed
from cardgen.splices.source_file import unspliceable
from cardgen.splices.yaml_splices import with_value, without
from cardgen.template import keys

# Offered even where they are not typed.
_USUAL = ("size", "min_size", "font", "color", "bold", "align", "valign", "fill", "stroke", "fit", "width", "height")
_BY_NUMBER = ("box", "at")
_LENGTH = kinds.length()


def keys_of(root: Part, route: Route) -> Keys:
    """The keys that the element may have. An empty route is the template itself."""
    if not route:
        return keys.TEMPLATE
    kind, holder = root.find([*route, "type"]), root.find([*route[:-2], "type"])
    tables = keys.MEMBERS if holder and holder.value in keys.STACKS else keys.ELEMENTS
    return tables.get(kind.value, {}) if kind else {}


def element_slots(root: Part, route: Route) -> list[FieldText]:
    """A computed value comes as its source text, and each number of a box has a slot of its own."""
    element = root.at(route)
    slots = []
    for name, part in element.inner.items():
        if name in _BY_NUMBER and part.kind == "list" and all(each.kind == "text" for each in part.inner.values()):
            slots += [FieldText(str(name), str(position), each.value) for position, each in part.inner.items()]
        elif name not in ("type", "elements"):
            slots += slots_of(str(name), part)
    usual = _USUAL if route else ("background",)
    table = keys_of(root, route)
    return slots + [FieldText(name, "", "") for name in usual if name in table and name not in element.inner]


def with_key(text: str, route: Route, name: str, part: str, typed: str) -> str:
    """An optional key that is emptied is taken out."""
    root = parsed(text)
    to_value = [*route, name]
    if part:
        to_value.append(int(part) if root.at(to_value).kind == "list" and part.isdecimal() else part)
    old = root.find(to_value)
    key = keys_of(root, route).get(name)
    if not typed.strip() and not part and not (key and key.default is REQUIRED):
        return without(text, to_value) if old else text
    value = value_for(old, typed)
    if "{" not in typed and name not in ("if", "repeat") and isinstance(value, str):
        try:
            if name in _BY_NUMBER and part:
                _LENGTH.read(as_typed(value))
            elif key and not part:
                key.kind.read(as_typed(value))
        except CardgenError as error:
            raise error.about(name) from None
    return with_value(text, to_value, value)


def freedom(root: Part, route: Route) -> list[bool]:
    """Whether x, y, the width and the height can each be changed by dragging."""
    lengths = _lengths(root, route)
    if not lengths and "at" in keys_of(root, route) and not root.find([*route, "at"]):
        return [True, True, False, False]
    free = []
    for axis in range(4):
        parts = [root.at(to_length) for to_length in lengths if to_length[-1] == axis]
        free.append(bool(parts) and all(_millimetres(part) is not None for part in parts))
    return free


def shifted(text: str, route: Route, shift: Sequence[float]) -> str:
    """`shift` is added to x, y, the width and the height, in mm."""
    root = parsed(text)
    if any(by and not free for by, free in zip(shift, freedom(root, route), strict=True)):
        message = msg("this place is worked out, so it cannot be dragged")
        raise Fault("edit", message, msg("change its source text instead"))
    lengths = _lengths(root, route)
    if not lengths:
        text = with_value(text, [*route, "at"], [_figures(by) for by in shift[:2]])
    # What is turned would swing about a pivot that stayed behind.
    if pivot := root.find([*route, "pivot"]):
        lengths += [[*route, "pivot", axis] for axis in (0, 1) if _millimetres(pivot.inner.get(axis)) is not None]
    for to_length in lengths:
        axis = int(to_length[-1])
        if shift[axis]:
            length = (_millimetres(root.at(to_length)) or 0) + shift[axis]
            if axis > 1 and length <= 0:
                raise unspliceable()
            text = with_value(text, to_length, _figures(length))
    return text


def _lengths(root: Part, route: Route) -> list[Route]:
    """The routes to the numbers that place an element. Each ends in its axis."""
    holders: list[Route] = [[*route, name] for name in _BY_NUMBER]
    if points := root.find([*route, "points"]):
        holders += [[*route, "points", position] for position in points.inner]
    return [[*holder, axis] for holder in holders for axis in range(4) if root.find([*holder, axis])]


def _millimetres(part: Part | None) -> float | None:
    try:
        return float(_LENGTH.read(as_typed(part.value))) if part and part.kind == "text" else None
    except CardgenError:
        return None


def _figures(length: float) -> str:
    return f"{round(length, 3) + 0:.3f}".rstrip("0").rstrip(".")
