from cardgen.layout.context import DrawContext
from cardgen.layout.element_type import ElementType
from cardgen.layout.images import draw_image
from cardgen.layout.walk import Spec, Turn
from cardgen.load import kinds
from cardgen.load.record import REQUIRED, Key
from cardgen.model.frame import Item, Traits
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import BOX, RADIUS

_FIT = kinds.choice("contain", "cover")
_BLEED = msg("mm of bleed that the picture includes on each side, outside its box")


class ImageType(ElementType):
    name = "image"
    label = msgc("element", "Picture")
    about = msg("a picture from a file")
    keys = {
        "box": BOX,
        "src": Key(
            kinds.NAME, msg("a picture file; its ending may be left out"), REQUIRED, msgc("key", "File"), "picture"
        ),
        "fit": Key(_FIT, msg("show all of it, or fill the box"), "contain", msgc("key", "Fit")),
        "radius": RADIUS,
        "tint": Key(kinds.COLOUR, msg("one colour to print it in"), None, msgc("key", "Tint")),
        "bleed": Key(kinds.length(0, 20), _BLEED, None, msgc("key", "Bleed")),
    }
    traits = Traits(picture=True)
    content = "src"

    def draw(self, turn: Turn) -> list[Item]:
        return draw_image(turn.spec, turn.spot)

    def aspect(self, spec: Spec, spot: DrawContext) -> float:
        pictures = spot.materials.pictures
        file = pictures.find(spec["src"])
        return pictures.open(file).aspect if file else 1


ELEMENT = ImageType()
