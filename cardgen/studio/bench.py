"""The one face that is being edited."""

from dataclasses import replace
from typing import TYPE_CHECKING

from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.model.drawing import Side
from cardgen.model.edition import Edition
from cardgen.model.frame import Frame
from cardgen.model.game import Card, Game
from cardgen.model.messages import msg
from cardgen.studio.asked import Asked, WrongEntries

if TYPE_CHECKING:
    from cardgen.studio.studio import Studio


class Bench:
    """The game, card and side that a request names. A card that is gone is refused, unless `any_card` will do."""

    def __init__(self, studio: "Studio", asked: Asked, *, any_card: bool = False) -> None:
        self.key = asked.text("game")
        self.proof = studio.proof(asked)
        self.game = self.proof.reading.sound()
        self.edition = self.proof.edition
        cards = [card for card in self.game.cards if card.id == asked.text("card")]
        if any_card:
            cards = cards or list(self.game.cards)
        if not cards:
            raise WrongEntries(card=msg("That choice is no longer there. Choose another."))
        self.card = cards[0]
        self.side: Side = "back" if asked.text("side") == "back" and self.card.back else "front"

    def frame(self) -> Frame:
        return draft_of(self.game, self.edition, self.card, self.side)


def draft_of(game: Game, edition: Edition, card: Card, side: Side) -> Frame:
    """Drawn afresh, since equal faces share one frame, with the origins of whichever came first.

    In a draft, missing art and overflowing text still have a box to take hold of.
    """
    drawing = draw_face(Materials(game, replace(edition, draft=True)), card, side)
    return drawing.frame if drawing else Frame(game.deck_of(card).size)
