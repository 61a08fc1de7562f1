"""Draws a template's elements. Each turn of one becomes a group, with its origin, place, clip and opacity."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from cardgen.layout.context import DrawContext
from cardgen.layout.images import draw_card, draw_image
from cardgen.layout.lettering import draw_text
from cardgen.layout.rows import draw_stack
from cardgen.layout.shapes import clip_path, draw_shape
from cardgen.layout.walk import Spec, Turn, settle, walk, with_names
from cardgen.model.frame import Counted, Group, Item, Origin
from cardgen.model.geometry import IDENTITY, Matrix, around, bounds, move, turn
from cardgen.model.units import Box
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError
from cardgen.runtime.ledger import current
from cardgen.template.elements import Element
from cardgen.template.keys import STACKS
from cardgen.template.sandbox import Scope

_DRAW: dict[str, Callable[[Spec, DrawContext], list[Item]]] = {
    "text": draw_text,
    "image": draw_image,
    "card": draw_card,
}
_HOLDERS = {"group", "part", "card", *STACKS}


def draw_elements(elements: Iterable[Element], scope: Scope, spot: DrawContext, depth: int = 0) -> list[Item]:
    return walk(elements, scope, spot, depth, _draw)


def _draw(one: Turn) -> list[Item]:
    element, spot = one.element, one.spot
    ledger = current()
    first_found = len(ledger.found)
    try:
        if _may_hold_others(element, one.varying):
            items = _grouped(one)
        else:
            # Cards share most of their elements.
            where = spot.trim, spot.cut, spot.shape, spot.matrix, spot.fenced
            key = element, where, one.number, one.field, one.counted, *one.varying.values()
            items = spot.materials.elements.get(key, lambda: _grouped(one))
    except CardgenError as error:
        raise CardgenError(spot.located(found, element.place, one.field) for found in error.diagnostics) from None
    if len(ledger.found) > first_found:
        settle(first_found, element, spot, one.field)
    return items


def _may_hold_others(element: Element, varying: Spec) -> bool:
    """Such an element is drawn anew each time, so that what it holds counts against the limits."""
    text = varying.get("text") or element.fixed.get("text", "")
    return element.fixed["type"] in _HOLDERS or "[[" in str(text)


def _grouped(one: Turn) -> list[Item]:
    element, spec, spot = one.element, one.spec, one.spot
    kind = spec["type"]
    origin = _origin(element, one.field, spec.get("box"), one.number, one.counted)
    matrix = _matrix(spec, spot, one.number)
    if matrix is not IDENTITY:
        spot = spot._replace(matrix=matrix.then(spot.matrix))
        limits.MAGNIFICATION.check(max(map(abs, spot.matrix[:4])))
    clip = clip_path(spec, spot) if spec["clip"] else None
    if clip and kind in _HOLDERS:
        spot = spot.within(bounds(clip))
    if kind == "group":
        items = draw_elements(element.children, one.scope, spot, one.depth + 1)
    elif kind == "part":
        part = spot.materials.templates.get(spec["template"], element.place)
        items = draw_elements(part.children, *with_names(part, one.scope, spot), one.depth + 1)
    elif kind in STACKS:
        items = draw_stack(one._replace(spot=spot), origin, _draw)
    else:
        items = _DRAW.get(kind, draw_shape)(spec, spot)
    if not items:
        return []
    return [Group(tuple(items), matrix, clip, spec["opacity"], origin)]


@lru_cache(maxsize=1024)
def _origin(element: Element, field: str, box: Box | None, number: int, counted: Counted) -> Origin:
    """Cards share these even where they differ in what they say."""
    return Origin(element.place, element.fixed["type"], field, box, number, counted, element.fixed["allow"])


def _matrix(spec: Spec, spot: DrawContext, index: int) -> Matrix:
    matrix = IDENTITY
    if "scale" in spec and (spec.get("at") or spec["scale"] != 1 or spec["mirror"]):
        scale = spec["scale"]
        across = -scale if spec["mirror"] else scale
        x, y = spec.get("at") or (0, 0)
        matrix = Matrix(across, 0, 0, scale, x, y)
    if spec["rotate"]:
        x, y = spec["pivot"] or _centre(spec, spot)
        matrix = matrix.then(turn(spec["rotate"], x, y))
    right, down = spec.get("step", (0, 0))
    if index and (right or down):
        matrix = matrix.then(move(right * index, down * index))
    return matrix


def _centre(spec: Spec, spot: DrawContext) -> tuple[float, float]:
    if "at" in spec:
        return spec["at"] or spot.trim.centre
    if "points" in spec:
        return around(spec["points"]).centre
    if "d" in spec:
        return bounds(spec["d"]).centre
    x, y = spec.get("box", spot.trim).centre
    return x, y
