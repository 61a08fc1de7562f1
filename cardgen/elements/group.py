from collections.abc import Mapping

from cardgen.layout.context import DrawContext, Spec, Turn
from cardgen.layout.element_type import ElementType
from cardgen.layout.walk import draw_elements
from cardgen.load import kinds
from cardgen.load.record import Key, Keys
from cardgen.model.frame import Item, Traits
from cardgen.model.geometry import IDENTITY, Matrix, Path, Point, rectangle
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import HELD, RADIUS

MOVING: Keys = {
    "at": Key(kinds.POINT, msg("where the elements' origin goes"), None, msgc("key", "Position"), "point"),
    "scale": Key(kinds.number(-100, 100), msg("times the size"), 1, msgc("key", "Scale")),
    "mirror": Key(kinds.FLAG, msg("flip left to right about the origin"), False, msgc("key", "Mirror")),
    "radius": RADIUS._replace(about=msg("the corners' radius in mm, of a `clip` that is a box")),
}


class GroupType(ElementType):
    name = "group"
    label = msgc("element", "Group")
    about = msg("elements that move, turn and fade as one")
    keys = {"elements": HELD, **MOVING}
    traits = Traits(holds=True)
    example: Mapping[str, object] = {"elements": []}

    def draw(self, turn: Turn) -> list[Item]:
        return draw_elements(*self.held(turn))

    def matrix(self, spec: Spec) -> Matrix:
        scale = spec["scale"]
        if not (spec.get("at") or scale != 1 or spec["mirror"]):
            return IDENTITY
        x, y = spec.get("at") or (0, 0)
        return Matrix(-scale if spec["mirror"] else scale, 0, 0, scale, x, y)

    def centre(self, spec: Spec, spot: DrawContext) -> Point:
        return spec.get("at") or spot.trim.centre

    def box_clip(self, spec: Spec) -> Path:
        return rectangle(spec["clip"], spec["radius"])


ELEMENT = GroupType()
