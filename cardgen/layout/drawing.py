"""Walks a template's elements: conditions, repeats, groups and parts."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cardgen.layout.images import draw_card, draw_image
from cardgen.layout.lettering import draw_text
from cardgen.layout.shapes import draw_shape
from cardgen.layout.spot import Spot
from cardgen.model import limits
from cardgen.model.diagnostics import CardgenError
from cardgen.model.frame import Group, Item, Shape, layers
from cardgen.model.geometry import IDENTITY, Matrix, around, bounds, move, rectangle, turn
from cardgen.template.elements import Element
from cardgen.template.sandbox import Scope

_DRAW: dict[str, Callable[[Mapping[str, Any], Spot], list[Item]]] = {
    "text": draw_text,
    "image": draw_image,
    "card": draw_card,
}


def draw_elements(elements: Iterable[Element], scope: Scope, spot: Spot, depth: int = 0) -> list[Item]:
    """A faulty element is reported and left out, so that one pass finds every fault."""
    items: list[Item] = []
    shop = spot.shop
    for element in elements:
        shop.working.element = element
        try:
            shop.spend(1)
            limits.NESTING.check(depth)
            if element.broken:
                shop.working.failed = True
            elif element.decide("if", scope):
                items += _repeats(element, scope, spot, depth)
        except CardgenError as error:
            shop.working.element = element
            shop.fail(error)
    return items


def _repeats(element: Element, scope: Scope, spot: Spot, depth: int) -> list[Item]:
    if (values := element.decide("repeat", scope)) is None:
        return _draw(element, scope, spot, 0, depth)
    items, count, name = [], len(values), element.decide("as", scope)
    spot.shop.spend(count)
    costs = [spot.shop.working.elements]
    for index, value in enumerate(values):
        if index == 2:
            # Two turns show what the rest will cost, so a runaway loop is refused before it is drawn.
            limits.ELEMENTS.check(min(costs[1] - costs[0], costs[2] - costs[1]) * count / 1.5)
        loop = {"index": index + 1, "index0": index, "length": count, "first": index == 0, "last": index == count - 1}
        items += _draw(element, {**scope, name: value, "loop": loop}, spot, index, depth)
        costs.append(spot.shop.working.elements)
    if element.counts_for_card and "box" in element.fixed:
        spot.shop.working.element = element
        _check_countable(items, spot)
    return items


def _check_countable(items: list[Item], spot: Spot) -> None:
    """Players count what is repeated by a card's number, so each must show."""
    hint = "set `step`, so that each repeat moves and the last still fits"
    if len(items) > 1 and items[0] == items[1]:
        spot.shop.warn("repeat", "the repeats lie on top of each other, so only one shows", hint)
    for item, matrix, _ in layers(items[-1:], spot.matrix):
        box = matrix.box(bounds(item.path) if isinstance(item, Shape) else item.box)
        if not spot.trim.holds(box):
            spot.shop.warn("repeat", f"the last of {len(items)} repeats runs over the cut", hint)


def _draw(element: Element, scope: Scope, spot: Spot, index: int, depth: int) -> list[Item]:
    scope = element.named(scope)
    varying = {setting.name: setting(scope) for setting in element.varying}
    kind, shop = element.fixed["type"], spot.shop
    # Cards share most of their elements. Those that may show another card are drawn anew, to count against limits.
    key = None
    if kind not in ("group", "part", "card") and "[[" not in varying.get("text", element.fixed.get("text", "")):
        key = (element, spot, index, *varying.values())
        if (known := shop.drawn.get(key)) is not None:
            return known
    spec = element.fixed | varying
    matrix = _matrix(spec, spot, index)
    inner = spot if matrix is IDENTITY else spot._replace(matrix=matrix.then(spot.matrix))
    if spec.get("clip"):
        inner = inner._replace(window=inner.matrix.box(spec["clip"]))
    limits.MAGNIFICATION.check(max(map(abs, inner.matrix[:4])))
    if kind == "group":
        items = draw_elements(element.children, scope, inner, depth + 1)
    elif kind == "part":
        part = shop.templates.get(spec["template"], element.place)
        shop.working.failed |= part.broken
        items = draw_elements(part.children, part.named(scope), inner, depth + 1)
    else:
        items = _DRAW.get(kind, draw_shape)(spec, inner)
    clip = rectangle(spec["clip"], spec["radius"]) if spec.get("clip") else None
    if items and (matrix is not IDENTITY or clip or spec["opacity"] < 1):
        items = [Group(tuple(items), matrix, clip, spec["opacity"])]
    if key and len(shop.drawn) < 5000:
        shop.drawn[key] = items
    return items


def _matrix(spec: Mapping[str, Any], spot: Spot, index: int) -> Matrix:
    matrix = IDENTITY
    if "at" in spec and (spec["at"] or spec["scale"] != 1 or spec["mirror"]):
        scale = spec["scale"]
        matrix = Matrix(-scale if spec["mirror"] else scale, 0, 0, scale, *(spec["at"] or (0, 0)))
    if spec["rotate"]:
        matrix = matrix.then(turn(spec["rotate"], *(spec["pivot"] or _centre(spec, spot))))
    if index and any(step := spec["step"]):
        matrix = matrix.then(move(step[0] * index, step[1] * index))
    return matrix


def _centre(spec: Mapping[str, Any], spot: Spot) -> tuple[float, float]:
    if "at" in spec:
        return spec["at"] or spot.trim.centre
    box = around(spec["points"]) if "points" in spec else bounds(spec["d"]) if "d" in spec else spec["box"]
    return box.centre
