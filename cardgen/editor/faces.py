"""One edition's faces, kept across saves. A face is drawn again only when something that it read has changed."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from cardgen.check.faces import checked_face
from cardgen.check.scene import Scenes
from cardgen.editor.reading import LoadedProject
from cardgen.editor.stamps import Stamp
from cardgen.layout.materials import Materials
from cardgen.model.edition import Edition
from cardgen.model.frame import SIDES, Drawing, Frame, Side
from cardgen.model.game import Card, Game
from cardgen.runtime.diagnostics import CardgenError, Diagnostic
from cardgen.runtime.ledger import Read

# A passed limit costs time, and mostly lies in a template that many cards share.
_LIMITS_PASSED = 3


class Kept(NamedTuple):
    drawing: Drawing
    setting: object
    stamp: Stamp


class Shown(NamedTuple):
    """`stale` says that the frames are from before a fault, and `good` that they were drawn without one."""

    front: Frame
    back: Frame | None
    stale: bool = False
    good: bool = True


class Faces:
    """For one reading. Until a card is drawn, it has the pictures and faults that it had in `last`."""

    def __init__(self, reading: LoadedProject, materials: Materials, last: "Faces | None") -> None:
        self.materials = materials
        self._reading = reading
        self._kept: dict[str, dict[Side, Kept]] = {}
        self.shown: dict[str, Shown] = {}
        self.found: dict[str, tuple[Diagnostic, ...]] = {}
        self._known: Scenes = last._known if last else Scenes()
        if last:
            materials.pictures.reuse(last.materials.pictures)
            materials.pictures.reuse(last._drafted.pictures)
            self._kept, self.shown, self.found = last._kept, last.shown, last.found
            for name in self.shown.keys() - reading.cards.keys():
                for table in self._kept, self.shown, self.found:
                    table.pop(name, None)
        self.drawn: set[str] = set()
        # The latest draft, which keeps its pictures open and its Jinja compiled for the next.
        self._drafted: Materials = last._drafted if last else materials
        self._limits_passed = 0

    def draw(self, card: Card) -> None:
        if card.id in self.drawn:
            return
        if card.id in self.materials.cards and card.id not in self._reading.lost:
            self._draw_current(self.materials.cards[card.id])
        else:
            self._draw_lost(card)
        self.drawn.add(card.id)

    def drawing(self, materials: Materials, card: Card, side: Side) -> Drawing | None:
        """As `checked_face`. A card that a slip has spoilt is drawn for the checks, and not for show."""
        self.draw(card)
        if card.id in self._reading.lost:
            return checked_face(materials, card, side, self._known)
        kept = self._kept[card.id].get(side)
        return kept.drawing if kept else None

    def draft(self, game: Game) -> Materials:
        """Made afresh, since equal faces share one frame, with the origins of whichever came first.

        In a draft, missing art and overflowing text still have a box to take hold of.
        """
        draft = Materials(game, replace(self.materials.edition, draft=True))
        for earlier in self.materials, self._drafted:
            draft.pictures.reuse(earlier.pictures)
        self._drafted = draft
        return draft

    def reads(self, name: str) -> list[Read]:
        return [read for kept in self._kept.get(name, {}).values() for read in kept.drawing.reads]

    def _draw_current(self, card: Card) -> None:
        stamps, before = self._reading.stamps, self._kept.get(card.id, {})
        setting = stamps.setting(card)
        sides: dict[Side, Kept] = {}
        for side in SIDES:
            kept = before.get(side)
            # A fault says where things were typed and what else there is, which its reads do not cover.
            sound = kept and not kept.drawing.diagnostics and kept.setting == setting
            if kept and sound and kept.stamp == stamps.of(kept.drawing.reads):
                sides[side] = kept
            elif drawing := self._attempt(self.materials, card, side):
                sides[side] = Kept(drawing, setting, stamps.of(drawing.reads))
        drawings = [kept.drawing for kept in sides.values()]
        self._kept[card.id] = sides
        self.found.pop(card.id, None)
        if found := [each for drawing in drawings for each in drawing.diagnostics]:
            self.found[card.id] = tuple(found)
        self.shown[card.id] = self._best(card, drawings)

    def _best(self, card: Card, drawings: list[Drawing]) -> Shown:
        """A draft shows missing art and overflowing text. Any other fault leaves the last good picture."""
        if _failed(drawings):
            drawings = self._both(self._draft, card)
        if not _failed(drawings):
            return _shown(drawings)
        last = self.shown.get(card.id)
        if last and last.good and last.front.size == drawings[0].frame.size:
            return last._replace(stale=True)
        return _shown(drawings)._replace(good=False)

    def _draw_lost(self, card: Card) -> None:
        assert self._reading.whole
        self.found.pop(card.id, None)
        last = self.shown.get(card.id)
        if last is None:
            edition = Edition(ink=self.materials.edition.ink, draft=True)
            last = _shown(self._both(Materials(self._reading.whole, edition), card))
        self.shown[card.id] = last._replace(stale=True)

    @cached_property
    def _draft(self) -> Materials:
        return self.draft(self.materials.game)

    def _both(self, materials: Materials, card: Card) -> list[Drawing]:
        drawings = [self._attempt(materials, card, side) for side in SIDES]
        return [drawing for drawing in drawings if drawing]

    def _attempt(self, materials: Materials, card: Card, side: Side) -> Drawing | None:
        if self._limits_passed < _LIMITS_PASSED:
            try:
                return checked_face(materials, card, side, self._known)
            except CardgenError as error:
                self._limits_passed += 1
                self._limit = error.diagnostics
        if side == "back" and not card.back:
            return None
        return Drawing(Frame(materials.game.deck_of(card).size), self._limit)


def _failed(drawings: list[Drawing]) -> bool:
    return any(drawing.failed for drawing in drawings)


def _shown(drawings: list[Drawing]) -> Shown:
    return Shown(drawings[0].frame, drawings[1].frame if len(drawings) > 1 else None)
