"""Rectangles, ellipses, hexagons, lines, polygons, paths and a piece's own outline: painted, or as clips."""

from collections.abc import Mapping
from typing import Any

from cardgen.layout.context import DrawContext
from cardgen.model.frame import BLACK, Group, Item, Shape
from cardgen.model.geometry import Path, bounds, ellipse, polyline, rectangle
from cardgen.model.outline import corners, cut_box, is_shaped, outline
from cardgen.model.units import BLEED, Box
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.ledger import warn
from cardgen.runtime.messages import msg
from cardgen.template.fills import Wash, laid_on

_RED = (220, 30, 30)


def draw_shape(spec: Mapping[str, Any], spot: DrawContext) -> list[Item]:
    fill, stroke = spec.get("fill"), spec["stroke"]
    if not fill and not stroke:
        return []
    kind = spec["type"]
    path = _path(spec, spot)
    opacity = 1.0
    if isinstance(fill, Wash):
        fill, opacity = fill
    fill = laid_on(fill, bounds(path))
    # A plain area that ends at the cut runs on into the bleed.
    if kind == "rect" and not spec["radius"] and not stroke:
        path = rectangle(_bled(spec["box"], spot))
    elif kind == "outline" and not (spec["inset"] or spec["radius"] or stroke) and spot.cut:
        path = outline(spot.shape, spot.trim.size, 2 * BLEED)
    shape = Shape(path, fill, stroke, spec["stroke_width"], dash=spec["dash"])
    if spot.cut and "box" in spec and not spot.matrix.box(spec["box"]).meets(spot.trim.grown(2 * BLEED)):
        hint = msg("check its box: [x, y, width, height] in mm")
        warn("off-card", msg("this {kind} lies wholly outside", kind=kind), hint)
    if spec["round"]:
        shape = shape._replace(cap="round", join="round")
    if opacity == 1:
        return [shape]
    wash = Group((shape._replace(stroke=None),), opacity=opacity)
    return [wash, shape._replace(fill=None)] if stroke else [wash]


def draft_mark(box: Box, spot: DrawContext) -> Shape:
    """The dashed box round what does not fit, in a draft."""
    colour = BLACK if spot.materials.edition.mono else _RED
    return Shape(rectangle(box), None, colour, 0.4, dash=(1.5, 1.0))


def clip_path(spec: Mapping[str, Any], spot: DrawContext) -> Path:
    """What an element is cut to. A shape with no `box` takes the element's."""
    if isinstance(spec["clip"], Box):
        return rectangle(spec["clip"], spec["radius"] if spec["type"] in ("group", "part") else 0)
    clip = dict(spec["clip"])
    if "box" in clip and clip["box"] is None:
        if "box" not in spec:
            message = msg("this {kind} has no box for its clip to take", kind=spec["type"])
            raise Fault("missing-key", message, msg("write `clip: {type: ellipse, box: [x, y, width, height]}`"))
        clip["box"] = spec["box"]
    return _path(clip, spot)


def _path(spec: Mapping[str, Any], spot: DrawContext) -> Path:
    match spec["type"]:
        case "rect":
            return rectangle(spec["box"], spec["radius"])
        case "hexagon":
            return _hexagon(spec["box"])
        case "outline":
            return _outline(spec["inset"], spec["radius"], spot)
        case "ellipse":
            return ellipse(spec["box"])
        case "path":
            return tuple(spec["d"])
    return polyline(*spec["points"], closed=spec["type"] == "polygon")


def _hexagon(box: Box) -> Path:
    if min(box.size) <= 0:
        return ()
    return polyline(*((box.x + x, box.y + y) for x, y in corners("hexagon", box.size)), closed=True)


def _outline(inset: float, radius: float, spot: DrawContext) -> Path:
    size = spot.trim.size
    if 2 * inset >= min(cut_box(spot.shape, size).size):
        message = msg("an inset of {inset:g} mm leaves nothing of a {size} outline", inset=inset, size=size)
        raise Fault("value", message, msg("make `inset` smaller"))
    if is_shaped(spot.shape):
        return outline(spot.shape, size, -inset)
    return rectangle(Box(0, 0, *size).grown(-inset), radius)


def _bled(box: Box, spot: DrawContext) -> Box:
    left, top, right, bottom = (2 * BLEED / spot.matrix.zoom if side else 0 for side in spot.cut_sides(box))
    return Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)
