"""Flat SVG as exact vectors. Whatever is not listed here is left to resvg."""

import math
import re
from typing import Any

from cardgen.model.art import WHOLE, seen_from, within
from cardgen.model.frame import Colour, Frame, Group, Item, Shape, leaves
from cardgen.model.geometry import Matrix, Path, Segment, around, bounds, extent, flattened, move, polyline, rectangle
from cardgen.model.units import Box
from cardgen.picture.artwork import Artwork, View, frame_size, stepped
from cardgen.picture.path import FARTHEST, moved, parse_path
from cardgen.picture.svg.document import DEFINITIONS, URL, SvgDocument
from cardgen.picture.svg.tree import SvgNode
from cardgen.picture.svg.values import colour, length, numbers, share, transform
from cardgen.runtime.diagnostics import Diagnostic, Fault

SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}
# It starts and turns as SVG lays down, so that dashes fall in the right places.
_CIRCLE = parse_path("M1 0 A1 1 0 0 1 -1 0 A1 1 0 0 1 1 0 Z")
_INITIAL = {
    "fill": "black",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-miterlimit": "4",
    "stroke-dasharray": "none",
    "stroke-dashoffset": "0",
    "paint-order": "normal",
    "color": "black",
    "visibility": "visible",
}
_HANDLED = {*_INITIAL, *"x y width height rx ry cx cy r x1 y1 x2 y2 d points href".split()}  # noqa: SIM905
_HANDLED |= {"transform", "opacity", "clip-path", "clip-rule", "display", "viewBox", "preserveAspectRatio"}
# Attributes that cannot change how a flat shape looks.
_IDLE = (
    r"id|class|name|version|baseProfile|role|focusable|tabindex|lang|xml:space|overflow|enable-background|isolation"
    r"|cursor|pointer-events|direction|writing-mode|white-space|baseline-shift|dominant-baseline|block-progression"
    r"|(data|aria|font|text|stop|solid|shape|flood|color|inline)-.*|.*-(rendering|spacing)|line-height|on[a-z]+|animation"
    r"|webkit-.*"
)
_NO_EFFECT = {"filter", "mask", "marker", "marker-start", "marker-mid", "marker-end", "vector-effect", "mix-blend-mode"}


class VectorDrawing(Artwork):
    def __init__(self, frame: Frame, warnings: tuple[Diagnostic, ...]) -> None:
        self._frame, self.warnings = frame, warnings
        self._frames: dict[tuple[float, Colour | None], Frame] = {}
        self.aspect = frame.size.width / frame.size.height

    def inked(self, window: Box) -> Box:
        seen = within(self._frame.box, window)
        boxes = []
        for shape, matrix in leaves(self._frame.items):
            if isinstance(shape, Shape) and shape.path:
                box = around(matrix.point(*point) for part in shape.path for point in flattened(part, 12))
                boxes.append(box.grown(shape.width / 2 if shape.stroke else 0))
        ink = extent([box for box in boxes if box.meets(seen)] or [seen])
        left, top = max(ink.x, seen.x), max(ink.y, seen.y)
        ink = Box(left, top, min(ink.right, seen.right) - left, min(ink.bottom, seen.bottom) - top)
        return seen_from(self._frame.box, ink) if min(ink.size) > 0 else window

    def frame(self, view: View) -> Frame:
        printed = stepped(view.longer_side(self.aspect)) if view.mono else 0
        key = printed, view.tint
        if key not in self._frames:
            frame = self._frame
            if view.tint:
                from cardgen.picture.tint import tinted_frame

                frame = tinted_frame(frame, view.tint)
            if view.mono:
                from cardgen.picture.mono import line_art

                frame = line_art(frame, printed)
            self._frames[key] = frame
        frame = self._frames[key]
        if view.window == WHOLE or not frame.items:
            return frame
        seen = within(frame.box, view.window)
        return Frame(seen.size, [Group((frame,), move(-seen.x, -seen.y), rectangle(seen))])


def flat_frame(document: SvgDocument) -> Frame | None:
    """None unless the vectors are exactly what the file describes."""
    size = frame_size(document.size.width / document.size.height)
    drawer = _Drawer(document, Box(0, 0, *size))
    try:
        if document.root.attrib.keys() & {"transform", "clip-path"}:
            return None
        matrix = document.matrix.then(move(0, 0, size.width / document.size.width))
        items = drawer.items(document.root, _INITIAL, matrix)
    except (ValueError, Fault):
        return None
    return Frame(size, [Group(items, clip=rectangle(drawer.box))] if drawer.sticks_out else items)


class _Drawer:
    """Raises ValueError at anything outside the flat subset. Transforms are worked into the coordinates."""

    def __init__(self, document: SvgDocument, box: Box) -> None:
        self.document, self.box = document, box
        self.sticks_out = False
        self._pens: dict[tuple[str, ...], _Pen] = {}

    def items(self, node: SvgNode, style: dict[str, str], matrix: Matrix) -> tuple[Item, ...]:
        if node.get("display") == "none":
            return ()
        style = _styled(node, style)
        if "transform" in node.attrib:
            matrix = transform(node.value("transform")).then(matrix)
        if node.tag in SHAPES:
            items = self.painted(outline(node, self.document.view), style, matrix)
        elif node.tag == "use":
            matrix = move(length(node.value("x", "0")), length(node.value("y", "0"))).then(matrix)
            items = self.items(self.document.linked(node, node.value("href")), style, matrix)
        elif node.tag in ("g", "a", "clipPath") or node is self.document.root:
            drawn = (child for child in node.children if child.tag not in DEFINITIONS)
            items = tuple(item for child in drawn for item in self.items(child, style, matrix))
        else:
            raise ValueError(node.tag)
        opacity = share(node.get("opacity", "1"))
        clip = None if node.get("clip-path", "none") == "none" else self.clip(node, matrix)
        return (Group(items, clip=clip, opacity=opacity),) if items and (clip or opacity < 1) else items

    def clip(self, node: SvgNode, matrix: Matrix) -> Path:
        """Only a clip of one shape, which is found by drawing it."""
        (href,) = URL.findall(node.value("clip-path"))
        clip = self.document.linked(node, href)
        (shape,) = self.items(clip, _INITIAL | {"clipping": "yes"}, matrix)
        if not isinstance(shape, Shape) or any(part.tag == "g" for part in clip):
            raise ValueError(href)
        parts = [self.document.ids.get(part.value("href"), part) for part in clip.children] + clip.children
        if parts[0].tag in ("path", "polygon", "polyline") and "evenodd" in [p.inherited("clip-rule") for p in parts]:
            raise ValueError(href)
        return shape.path

    def painted(self, path: Path, style: dict[str, str], matrix: Matrix) -> tuple[Item, ...]:
        zoom = matrix.zoom
        if not path or zoom < 1 / FARTHEST or style["visibility"] in ("hidden", "collapse"):
            return ()
        key = tuple(style.values())
        if key not in self._pens:
            self._pens[key] = _Pen(_INITIAL if "clipping" in style else style)
        pen = self._pens[key]
        placed = moved(path, matrix)
        box = bounds(placed)
        # A PDF viewer draws a hairline for a fill with no area.
        has_area = box.width and box.height and any(sum(map(len, subpath)) > 4 for subpath in path)
        fill = pen.fill if has_area else None
        layers: list[tuple[Item, float]] = (
            [(Shape(placed, fill, even_odd=pen.even_odd), pen.fill_opacity)] if fill else []
        )
        if pen.stroke:
            # What is left of the transform once its zoom is taken out.
            a, b, c, d = matrix.a / zoom, matrix.b / zoom, matrix.c / zoom, matrix.d / zoom
            stretch = (math.hypot(a + d, b - c) + math.hypot(a - d, b + c)) / 2
            box = box.grown(pen.reach * zoom * stretch)
            if stretch > 1.0001:
                line = pen.line(moved(path, move(0, 0, zoom)), zoom)
                layers.append((Group((line,), Matrix(a, b, c, d, matrix.e, matrix.f)), pen.stroke_opacity))
            elif pen.fill_opacity == pen.stroke_opacity == 1 and not pen.stroke_first:
                layers = [(pen.line(placed, zoom, fill), 1)]
            else:
                layers.append((pen.line(placed, zoom), pen.stroke_opacity))
            if pen.stroke_first:
                layers.reverse()
        if not self.box.holds(box):
            self.sticks_out = True
            # Viewers lose precision far off the page.
            if not self.box.grown(10_000).holds(box):
                raise ValueError(box)
        return tuple(item if opacity == 1 else Group((item,), opacity=opacity) for item, opacity in layers)


def outline(node: SvgNode, view: Box) -> Path:
    """The path of a basic shape."""

    def pair(across: str, down: str) -> tuple[float, float]:
        return length(node.get(across, "0"), view.width), length(node.get(down, "0"), view.height)

    if node.tag == "path":
        return parse_path(node.value("d"))
    if node.tag == "line":
        return polyline(pair("x1", "y1"), pair("x2", "y2"))
    if node.tag in ("polyline", "polygon"):
        values = numbers(node.value("points"))
        points = list(zip(values[::2], values[1::2], strict=True))
        return polyline(*points, closed=node.tag == "polygon") if len(points) > 1 else ()
    rx, ry = pair("rx", "ry")
    if node.tag == "circle":
        rx = ry = length(node.value("r", "0"))
    elif not node.value("rx") or not node.value("ry"):
        rx = ry = rx or ry
    if node.tag != "rect":
        return moved(_CIRCLE, Matrix(rx, 0, 0, ry, *pair("cx", "cy"))) if min(rx, ry) > 0 else ()
    box = Box(*pair("x", "y"), *pair("width", "height"))
    return rectangle(box, rx if ry > 0 else 0, ry) if min(box.size) > 0 else ()


def _styled(node: SvgNode, inherited: dict[str, str]) -> dict[str, str]:
    style = dict(inherited)
    for name, value in node.items():
        if name in _INITIAL:
            style[name] = inherited[name] if value == "inherit" else value
        elif name not in _HANDLED and not re.fullmatch(_IDLE, name):
            idle = name in _NO_EFFECT and value in ("none", "normal")
            if not idle and (name, value) != ("clipPathUnits", "userSpaceOnUse"):
                raise ValueError(name)
    return style


class _Pen:
    """A style, read once for all the shapes that have it. Its lengths are in user units."""

    def __init__(self, style: dict[str, str]) -> None:
        if style["fill-rule"] not in ("nonzero", "evenodd") or style["visibility"] != "visible":
            raise ValueError(style)
        self.even_odd = style["fill-rule"] == "evenodd"
        self.fill, self.fill_opacity = _paint(style, "fill")
        self.stroke, self.stroke_opacity = _paint(style, "stroke")
        if not self.stroke or length(style["stroke-width"]) <= 0:
            self.stroke = None
            return
        self.stroke_first = style["paint-order"].removeprefix("markers").strip().startswith("stroke")
        self.width, self.limit = length(style["stroke-width"]), length(style["stroke-miterlimit"])
        self.cap: Any = style["stroke-linecap"]
        self.join: Any = style["stroke-linejoin"]
        if (
            self.cap not in ("butt", "round", "square")
            or self.join not in ("miter", "round", "bevel")
            or self.limit < 1
        ):
            raise ValueError(style)
        words = [] if style["stroke-dasharray"] == "none" else style["stroke-dasharray"].replace(",", " ").split()
        self.dash = [length(word) for word in words] * (1 + len(words) % 2)
        if words and (min(self.dash) < 0 or length(style["stroke-dashoffset"])):
            raise ValueError(style)
        # How far the stroke can run past its path.
        self.reach = self.width * (1 if self.cap == "square" else 0.5) * (self.limit if self.join == "miter" else 1)

    def line(self, path: Path, zoom: float, fill: Colour | None = None) -> Shape:
        dash = tuple(part * zoom for part in self.dash)
        # SVG gives a stroke of no length a square cap, and PDF does not.
        if (dash and sum(dash) < 0.05) or (self.cap == "square" and (0 in dash or any(map(_is_dot, path)))):
            raise ValueError(dash)
        if self.cap == "round":
            # Some viewers lose the dot that a stroke of no length makes.
            path = tuple((part[0], (part[0][0] + 0.01, part[0][1])) if _is_dot(part) else part for part in path)
        return Shape(path, fill, self.stroke, self.width * zoom, self.cap, self.join, dash, self.even_odd, self.limit)


def _is_dot(subpath: tuple[Segment, ...]) -> bool:
    return all(segment == subpath[0] * (len(segment) // 2) for segment in subpath[1:])


def _paint(style: dict[str, str], name: str) -> tuple[Colour | None, float]:
    if style[name] == "none":
        return None, 0
    paint, opacity = colour(style["color" if style[name].lower() == "currentcolor" else name])
    opacity *= share(style[f"{name}-opacity"])
    return paint if opacity else None, opacity
