"""Edits to a template's elements, each found by its route in the template's text."""

import textwrap
from collections.abc import Iterator, Sequence

from cardgen.load import kinds
from cardgen.load.record import Keys
from cardgen.model.units import SAFE, Size
from cardgen.model.values import as_typed
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.messages import msg
from cardgen.splices.keys import with_path
from cardgen.splices.parts import Part, Route, YamlText
from cardgen.splices.yaml_splices import lines_of, with_copy, with_items, with_value, without
from cardgen.template import keys
from cardgen.template.grammar import Declaration, grammar

_LENGTH = kinds.length()
# In mm: how far a copy lies from its original.
_ASIDE = 2
# In pt: type is not fitted to less.
_LEAST_TYPE = 6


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
    lengths = _lengths(root, route)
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
    lengths = _lengths(root, route)
    if not lengths and any(shift):
        source = with_path(source, [*route, "at"], [figures(by) for by in shift[:2]])
    # What is turned would swing about a pivot that stayed behind.
    lengths += [[*route, "pivot", n] for n in (0, 1) if millimetres(root.find([*route, "pivot", n])) is not None]
    for to_length in lengths:
        axis = int(to_length[-1])
        if shift[axis]:
            length = (millimetres(root.at(to_length)) or 0) + shift[axis]
            if axis > 1 and length <= 0:
                raise Fault("edit", msg("nothing would be left of it"), msg("remove it instead"))
            source = with_value(source, to_length, figures(length))
    return source


def removed(source: YamlText, routes: Sequence[Route]) -> YamlText:
    for route in sorted(map(tuple, routes), reverse=True):
        source = without(source, route, comments=True)
    return source


def copied(source: YamlText, route: Route) -> tuple[YamlText, Route]:
    source, copy = with_copy(source, route), (*route[:-1], int(route[-1]) + 1)
    return shifted(source, copy, [_ASIDE * free for free in freedom(source.root, copy)[:2]] + [0, 0]), copy


def reordered(source: YamlText, route: Route, position: int) -> tuple[YamlText, Route]:
    """Among the elements that it lies beside."""
    moved = (*route[:-1], max(0, min(position, len(source.root.positions(*route[:-1])) - 1)))
    if moved == tuple(route):
        return source, route
    return with_items(without(source, route, comments=True), moved, [lines_of(source, route)]), moved


def grouped(source: YamlText, routes: Sequence[Route]) -> tuple[YamlText, Route]:
    """The group takes the place of the uppermost."""
    routes = sorted(map(tuple, routes))
    if len({tuple(route[:-1]) for route in routes}) > 1 or is_stacked(source.root, routes[0]):
        message = msg("only elements that lie loose side by side can be grouped")
        raise Fault("edit", message, msg("choose some that are at one level of the layers, and in no row or column"))
    lines = "\n".join(lines_of(source, route) for route in routes)
    group = f"- type: group\n  elements:\n{textwrap.indent(lines, '    ')}"
    *holder, last = routes[-1]
    source = removed(with_items(source, [*holder, int(last) + 1], [group]), routes)
    return source, (*holder, int(last) + 1 - len(routes))


def ungrouped(source: YamlText, route: Route) -> tuple[YamlText, list[Route]]:
    """Its elements stay where they are on the card."""
    root = source.root
    at = [millimetres(root.find([*route, "at", axis])) for axis in (0, 1)] if root.find([*route, "at"]) else [0, 0]
    if root.at(route).inner.keys() - {"type", "name", "elements", "at"} or None in at or is_stacked(root, route):
        message = msg("this does more than hold its elements, so they would change")
        raise Fault("edit", message, msg("empty its other settings first"))
    held = list(held_by(root, route))
    for inner in held:
        source = shifted(source, inner, [at[0] or 0, at[1] or 0, 0, 0])
    *holder, first = route
    if held:
        source = with_items(source, [*holder, int(first) + 1], [lines_of(source, inner) for inner in held])
    return without(source, route), [(*holder, int(first) + number) for number in range(len(held))]


def fitted(source: YamlText, old: Size, new: Size) -> YamlText:
    """For a card of another size. What is square stays so, the safe margin stays, and what is computed is left."""
    root = source.root
    stretch = [(now - 2 * SAFE) / max(before - 2 * SAFE, 1) for before, now in zip(old, new, strict=True)]
    even = min(stretch)

    def placed(length: float, axis: int, is_local: bool) -> float:
        if is_local:
            return length * stretch[axis]
        inside = min(max(length, SAFE), old[axis] - SAFE)
        return length - inside + SAFE + (inside - SAFE) * stretch[axis]

    def changes(route: Route, is_local: bool) -> Iterator[tuple[Route, float]]:
        box = typed_box(root, route)
        for axis in (0, 1) if box else ():
            assert box
            start, end = (placed(each, axis, is_local) for each in (box[axis], box[axis] + box[axis + 2]))
            if box[2] == box[3]:
                start = box[axis] * even if is_local else (start + end - box[2] * even) / 2
                end = start + box[2] * even
            yield [*route, "box", axis], round(2 * start) / 2
            yield [*route, "box", axis + 2], max((round(2 * end) - round(2 * start)) / 2, min(box[axis + 2], 0.5))
        for to_length in _lengths(root, route):
            if "box" not in to_length[-2:] and (length := millimetres(root.at(to_length))) is not None:
                yield to_length, round(2 * placed(length, int(to_length[-1]), is_local)) / 2
        for name in "size", "min_size":
            if route and (size := as_typed(root.text(*route, name))) and isinstance(size, int | float):
                yield [*route, name], max(round(2 * size * even) / 2, min(size, _LEAST_TYPE))
        for inner in held_by(root, route):
            yield from changes(inner, is_local or bool(root.find([*route, "at"])))

    for to_value, length in changes((), False):
        source = with_value(source, to_value, figures(length))
    return source


def millimetres(part: Part | None) -> float | None:
    try:
        return float(_LENGTH.read(as_typed(part.value))) if part and part.kind == "text" else None
    except CardgenError:
        return None


def figures(length: float) -> str:
    return f"{round(length, 3) + 0:.3f}".rstrip("0").rstrip(".")


def _lengths(root: Part, route: Route) -> list[Route]:
    """The routes to the numbers that place an element. Each ends in its axis."""
    holders: list[Route] = [[*route, "box"], [*route, "at"]]
    holders += [[*route, "points", position] for position in root.positions(*route, "points")]
    return [[*holder, axis] for holder in holders for axis in range(4) if root.find([*holder, axis])]
