from cardgen.elements.shape import ShapeType
from cardgen.layout.context import DrawContext, Spec
from cardgen.model.geometry import Path, ellipse
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import BOX, PAINT


class EllipseType(ShapeType):
    name = "ellipse"
    label = msgc("element", "Ellipse")
    about = msg("a circle or an oval that fills its box")
    edge_keys = {"box": BOX}
    keys = {**edge_keys, **PAINT}
    example = {"fill": "#d9d2c5"}

    def edge(self, spec: Spec, spot: DrawContext) -> Path:
        return ellipse(spec["box"])


ELEMENT = EllipseType()
