from cardgen.elements.shape import FreeShapeType
from cardgen.layout.context import DrawContext, Spec
from cardgen.load import kinds
from cardgen.load.record import REQUIRED, Key
from cardgen.model.frame import BLACK
from cardgen.model.geometry import Path, polyline
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import STROKE


class LineType(FreeShapeType):
    name = "line"
    label = msgc("element", "Line")
    about = msg("straight lines from point to point")
    keys = {
        "points": Key(kinds.list_of(kinds.POINT, 2), msg("[[x, y], [x, y], …]"), REQUIRED, msgc("key", "Points")),
        **STROKE,
        "stroke": STROKE["stroke"]._replace(default=BLACK),
    }
    example = {"points": [[8, 15], [28, 15]]}

    def edge(self, spec: Spec, spot: DrawContext) -> Path:
        return polyline(*spec["points"])


ELEMENT = LineType()
