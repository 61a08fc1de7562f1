"""Walks a template's elements: conditions, repeats, groups and parts. Each element becomes a group with its origin."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from cardgen.layout.images import draw_card, draw_image
from cardgen.layout.lettering import draw_text
from cardgen.layout.shapes import draw_shape
from cardgen.layout.spot import Spot
from cardgen.model import limits
from cardgen.model.diagnostics import CardgenError
from cardgen.model.frame import Group, Item, Origin
from cardgen.model.geometry import IDENTITY, Matrix, around, bounds, move, rectangle, turn
from cardgen.model.ledger import Ledger, current
from cardgen.template.elements import Element, Setting
from cardgen.template.sandbox import Scope

Spec = Mapping[str, Any]
_DRAW: dict[str, Callable[[Spec, Spot], list[Item]]] = {"text": draw_text, "image": draw_image, "card": draw_card}
# What an element shows matters more than how, when several fields go into it.
_CONTENT = ("text", "src", "id", "fill", "stroke")


def draw_elements(elements: Iterable[Element], scope: Scope, spot: Spot, depth: int = 0) -> list[Item]:
    """A faulty element is reported and left out, so that one pass finds every fault."""
    items: list[Item] = []
    ledger = current()
    for element in elements:
        first_found, first_read = len(ledger.found), len(ledger.reads)
        try:
            _spend(ledger, 1)
            limits.NESTING.check(depth)
            if not element.broken and element.decide("if", scope):
                items += _repeats(element, scope, spot, depth)
        except CardgenError as error:
            fail(error, element, spot, _field_read(first_read, spot))
        if len(ledger.found) > first_found:
            settle(first_found, element, spot, _field_read(first_read, spot))
    return items


def fail(error: CardgenError, element: Element, spot: Spot, field: str = "") -> None:
    located = [spot.located(found, element.place, field) for found in error.diagnostics]
    # Going on would pass the same limit again for every other card.
    if any(found.code == "limit" for found in located):
        raise CardgenError(located)
    current().found.extend(located)


def settle(first: int, element: Element, spot: Spot, field: str = "") -> None:
    """Lays the ledger's warnings from `first` on to this element, unless they have a place or it allows them."""
    ledger = current()
    latest = ledger.found[first:]
    del ledger.found[first:]
    for found in latest:
        if not found.is_allowed(element.fixed.get("allow", ())):
            ledger.found.append(found if found.file else spot.located(found, element.place, field))


def with_names(element: Element, scope: Scope, spot: Spot) -> tuple[Scope, Spot]:
    """The scope with an element's `let` added, and a spot that knows which field is behind each name."""
    if not element.names:
        return scope, spot
    inner = dict(scope)
    fields = dict(spot.named_fields)
    spot = spot._replace(named_fields=fields)
    for setting in element.names:
        inner[setting.name], fields[setting.name] = _worked_out(setting, inner, spot)
    return inner, spot


def _worked_out(setting: Setting, scope: Scope, spot: Spot) -> tuple[Any, str]:
    """A setting's value, and the card's own field that it came from."""
    if spot.card is None:
        return setting(scope), ""
    first_read = len(current().reads)
    value = setting(scope)
    if field := _field_read(first_read, spot):
        return value, field
    for word in setting.words:
        if field := spot.named_fields.get(word, ""):
            return value, field
    return value, ""


def _field_read(first: int, spot: Spot) -> str:
    """Of this card's fields in the ledger from `first` on, the longest, which is the likeliest to be at fault."""
    card = spot.card
    if card is None:
        return ""
    fields = [read.field for read in current().reads[first:] if read.kind == "card" and read.name == card.id]
    if len(fields) > 1:
        return max(fields, key=lambda field: len(str(card.fields.get(field, ""))))
    return fields[0] if fields else ""


def _spend(ledger: Ledger, elements: int) -> None:
    ledger.elements += elements
    limits.ELEMENTS.check(ledger.elements + ledger.shown)


def _repeats(element: Element, scope: Scope, spot: Spot, depth: int) -> list[Item]:
    if "repeat" in element.control:
        values, field = _worked_out(element.control["repeat"], scope, spot)
    else:
        values, field = element.fixed["repeat"], ""
    if values is None:
        return _draw(element, scope, spot, 0, depth)
    count, name = len(values), element.decide("as", scope)
    spot = spot._replace(named_fields={**spot.named_fields, name: field})
    ledger = current()
    _spend(ledger, count)
    items: list[Item] = []
    spent = []
    for index, value in enumerate(values):
        spent.append(ledger.elements + ledger.shown)
        if index == 2:
            # Two turns show what the rest will cost, so a runaway loop is refused before it is drawn.
            cheaper_turn = min(spent[1] - spent[0], spent[2] - spent[1])
            limits.ELEMENTS.check(cheaper_turn * count / 1.5)
        loop = {"index": index + 1, "index0": index, "length": count, "first": index == 0, "last": index == count - 1}
        items += _draw(element, {**scope, name: value, "loop": loop}, spot, index, depth, field)
    return items


def _draw(element: Element, scope: Scope, spot: Spot, index: int, depth: int, counted_by: str = "") -> list[Item]:
    """One turn of an element. `counted_by` is the card's field that gave the number of turns."""
    scope, spot = with_names(element, scope, spot)
    varying = {}
    field = counted_by
    for setting in element.varying:
        varying[setting.name], source = _worked_out(setting, scope, spot)
        if source and (not field or setting.name in _CONTENT):
            field = source

    def drawn() -> list[Item]:
        spec = element.fixed | varying
        origin = Origin(element.place, spec["type"], field, spec.get("box"), index, bool(counted_by), spec["allow"])
        return _grouped(element, spec, scope, spot, depth, origin)

    ledger = current()
    first_found = len(ledger.found)
    try:
        if _may_hold_others(element, varying):
            items = drawn()
        else:
            # Cards share most of their elements.
            where = spot.trim, spot.cut, spot.matrix, spot.window
            items = spot.materials.elements.get((element, where, index, field, counted_by, *varying.values()), drawn)
    except CardgenError as error:
        raise CardgenError(spot.located(found, element.place, field) for found in error.diagnostics) from None
    if len(ledger.found) > first_found:
        settle(first_found, element, spot, field)
    return items


def _may_hold_others(element: Element, varying: Spec) -> bool:
    """Such an element is drawn anew each time, so that what it holds counts against the limits."""
    text = varying.get("text") or element.fixed.get("text", "")
    return element.fixed["type"] in ("group", "part", "card") or "[[" in str(text)


def _grouped(element: Element, spec: Spec, scope: Scope, spot: Spot, depth: int, origin: Origin) -> list[Item]:
    matrix = _matrix(spec, spot, origin.turn)
    if matrix is not IDENTITY:
        spot = spot._replace(matrix=matrix.then(spot.matrix))
        limits.MAGNIFICATION.check(max(map(abs, spot.matrix[:4])))
    clip = None
    if spec.get("clip"):
        clip = rectangle(spec["clip"], spec["radius"])
        spot = spot._replace(window=spot.matrix.box(spec["clip"]))
    if origin.kind == "group":
        items = draw_elements(element.children, scope, spot, depth + 1)
    elif origin.kind == "part":
        part = spot.materials.templates.get(spec["template"], element.place)
        items = draw_elements(part.children, *with_names(part, scope, spot), depth + 1)
    else:
        items = _DRAW.get(origin.kind, draw_shape)(spec, spot)
    if not items:
        return []
    return [Group(tuple(items), matrix, clip, spec["opacity"], origin)]


def _matrix(spec: Spec, spot: Spot, index: int) -> Matrix:
    matrix = IDENTITY
    if "at" in spec and (spec["at"] or spec["scale"] != 1 or spec["mirror"]):
        scale = spec["scale"]
        across = -scale if spec["mirror"] else scale
        x, y = spec["at"] or (0, 0)
        matrix = Matrix(across, 0, 0, scale, x, y)
    if spec["rotate"]:
        x, y = spec["pivot"] or _centre(spec, spot)
        matrix = matrix.then(turn(spec["rotate"], x, y))
    right, down = spec["step"]
    if index and (right or down):
        matrix = matrix.then(move(right * index, down * index))
    return matrix


def _centre(spec: Spec, spot: Spot) -> tuple[float, float]:
    if "at" in spec:
        return spec["at"] or spot.trim.centre
    if "points" in spec:
        return around(spec["points"]).centre
    if "d" in spec:
        return bounds(spec["d"]).centre
    x, y = spec["box"].centre
    return x, y
