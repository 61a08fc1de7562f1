"""Draws the faces and figures of one game in one edition."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from cardgen.layout.drawing import draw_elements
from cardgen.layout.mono import one_ink
from cardgen.layout.pictures import Pictures
from cardgen.layout.spot import Spot
from cardgen.layout.unseen import unseen_text
from cardgen.load.record import Reader
from cardgen.model import limits
from cardgen.model.diagnostics import NOWHERE, CardgenError, Diagnostic, Fault, Place, Report, did_you_mean
from cardgen.model.edition import Edition
from cardgen.model.frame import WHITE, Colour, Frame, Item
from cardgen.model.game import Card, Game, Named
from cardgen.model.units import Box
from cardgen.template.elements import Element
from cardgen.template.library import Templates
from cardgen.template.scope import Translator, game_scope, language_of, theme_chain
from cardgen.text.fonts import Fonts

Side = Literal["front", "back"]


@dataclass
class Working:
    """The face, figure or paragraph in hand, which faults are laid to."""

    place: Place = NOWHERE
    card: Card | None = None
    element: Element | None = None
    elements: int = 0
    failed: bool = False
    # Text elements in a colour that is also used as a ground, by that colour.
    reversed_text: dict[Colour, Element | None] = field(default_factory=dict)
    depth: int = 0


class Compositor:
    """The composing room, which other modules call `shop`: one edition's templates, fonts and pictures.

    Faults go to `report` and drawing carries on. Only a passed limit stops it.
    """

    def __init__(self, game: Game, edition: Edition, report: Report) -> None:
        self.game, self.edition, self.report = game, edition, report
        self.folder = folder = game.project
        self.language = language_of(game, edition)
        self.translator = Translator(game, self.language, report)
        self.scope = game_scope(game, edition, self.translator) | {"warn": self.authors_warning}
        self.templates = Templates(folder, Reader(report, game.languages), self.translator)
        self.pictures = Pictures(folder, theme_chain(game, edition), report)
        self.fonts = Fonts(game.fonts, lambda name: folder.read(name, "font"))
        self.cards = {card.id: card for card in game.cards}
        self.working = Working()
        self.spent = 0  # Elements drawn, on all faces and figures.
        self.grounds: set[Colour] = set()  # Every colour that has filled an area.
        self.drawn: dict[object, list[Item]] = {}  # Elements that another card may share.
        self.faulty: set[str] = set()  # The ids of cards that could not be drawn whole.
        # Each face with its number of elements, or None while it is being drawn.
        self._faces: dict[tuple[str, Side], tuple[Frame, int] | None] = {}
        self._shared: dict[Frame, Frame] = {}

    def face(self, card: Card, side: Side) -> Frame | None:
        """None for a back that the card does not have."""
        if (template := card.front if side == "front" else card.back) is None:
            return None
        key = card.id, side
        if key not in self._faces:
            self._faces[key] = None
            cards = self.scope["cards"]
            assert isinstance(cards, dict)
            with self.on(template.place, card) as working:
                frame = self._frame(template, {"card": cards[card.id], "side": side}, cut=True)
            self._faces[key] = self._shared.setdefault(frame, frame), working.elements
            if working.failed:
                self.faulty.add(card.id)
        if (found := self._faces[key]) is None:
            raise Fault("loop", f"the {side} of '{card.id}' shows itself", "show another card, or its other side")
        if self.working.depth:
            # A face shown inside another counts towards that one's limit.
            self.working.elements += found[1]
            limits.ELEMENTS.check(self.working.elements)
        return found[0]

    def face_by_id(self, card_id: str, side: Side) -> Frame:
        if card_id not in self.cards:
            raise Fault("unknown-card", f"there is no card '{card_id}'", did_you_mean(card_id, self.cards))
        if (face := self.face(self.cards[card_id], side)) is None:
            raise Fault("unknown-card", f"'{card_id}' has no back", "show its front")
        return face

    def figure(self, template: Named, variables: Mapping[str, object]) -> Frame:
        """A template drawn at its own `size`, as in a document."""
        with self.on(template.place):
            return self._frame(template, variables, cut=False)

    def _frame(self, name: Named, variables: Mapping[str, object], *, cut: bool) -> Frame:
        template = self.templates.get(*name)
        size = self.game.card_size
        self.working.element = template
        self.working.failed = template.broken
        if template.broken:
            return Frame(size)
        try:
            scope = template.named({**self.scope, "width": size.width, "height": size.height, **variables})
            spec = template.fixed | {setting.name: setting(scope) for setting in template.varying}
            if cut and spec["size"] not in (None, size):
                raise Fault("value", "a card's size is set by game.yaml", "remove `size`, which is for figures")
            if spec["size"] not in (None, size):
                # `size` may use `let`, and `let` may use the figure's width and height: so work it out again.
                size = spec["size"]
                scope = template.named({**self.scope, **variables, "width": size.width, "height": size.height})
        except CardgenError as error:
            self.fail(error)
            return Frame(size)
        self.grounds.add(spec["background"] or WHITE)
        spot = Spot(self, Box(0, 0, *size), cut)
        frame = Frame(size, draw_elements(template.children, scope, spot), spec["background"])
        if self.working.reversed_text and (text := unseen_text(frame)):
            self.working.element = self.working.reversed_text.get(text.colour, template)
            message = f"the text '{text.string[:20]}' is the same colour as what is behind it"
            self.warn("unseen", message, "give it another `color`")
        return one_ink(frame) if self.edition.mono else frame

    @contextmanager
    def on(self, place: Place, card: Card | None = None) -> Iterator[Working]:
        outer = self.working
        limits.NESTING.check(outer.depth * 4, place)
        self.working = Working(place, card, depth=outer.depth + 1)
        try:
            yield self.working
        finally:
            self.working = outer

    def spend(self, elements: int) -> None:
        self.spent += elements
        self.working.elements += elements
        limits.ELEMENTS.check(self.working.elements)

    def fail(self, error: CardgenError) -> None:
        self.working.failed = True
        located = [self._located(found) for found in error.diagnostics]
        # Going on would pass the same limit again for every other card.
        if any(found.code == "limit" for found in located):
            raise CardgenError(located)
        self.report.add(located)

    def warn(self, code: str, message: str, hint: str) -> None:
        self.report.add([self._located(Diagnostic(code, message, hint, severity="warning"))])

    def authors_warning(self, message: object) -> str:
        """Jinja's `warn`, for a check that only the game's author can write."""
        self.warn("author", str(message)[:300], "this check is the game's own")
        return ""

    def _located(self, found: Diagnostic) -> Diagnostic:
        card, element = self.working.card, self.working.element
        if not found.file:
            found = replace(found, place=element.place if element else self.working.place)
        if card and not found.card:
            typed = card.places.get(element.card_field, card.place) if element else card.place
            found = replace(found, card=card.id, card_place=typed)
        return found
