"""Draws a card's face, or a figure, as a function of the materials."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial

from cardgen.layout.context import DrawContext, Turn
from cardgen.layout.element_type import type_of
from cardgen.layout.materials import Materials
from cardgen.layout.reuse import BoundNames
from cardgen.layout.values import add_names, worked_out
from cardgen.layout.walk import draw_elements, fail, walk
from cardgen.model.frame import Drawing, Frame, Side
from cardgen.model.game import Card, Named
from cardgen.model.outline import outline
from cardgen.model.units import BLEED, Box, Size
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import CardgenError, Fault
from cardgen.runtime.ledger import current, note_read, recording
from cardgen.runtime.messages import msg
from cardgen.template.elements import Element
from cardgen.template.fills import laid_on

# The faces that are being drawn round this one, outermost first.
Showing = tuple[tuple[str, Side], ...]
_SHOWS_ITSELF = {"front": msg("the front of '{card}' shows itself"), "back": msg("the back of '{card}' shows itself")}
# A card shown on a card counts as this many levels of nesting.
_LEVELS = 4
_bleed_edge = lru_cache(maxsize=64)(partial(outline, grown=BLEED))


def draw_face(materials: Materials, card: Card, side: Side) -> Drawing | None:
    """None for a back that the card does not have. Faults are returned: only a passed limit is raised."""
    return _face(materials, card, side, ())


def draw_figure(materials: Materials, template: Named, variables: Mapping[str, object]) -> Drawing:
    """A template drawn at its own `size`, as in a document."""
    return _drawing(template, variables, loose_spot(materials, Box(0, 0, *materials.game.card_size)))


def draw_panel(materials: Materials, template: Named, size: Size, variables: Mapping[str, object]) -> Drawing:
    """A face that belongs to no card, such as the front of a box."""
    return _drawing(template, variables, loose_spot(materials, Box(0, 0, *size))._replace(cut=True))


def turns_on(materials: Materials, card: Card, side: Side) -> list[Turn]:
    """Each turn of a face's elements that holds no others, in order, whether or not it can be drawn."""

    def visit(turn: Turn) -> list[Turn]:
        kind = type_of(turn.spec)
        return walk(*kind.held(turn), visit) if kind.traits.holds else [turn]

    if name := card.front if side == "front" else card.back:
        with suppress(CardgenError), recording():
            template, spot = materials.templates.get(*name), _spot_on(materials, card, ())
            _begin(template, {"card": materials.fields[card.id], "side": side}, spot)
            return walk(template.children, spot, visit)
    return []


def loose_spot(materials: Materials, trim: Box) -> DrawContext:
    """For drawing that is on no card, such as a document's text."""
    return DrawContext(materials, BoundNames(materials.scope, None), trim, False, partial(_shown_face, materials, ()))


def _spot_on(materials: Materials, card: Card, showing: Showing) -> DrawContext:
    deck = materials.game.deck_of(card)
    face_of = partial(_shown_face, materials, showing)
    return DrawContext(materials, BoundNames(materials.scope, card), Box(0, 0, *deck.size), True, face_of, deck.shape)


def _face(materials: Materials, card: Card, side: Side, showing: Showing) -> Drawing | None:
    template = card.front if side == "front" else card.back
    if template is None:
        return None
    deck = materials.game.deck_of(card)
    own_key = card.id, side
    common_key = template.name, side, deck.size, deck.shape
    if known := materials.faces.get(own_key) or materials.faces.get(common_key):
        return known
    limits.NESTING.check(len(showing) * _LEVELS, template.place)
    spot = _spot_on(materials, card, (*showing, own_key))
    drawing = _drawing(template, {"card": materials.fields[card.id], "side": side}, spot)
    # A face that never looked at its card, as most backs do not, serves every card.
    personal = drawing.diagnostics or any(read.kind == "card" for read in drawing.reads)
    materials.faces[own_key if personal else common_key] = drawing
    return drawing


def _shown_face(materials: Materials, showing: Showing, card_id: str, side: Side) -> Frame:
    """A face inside another drawing, which takes on its faults, reads and size."""
    note_read("card", card_id, side)
    if card_id not in materials.cards:
        message = msg("there is no card '{name}'", name=card_id)
        raise Fault("unknown-card", message, materials.card_ids.hint(card_id))
    if (card_id, side) in showing:
        raise Fault("loop", _SHOWS_ITSELF[side].given(card=card_id), msg("show another card, or its other side"))
    drawing = _face(materials, materials.cards[card_id], side, showing)
    if drawing is None:
        raise Fault("unknown-card", msg("'{card}' has no back", card=card_id), msg("show its front"))
    ledger = current()
    ledger.found += drawing.diagnostics
    ledger.reads += drawing.reads
    ledger.shown += max(drawing.elements + drawing.shown, 1)
    ledger.spend(0)
    return drawing.frame


def _drawing(template: Named, variables: Mapping[str, object], spot: DrawContext) -> Drawing:
    with recording() as ledger:
        frame = _frame(spot.materials.templates.get(*template), variables, spot)
    if spot.card:
        frame = spot.materials.frames.setdefault((template.name, frame), frame)
    diagnostics = tuple(dict.fromkeys(ledger.found))
    return Drawing(frame, diagnostics, tuple(dict.fromkeys(ledger.reads)), ledger.elements, ledger.shown)


def _frame(template: Element, variables: Mapping[str, object], spot: DrawContext) -> Frame:
    materials, size = spot.materials, spot.trim.size
    if template.broken:
        return Frame(size)
    try:
        _begin(template, variables, spot)
        spec = template.fixed | {setting.name: worked_out(setting, spot)[0] for setting in template.varying}
        if spec["size"] not in (None, size):
            if spot.cut:
                hint = msg("remove `size`, which is for figures")
                raise Fault("value", msg("a card's size is set by game.yaml"), hint)
            # `size` may use `let`, and `let` may use the figure's width and height: so work it out again.
            size = spec["size"]
            spot = loose_spot(materials, Box(0, 0, *size))
            _begin(template, {**variables, **size._asdict()}, spot)
    except CardgenError as error:
        fail(spot.blamed(error, template.place))
        return Frame(size)
    finally:
        spot.settle(0, template.place, allowed=template.allowed)
    frame = Frame(size, draw_elements(template.children, spot), laid_on(spec["background"], spot.trim))
    # A figure is cut to its box only if it has a background.
    edge = _bleed_edge(spot.shape, size) if spot.cut or frame.background else None
    frame = materials.pictures.cropped(frame, edge)
    if materials.edition.mono:
        from cardgen.layout.mono import one_ink

        return one_ink(frame)
    return frame


def _begin(template: Element, variables: Mapping[str, object], spot: DrawContext) -> None:
    """Gives a new spot the names that a template's elements see."""
    for name, value in {"width": spot.trim.width, "height": spot.trim.height, **variables}.items():
        spot.names.set(name, spot.names.binding(value))
    add_names(template, spot)
