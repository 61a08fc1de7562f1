"""What browsers draw, and resvg passes over or draws otherwise without a word."""

import re
from collections.abc import Iterator

from cardgen.model.messages import msg
from cardgen.picture.path import NUMBER
from cardgen.picture.svg.tree import Node

_ELEMENTS = re.compile(
    r"path|rect|circle|ellipse|line|polyline|polygon|svg|g|a|use|defs|symbol|image|text|tspan|textPath|clipPath|mask"
    r"|marker|pattern|stop|(linear|radial)Gradient|filter|fe(Blend|ColorMatrix|ComponentTransfer|Composite"
    r"|ConvolveMatrix|DisplacementMap|(Diffuse|Specular)Lighting|(Distant|Point|Spot)Light|DropShadow|Flood|Func[RGBA]"
    r"|GaussianBlur|Image|Merge(Node)?|Morphology|Offset|Tile|Turbulence)"
)
_REFUSED = re.compile(
    r"vector-effect|transform-box|text-(shadow|transform)|backdrop-filter|mask-image|translate|offset-path"
    r"|background-image|systemLanguage|requiredExtensions"
)
_NO_EFFECT = ("none", "view-box", "")
_HINTS = {
    "flowRoot": msg("in Inkscape, choose Text > Convert to Text"),
    "vector-effect": msg("give the line an ordinary width, or convert the stroke to a path"),
}
REMOVE = msg("remove it, or export the picture as PNG")

_LENGTHS = rf"(?:{NUMBER}(?:px|pt|pc|mm|cm|in|em|ex|%)?+[\s,]*+)++"
# The only values of these properties that are drawn as a browser draws them.
_ALIKE = {
    "x y width height r rx ry cx cy x1 y1 x2 y2 fx fy dx dy offset stdDeviation": f"{_LENGTHS}|auto",
    "opacity fill-opacity stroke-opacity stop-opacity flood-opacity": _LENGTHS,
    "stroke-width stroke-dasharray stroke-dashoffset letter-spacing word-spacing": f"{_LENGTHS}|none|normal",
    "font-size": rf"{_LENGTHS}|(xx?-)?(small|large)|smaller|larger|medium",
    "clip-path mask": r"none|url\([^)]*\)",
    "mix-blend-mode": r"normal|multiply|screen|overlay|darken|lighten|color(-dodge|-burn)?|(hard|soft)-light"
    r"|difference|exclusion|hue|saturation|luminosity",
}
_VALUES = {name: re.compile(f"inherit|{values}") for names, values in _ALIKE.items() for name in names.split()}


def refuse_unsupported(node: Node, used: bool) -> None:
    if used and not _ELEMENTS.fullmatch(node.tag):
        raise node.fault(msg("this element is not supported"), _HINTS.get(node.tag, REMOVE))
    for name, value in node.items():
        # CSS may turn or scale any element by name, while on some they are ordinary attributes.
        moves = name in ("rotate", "scale") and not node.tag.startswith(("text", "tspan", "fe"))
        dashed = name == "pathLength" and node.inherited("stroke-dasharray") not in _NO_EFFECT
        if value not in _NO_EFFECT and (_REFUSED.fullmatch(name) or moves or dashed):
            message = msg("{name}: {value} is not supported", name=name, value=value[:40])
            raise node.fault(message, _HINTS.get(name, REMOVE))


def doubts(node: Node) -> Iterator[str]:
    """What may print otherwise than a browser shows it."""
    for name, value in node.items():
        if value and name in _VALUES and not _VALUES[name].fullmatch(value):
            yield f"{name}: {value[:40]}"
