from cardgen.layout.context import DrawContext, Spec, Turn
from cardgen.layout.element_type import ElementType
from cardgen.layout.images import draw_card
from cardgen.load import kinds
from cardgen.load.record import REQUIRED, Key
from cardgen.model.frame import Item, Traits
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import BOX


class CardType(ElementType):
    name = "card"
    label = msgc("element", "Small card")
    about = msg("a small picture of a real card, in its shape")
    keys = {
        "box": BOX,
        "id": Key(kinds.NAME, msg("the card to show"), REQUIRED, msgc("key", "Card"), "card"),
        "side": Key(kinds.choice("front", "back"), msg("which side of it"), "front", msgc("key", "Side")),
    }
    traits = Traits(face=True)
    content = "id"

    def draw(self, turn: Turn) -> list[Item]:
        return draw_card(turn.spec, turn.spot)

    def aspect(self, spec: Spec, spot: DrawContext) -> float:
        materials = spot.materials
        if spec["id"] not in materials.cards:
            return 1
        size = materials.game.deck_of(materials.cards[spec["id"]]).size
        return size.width / size.height


ELEMENT = CardType()
