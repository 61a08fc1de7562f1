"""Rectangles, ellipses, lines, polygons and paths."""

from collections.abc import Mapping
from typing import Any

from cardgen.layout.spot import Spot
from cardgen.model.frame import Item, Shape
from cardgen.model.geometry import Path, ellipse, polyline, rectangle
from cardgen.model.ledger import warn
from cardgen.model.messages import msg
from cardgen.model.units import BLEED, Box


def draw_shape(spec: Mapping[str, Any], spot: Spot) -> list[Item]:
    fill, stroke = spec.get("fill"), spec["stroke"]
    shape = Shape(_path(spec, spot), fill, stroke, spec["stroke_width"], dash=spec["dash"])
    if not fill and not stroke:
        return []
    kind = spec["type"]
    if spot.cut and "box" in spec and not spot.matrix.box(spec["box"]).meets(spot.trim.grown(2 * BLEED)):
        hint = msg("check its box: [x, y, width, height] in mm")
        warn("off-card", msg("this {kind} lies wholly outside", kind=kind), hint)
    return [shape._replace(cap="round", join="round") if spec["round"] else shape]


def _path(spec: Mapping[str, Any], spot: Spot) -> Path:
    match spec["type"]:
        case "rect":
            plain = not spec["radius"] and not spec["stroke"]
            return rectangle(_bled(spec["box"], spot) if plain else spec["box"], spec["radius"])
        case "ellipse":
            return ellipse(spec["box"])
        case "path":
            return tuple(spec["d"])
    return polyline(*spec["points"], closed=spec["type"] == "polygon")


def _bled(box: Box, spot: Spot) -> Box:
    """A band that ends at the cut runs on into the bleed."""
    left, top, right, bottom = (2 * BLEED / spot.matrix.zoom if side else 0 for side in spot.cut_sides(box))
    return Box(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom)
