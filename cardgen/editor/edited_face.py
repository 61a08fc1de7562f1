"""The one face that is being edited."""

from dataclasses import replace
from functools import cached_property

from cardgen.editor.page_request import PageRequest, WrongEntries
from cardgen.editor.workspace import Workspace
from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.model.drawing import Side
from cardgen.model.frame import Frame
from cardgen.model.game import Game
from cardgen.runtime.messages import msg
from cardgen.splices.images import Image, images_on


class EditedFace:
    """The game, card and side that a request names. A card that is gone is refused, unless `any_card` will do."""

    def __init__(self, workspace: Workspace, asked: PageRequest, *, any_card: bool = False) -> None:
        self.key = asked.text("game")
        self.drawn = workspace.edition(asked)
        self.game = self.drawn.reading.sound()
        self.edition = self.drawn.edition
        cards = [card for card in self.game.cards if card.id == asked.text("card")]
        if any_card:
            cards = cards or list(self.game.cards)
        if not cards:
            raise WrongEntries(card=msg("That choice is no longer there. Choose another."))
        self.card = cards[0]
        self.side: Side = "back" if asked.text("side") == "back" and self.card.back else "front"
        self.template = self.card.back if self.card.back and self.side == "back" else self.card.front

    @cached_property
    def materials(self) -> Materials:
        return self.draft(self.game)

    def draft(self, game: Game) -> Materials:
        """Made afresh, since equal faces share one frame, with the origins of whichever came first.

        In a draft, missing art and overflowing text still have a box to take hold of.
        """
        return Materials(game, replace(self.edition, draft=True))

    def frame(self, materials: Materials) -> Frame:
        drawing = draw_face(materials, self.card, self.side)
        return drawing.frame if drawing else Frame(self.game.deck_of(self.card).size)

    def images(self) -> list[Image]:
        return images_on(self.materials, self.card, self.side)
