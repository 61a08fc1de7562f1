from cardgen.elements.shape import FreeShapeType
from cardgen.layout.context import DrawContext, Spec
from cardgen.load import kinds
from cardgen.load.kinds import Kind
from cardgen.load.record import REQUIRED, Key
from cardgen.model.geometry import Path
from cardgen.picture.path import parse_path
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import PAINT

_PATH = Kind(lambda value: parse_path(kinds.text(value)), {"type": "string"})


class PathType(FreeShapeType):
    name = "path"
    label = msgc("element", "Path")
    about = msg("any shape, written as in SVG")
    edge_keys = {"d": Key(_PATH, msg("SVG path data in mm"), REQUIRED, msgc("key", "Path data"))}
    keys = {**edge_keys, **PAINT}
    example = {"d": "M8 20 Q15 4 22 20 Z", "fill": "#d9d2c5"}

    def edge(self, spec: Spec, spot: DrawContext) -> Path:
        return tuple(spec["d"])


ELEMENT = PathType()
