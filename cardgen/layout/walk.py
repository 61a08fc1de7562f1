"""Walks a template's elements through their conditions and repeats. Each turn of one is drawn as a group."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypeVar

from cardgen.layout.context import DrawContext, Spec, Turn
from cardgen.layout.element_type import ElementType, type_of
from cardgen.layout.materials import Materials
from cardgen.layout.reuse import ANY_NAME, Shared
from cardgen.layout.values import field_among, with_names, worked_out
from cardgen.load.record import REQUIRED
from cardgen.model.frame import Counted, Group, Item, Origin
from cardgen.model.geometry import IDENTITY, Matrix, Path, bounds, move, turn
from cardgen.model.units import Box
from cardgen.model.values import as_number
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.ledger import current, recording
from cardgen.runtime.messages import msg
from cardgen.template.elements import Element
from cardgen.template.idioms import FIELD

_T = TypeVar("_T")
Visit: TypeAlias = Callable[[Turn], list[_T]]
# What an element shows matters more than how, when several fields go into it.
_CONTENT = ("text", "src", "id", "fill", "stroke")


def draw_elements(elements: Iterable[Element], spot: DrawContext) -> list[Item]:
    """Each is drawn once for all the cards that give it the same names and fields."""
    materials, names, where = spot.materials, spot.names, spot.where
    items: list[Item] = []
    for element in elements:
        shared = materials.shared.get(element) or _shared(element, materials)
        items += shared.get(names, where, _walk, element, spot)
    return items


def _shared(element: Element, materials: Materials, depth: int = 0) -> Shared:
    """It depends on every name that the element mentions, with all that it holds."""
    known = materials.shared
    if element not in known:
        # This stands for a part that draws itself, and for one that is chosen card by card.
        known[element] = Shared([ANY_NAME])
        with recording():
            holder = element if element.broken else type_of(element.fixed).holder(element, materials)
        if holder and depth <= limits.NESTING.most:
            names = {name for setting in {*element.settings(), *holder.settings()} for name in setting.names}
            names.update(*(_shared(child, materials, depth + 1).mentions for child in holder.children))
            known[element] = Shared(names)
    return known[element]


def walk(elements: Iterable[Element], spot: DrawContext, visit: Visit[_T]) -> list[_T]:
    return [result for element in elements for result in _walk(element, spot, visit)]


def _walk(element: Element, spot: DrawContext, visit: Visit[Any] | None = None) -> list[Any]:
    """Visits each turn, or else draws it. A faulty element is reported and left out, so one pass finds every fault."""
    results: list[Any] = []
    visit = visit or draw_turn
    ledger = current()
    first_found, first_read = len(ledger.found), len(ledger.reads)
    try:
        ledger.spend(1)
        limits.NESTING.check(spot.depth)
        if not element.broken and _control(element, "if", spot)[0]:
            values, field = _control(element, "repeat", spot)
            results = visit(_turn(element, spot)) if values is None else _repeats(element, values, field, spot, visit)
    except CardgenError as error:
        fail(spot.blamed(error, element.place, field_among(ledger.reads[first_read:], spot)))
    if len(ledger.found) > first_found:
        spot.settle(first_found, element.place, field_among(ledger.reads[first_read:], spot), element.allowed)
    return results


def fail(error: CardgenError) -> None:
    # Going on would pass the same limit again for every other card.
    if any(found.code == "limit" for found in error.diagnostics):
        raise error
    current().found.extend(error.diagnostics)


def _control(element: Element, key: str, spot: DrawContext) -> tuple[Any, str]:
    return worked_out(element.control[key], spot) if key in element.control else (element.fixed[key], "")


def _repeats(element: Element, values: list[object], field: str, spot: DrawContext, visit: Visit[_T]) -> list[_T]:
    """`field` is the card's own that gave the `values`."""
    count, name = len(values), _control(element, "as", spot)[0]
    counted_by = field
    counted: Counted = "number" if field and not element.typed_out else ""
    if not counted and (filling := _filled_by(element, name, spot)):
        counted_by, counted = filling, "filling"
        if FIELD + filling in element.only_gauge_of and values == list(range(count)):
            _check_gauge(element, filling, count, spot)
    ledger = current()
    ledger.spend(count)
    results: list[_T] = []
    spent = []
    first_found, any_shows = len(ledger.found), False
    for index, value in enumerate(values):
        spent.append(ledger.elements + ledger.shown)
        if index == 2:
            # Two turns show what the rest will cost, so a runaway loop is refused before it is drawn.
            cheaper_turn = min(spent[1] - spent[0], spent[2] - spent[1])
            limits.ELEMENTS.check(cheaper_turn * count / 1.5)
        names = spot.names.inner()
        names.set(name, names.binding(value, field))
        names.set_loop(index, count)
        earlier = len(ledger.found)
        results += visit(_turn(element, spot._replace(names=names), index, counted_by, counted))
        any_shows = any_shows or all(found.code != "stray" for found in ledger.found[earlier:])
    if any_shows:
        # A pattern may well run on past the bleed.
        ledger.found[first_found:] = [found for found in ledger.found[first_found:] if found.code != "stray"]
    return results


def _filled_by(element: Element, own_name: str, spot: DrawContext) -> str:
    """The card's field that says how many turns are filled, as in a rating."""
    for other in element.filled_by:
        if spot.card and other.startswith(FIELD):
            return other.removeprefix(FIELD)
        if other != own_name and (field := spot.names.fields.get(other, "")):
            return field
    return ""


def _check_gauge(element: Element, field: str, count: int, spot: DrawContext) -> None:
    filled = as_number(spot.card.fields.get(field)) if spot.card else None
    if isinstance(filled, int | float) and filled > count:
        message = msg("'{name}' is {filled}, and there are only {count} to fill", name=field, filled=filled)
        hint = msg("raise `repeat`, or correct the card")
        spot.warn("repeat", message.given(count=count), hint, element.place, field)


def _turn(element: Element, spot: DrawContext, index: int = 0, field: str = "", counted: Counted = "") -> Turn:
    """`field` is the card's own that gave or filled the turns."""
    if element.names:
        spot = with_names(element, spot)
    spec = element.fixed.copy()
    for setting in element.varying:
        spec[setting.name], source = worked_out(setting, spot)
        if source and (not field or setting.name in _CONTENT):
            field = source
    return Turn(element, spec, spot, index, field, counted)


def draw_turn(one: Turn) -> list[Item]:
    found = current().found
    first_found = len(found)
    try:
        items = _grouped(one)
    except CardgenError as error:
        raise one.spot.blamed(error, one.element.place, one.field) from None
    if len(found) > first_found:
        one.spot.settle(first_found, one.element.place, one.field, one.element.allowed)
    return items


def _grouped(one: Turn) -> list[Item]:
    spec, spot = one.spec, one.spot
    kind = type_of(spec)
    matrix = _matrix(spec, kind, spot, one.number)
    if matrix is not IDENTITY:
        spot = spot._replace(matrix=matrix.then(spot.matrix))
        limits.MAGNIFICATION.check(max(map(abs, spot.matrix[:4])))
    clip = _clip(spec, kind, spot) if spec["clip"] else None
    if clip and kind.traits.holds:
        spot = spot.within(bounds(clip))
    items = kind.draw(one if spot is one.spot else one._replace(spot=spot))
    if not items:
        return []
    place, box = one.element.place, spec.get("box")
    origin = Origin(place, kind.name, one.field, box, one.number, one.counted, spec["allow"], kind.traits)
    return [Group(tuple(items), matrix, clip, spec["opacity"], origin)]


def _matrix(spec: Spec, kind: ElementType, spot: DrawContext, index: int) -> Matrix:
    matrix = kind.matrix(spec)
    if spec["rotate"]:
        x, y = spec["pivot"] or kind.centre(spec, spot)
        matrix = matrix.then(turn(spec["rotate"], x, y))
    right, down = spec.get("step", (0, 0))
    if index and (right or down):
        matrix = matrix.then(move(right * index, down * index))
    return matrix


def _clip(spec: Spec, kind: ElementType, spot: DrawContext) -> Path:
    """What an element is cut to. A shape with no `box` takes the element's."""
    if isinstance(spec["clip"], Box):
        return kind.box_clip(spec)
    shape = spec["clip"]
    if shape.get("box") is REQUIRED:
        if "box" not in spec:
            message = msg("this {kind} has no box for its clip to take", kind=kind.name)
            raise Fault("missing-key", message, msg("write `clip: {type: ellipse, box: [x, y, width, height]}`"))
        shape = shape | {"box": spec["box"]}
    return type_of(shape).edge(shape, spot)
