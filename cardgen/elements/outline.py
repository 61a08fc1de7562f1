from cardgen.elements.shape import ShapeType
from cardgen.layout.context import DrawContext, Spec
from cardgen.load import kinds
from cardgen.load.record import Key
from cardgen.model.geometry import Path, rectangle
from cardgen.model.outline import cut_box, is_shaped, outline
from cardgen.model.units import BLEED, Box
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg, msgc
from cardgen.template.keys import PAINT, RADIUS

_INSET = Key(kinds.length(), msg("how far inside the cut it lies, in mm; outside if negative"), 0, msgc("key", "Inset"))


class OutlineType(ShapeType):
    name = "outline"
    label = msgc("element", "Border")
    about = msg("the piece's own cut line, whatever its shape")
    edge_keys = {"inset": _INSET, "radius": RADIUS}
    keys = {**edge_keys, **PAINT}
    example = {"inset": 3, "radius": 2, "stroke": "black", "stroke_width": 0.5}
    stackable = False

    def edge(self, spec: Spec, spot: DrawContext) -> Path:
        inset, size = spec["inset"], spot.trim.size
        if 2 * inset >= min(cut_box(spot.shape, size).size):
            message = msg("an inset of {inset:g} mm leaves nothing of a {size} outline", inset=inset, size=size)
            raise Fault("value", message, msg("make `inset` smaller"))
        if is_shaped(spot.shape):
            return outline(spot.shape, size, -inset)
        return rectangle(Box(0, 0, *size).grown(-inset), spec["radius"])

    def bled(self, spec: Spec, spot: DrawContext) -> Path | None:
        if spec["inset"] or spec["radius"] or not spot.cut:
            return None
        return outline(spot.shape, spot.trim.size, 2 * BLEED)


ELEMENT = OutlineType()
