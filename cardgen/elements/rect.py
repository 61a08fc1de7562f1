from cardgen.elements.shape import ShapeType
from cardgen.layout.context import DrawContext, Spec, Turn
from cardgen.layout.element_type import Member, own_sides, stretched
from cardgen.model.geometry import Path, rectangle
from cardgen.model.units import BLEED, Box
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import BOX, PAINT, RADIUS


class RectType(ShapeType):
    name = "rect"
    label = msgc("element", "Rectangle")
    about = msg("a rectangle, whose corners may be round")
    edge_keys = {"box": BOX, "radius": RADIUS}
    keys = {**edge_keys, **PAINT}
    example = {"fill": "#d9d2c5"}

    def edge(self, spec: Spec, spot: DrawContext) -> Path:
        return rectangle(spec["box"], spec["radius"])

    def bled(self, spec: Spec, spot: DrawContext) -> Path | None:
        if spec["radius"]:
            return None
        box = spec["box"]
        left, top, right, bottom = (2 * BLEED / spot.matrix.zoom if side else 0 for side in spot.cut_sides(box))
        return rectangle(Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom))

    def measure(self, turn: Turn, axis: int) -> Member:
        """With no length of its own, it grows."""
        spec = turn.spec
        return stretched(spec, axis, grows=spec["grow"] or own_sides(spec)[axis] is None)


ELEMENT = RectType()
