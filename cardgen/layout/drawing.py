"""Draws a template's elements. Each turn of one becomes a group, with its origin, place, clip and opacity."""

from collections.abc import Iterable

from cardgen.layout.context import DrawContext, Spec, Turn
from cardgen.layout.element_type import ElementType, type_of
from cardgen.layout.materials import Materials
from cardgen.layout.reuse import ANY_NAME, Shared
from cardgen.layout.walk import settle, walk
from cardgen.model.frame import Group, Item, Origin
from cardgen.model.geometry import IDENTITY, Matrix, Path, bounds, move, turn
from cardgen.model.units import Box
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.ledger import current, recording
from cardgen.runtime.messages import msg
from cardgen.template.elements import Element
from cardgen.template.sandbox import Scope

# Through these, an element may read any card.
_ALL_CARDS = {"cards", "tagged", "rules"}
_WHOLE_CARD = ("card",)


def draw_elements(elements: Iterable[Element], scope: Scope, spot: DrawContext, depth: int = 0) -> list[Item]:
    """Each is drawn once for all the cards that give it the same names and fields."""
    materials, card = spot.materials, spot.card
    is_own = card and scope.get("card") is materials.fields.get(card.id)
    where = spot.where, depth, is_own
    # Which field is behind a name, and whether that is 0, decide where a fault is laid and whether there is one.
    named = spot.named_fields.items()
    from_fields = [(name, field, card.fields.get(field) == 0) for name, field in named if field] if card else ()
    items: list[Item] = []
    for element in elements:
        shared = materials.shared.get(element) or _shared(element, materials)
        arguments = (element,), scope, spot, depth, draw_turn
        if shared.credit > 0:
            behind = [one for one in from_fields if one[0] in shared.names] if from_fields else ()
            items += shared.get(scope, (where, *behind), walk, *arguments)
        else:
            items += walk(*arguments)
    return items


def _shared(element: Element, materials: Materials, depth: int = 0) -> Shared:
    """It depends on every name that the element mentions, with all that it holds."""
    known = materials.shared
    if element not in known:
        # This stands for a part that draws itself, and for one that is chosen card by card.
        known[element] = Shared((ANY_NAME,), materials.scope)
        with recording():
            holder = type_of(element.fixed).holder(element, materials) if not element.broken else element
        if holder and depth <= limits.NESTING.most:
            names = {name for setting in {*element.own_settings(), *holder.own_settings()} for name in setting.names}
            names.update(name for child in holder.children for name in _shared(child, materials, depth + 1).names)
            known[element] = Shared((*(_WHOLE_CARD if names & _ALL_CARDS else ()), *sorted(names)), materials.scope)
    return known[element]


def draw_turn(one: Turn) -> list[Item]:
    element, spot, spec = one.element, one.spot, one.spec
    kind = type_of(spec)
    ledger = current()
    first_found = len(ledger.found)
    known = spot.materials.shared
    turns = known.get((element, kind)) or known.setdefault((element, kind), Shared((), {}))
    try:
        if kind.traits.holds or turns.credit <= 0:
            items = _grouped(one, kind)
        else:
            # Cards that differ in a field still share most turns, such as the first pips of a cost.
            same = spot.where, one.number, one.field, one.counted, *one.varying.values()
            items = turns.get(one.scope, same, _grouped, one, kind)
    except CardgenError as error:
        raise CardgenError(spot.located(found, element.place, one.field) for found in error.diagnostics) from None
    if len(ledger.found) > first_found:
        settle(first_found, element, spot, one.field)
    return items


def _grouped(one: Turn, kind: ElementType) -> list[Item]:
    spec, spot = one.spec, one.spot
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
    shape = dict(spec["clip"])
    if "box" in shape and shape["box"] is None:
        if "box" not in spec:
            message = msg("this {kind} has no box for its clip to take", kind=kind.name)
            raise Fault("missing-key", message, msg("write `clip: {type: ellipse, box: [x, y, width, height]}`"))
        shape["box"] = spec["box"]
    return type_of(shape).edge(shape, spot)
