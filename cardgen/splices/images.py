"""The pictures that a face's template asks for, whether or not they can be drawn."""

from dataclasses import replace
from typing import NamedTuple

from cardgen.layout.element_type import type_of
from cardgen.layout.faces import turns_on
from cardgen.layout.materials import Materials
from cardgen.model.edition import Edition
from cardgen.model.frame import SIDES, Side
from cardgen.model.game import Card, Game
from cardgen.model.units import Size
from cardgen.runtime.diagnostics import Place

# An id that no card has.
_PROBE = "0-probe-0"


class Image(NamedTuple):
    """One turn of an element that shows a picture. `field` is the card's own that chose the picture."""

    place: Place
    src: str
    field: str
    size: Size


def images_on(materials: Materials, card: Card, side: Side) -> list[Image]:
    """In the order that they are drawn."""
    images = []
    for turn in turns_on(materials, card, side):
        spec, kind = turn.spec, type_of(turn.spec)
        if kind.traits.picture:
            # One in a row or a column has no box of its own.
            box = spec.get("box") or turn.spot.trim
            images.append(Image(turn.element.place, spec[kind.content], turn.field, box.size))
    return images


def own_art_first(images: list[Image]) -> list[Image]:
    """Those that the card's fields choose, and then the largest."""
    return sorted(images, key=lambda image: (not image.field, -image.size.width * image.size.height))


def named_after_id(game: Game, card: Card) -> list[tuple[str, str]]:
    """What comes before and after the card's id, in the name of each picture that has it."""
    probe = replace(card, id=_PROBE, fields={**card.fields, "id": _PROBE})
    materials = Materials(replace(game, cards=(*game.cards, probe)), Edition())
    names = {image.src for side in SIDES for image in images_on(materials, probe, side)}
    return [(head, tail) for head, found, tail in (name.rpartition(_PROBE) for name in sorted(names)) if found]
