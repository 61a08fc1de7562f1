from cardgen.elements.shape import FreeShapeType
from cardgen.layout.context import DrawContext, Spec
from cardgen.load import kinds
from cardgen.load.record import REQUIRED, Key
from cardgen.model.geometry import Path, polyline
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import PAINT

_POINTS = kinds.list_of(kinds.POINT, 3)


class PolygonType(FreeShapeType):
    name = "polygon"
    label = msgc("element", "Polygon")
    about = msg("a shape with straight sides, through its points")
    edge_keys = {"points": Key(_POINTS, msg("[[x, y], [x, y], [x, y], …]"), REQUIRED, msgc("key", "Points"))}
    keys = {**edge_keys, **PAINT}
    example = {"points": [[15, 8], [22, 20], [8, 20]], "fill": "#d9d2c5"}

    def edge(self, spec: Spec, spot: DrawContext) -> Path:
        return polyline(*spec["points"], closed=True)


ELEMENT = PolygonType()
