"""What shapes share: each has an edge, which is painted, or serves as another element's clip."""

from cardgen.layout.context import DrawContext, Spec, Turn
from cardgen.layout.element_type import ElementType
from cardgen.model.frame import Group, Item, Shape
from cardgen.model.geometry import Path, Point, bounds
from cardgen.model.units import BLEED
from cardgen.runtime.ledger import warn
from cardgen.runtime.messages import msg
from cardgen.template.fills import Wash, laid_on


class ShapeType(ElementType):
    def draw(self, turn: Turn) -> list[Item]:
        return self.painted(turn.spec, turn.spot)

    def painted(self, spec: Spec, spot: DrawContext) -> list[Item]:
        fill, stroke = spec.get("fill"), spec["stroke"]
        if not fill and not stroke:
            return []
        path = self.edge(spec, spot)
        opacity = 1.0
        if isinstance(fill, Wash):
            fill, opacity = fill
        fill = laid_on(fill, bounds(path))
        if not stroke:
            path = self.bled(spec, spot) or path
        shape = Shape(path, fill, stroke, spec["stroke_width"], dash=spec["dash"])
        if spot.cut and "box" in spec and not spot.matrix.box(spec["box"]).meets(spot.trim.grown(2 * BLEED)):
            hint = msg("check its box: [x, y, width, height] in mm")
            warn("stray", msg("this {kind} lies wholly outside", kind=self.name), hint)
        if spec["round"]:
            shape = shape._replace(cap="round", join="round")
        if opacity == 1:
            return [shape]
        wash = Group((shape._replace(stroke=None),), opacity=opacity)
        return [wash, shape._replace(fill=None)] if stroke else [wash]

    def bled(self, spec: Spec, spot: DrawContext) -> Path | None:
        """The edge of a plain area that ends at the cut, run on into the bleed."""
        return None


class FreeShapeType(ShapeType):
    """One that is given by its points, and has no box."""

    def centre(self, spec: Spec, spot: DrawContext) -> Point:
        return bounds(self.edge(spec, spot)).centre
