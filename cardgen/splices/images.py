"""The pictures that a face's template asks for, whether or not they can be drawn."""

from typing import NamedTuple

from cardgen.layout.faces import loose_spot
from cardgen.layout.materials import Materials
from cardgen.layout.walk import Turn, walk, with_names
from cardgen.model.drawing import Side
from cardgen.model.game import Card
from cardgen.model.units import Box
from cardgen.runtime.diagnostics import CardgenError, Place
from cardgen.runtime.ledger import recording


class Image(NamedTuple):
    """One turn of an `image` element. `field` is the card's own that chose the picture."""

    place: Place
    src: str
    field: str
    area: float


def images_on(materials: Materials, card: Card, side: Side) -> list[Image]:
    """In the order that they are drawn."""
    name = card.front if side == "front" else card.back
    if name is None:
        return []
    size = materials.game.deck_of(card).size
    spot = loose_spot(materials, Box(0, 0, *size))._replace(card=card)
    scope = {**materials.scope, **size._asdict(), "card": materials.fields[card.id], "side": side}
    with recording():
        template = materials.templates.get(*name)
        try:
            return walk(template.children, *with_names(template, scope, spot), 0, _visit)
        except CardgenError:
            return []


def own_art_first(images: list[Image]) -> list[Image]:
    """Those that the card's fields choose, and then the largest."""
    return sorted(images, key=lambda image: (not image.field, -image.area))


def _visit(turn: Turn) -> list[Image]:
    spec, element = turn.spec, turn.element
    if spec["type"] == "image":
        # One in a row or a column has no box of its own.
        box = spec.get("box") or turn.spot.trim
        return [Image(element.place, spec["src"], turn.field, box.width * box.height)]
    if spec["type"] == "part":
        part = turn.spot.materials.templates.get(spec["template"], element.place)
        return walk(part.children, *with_names(part, turn.scope, turn.spot), turn.depth + 1, _visit)
    return walk(element.children, turn.scope, turn.spot, turn.depth + 1, _visit)
