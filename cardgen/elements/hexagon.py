import math

from cardgen.elements.shape import ShapeType
from cardgen.layout.context import DrawContext, Spec
from cardgen.model.geometry import Path, polyline
from cardgen.model.outline import corners
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import BOX, PAINT


class HexagonType(ShapeType):
    name = "hexagon"
    label = msgc("element", "Hexagon")
    about = msg("a hexagon that fills its box: flat-topped in a wide one, and regular in a square")
    edge_keys = {"box": BOX}
    keys = {**edge_keys, **PAINT}
    example = {"fill": "#d9d2c5"}

    def edge(self, spec: Spec, spot: DrawContext) -> Path:
        box = spec["box"]
        if min(box.size) <= 0:
            return ()
        return polyline(*((box.x + x, box.y + y) for x, y in corners("hexagon", box.size)), closed=True)

    def aspect(self, spec: Spec, spot: DrawContext) -> float:
        return math.sqrt(3) / 2


ELEMENT = HexagonType()
