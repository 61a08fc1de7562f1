"""What browsers draw, and resvg passes over or draws otherwise without a word.

Text is set in the bundled fonts, so that it comes out alike on every computer.
"""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from cardgen.model.geometry import IDENTITY
from cardgen.picture.path import NUMBER
from cardgen.picture.svg.document import URL, SvgDocument
from cardgen.picture.svg.tree import SvgNode
from cardgen.picture.svg.values import transform
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import Diagnostic, Fault
from cardgen.runtime.messages import msg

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
_MOST_DOUBTS = 3
_REMOVE = msg("remove it, or export the picture as PNG")

_LENGTHS = rf"(?:{NUMBER}(?:px|pt|pc|mm|cm|in|em|ex|%)?+[\s,]*+)++"
# The only values of these properties that are drawn as a browser draws them.
# `tag:name` is a property of one element, but `text:name` is one of anything that holds text.
_ALIKE = {
    "x y width height r rx ry cx cy x1 y1 x2 y2 fx fy dx dy offset stdDeviation": f"{_LENGTHS}|auto",
    "opacity fill-opacity stroke-opacity stop-opacity flood-opacity": _LENGTHS,
    "stroke-width stroke-dasharray stroke-dashoffset letter-spacing word-spacing": f"{_LENGTHS}|none|normal",
    "font-size": rf"{_LENGTHS}|(xx?-)?(small|large)|smaller|larger|medium",
    "clip-path mask": r"none|url\([^)]*\)",
    "mix-blend-mode": r"normal|multiply|screen|overlay|darken|lighten|color(-dodge|-burn)?|(hard|soft)-light"
    r"|difference|exclusion|hue|saturation|luminosity",
    "fill-rule clip-rule": "nonzero|evenodd",
    "stroke-linecap": "butt|round|square",
    "stroke-linejoin": "miter|round|bevel",
    "display": "(?!contents).*",
    "filter": r"(?!.*(rgb|hsl)a?\([^,]*\)).*",
    "operator": "(?!lighter).*",
    "color-interpolation": "auto|sRGB",
    "mask-mode": "match-source",
    "content-visibility": "visible|auto",
    "all animation animation-name outline outline-style": "none|0|0px",
    "webkit-mask webkit-mask-image webkit-transform webkit-filter webkit-clip-path": r"none|translateZ\(0\)",
    "svg:border svg:border-radius svg:padding svg:transform": "none|0|0px",
    "symbol:x symbol:y symbol:transform linearGradient:transform radialGradient:transform pattern:transform": "none|0",
    "feDisplacementMap:scale feConvolveMatrix:bias textPath:path filter:href": "0",
    "style:media": "all|screen|print",
    "text:direction": "ltr",
    "text:unicode-bidi": "(?!.*override).*",
    "text:text-orientation": "mixed",
    "text:text-decoration": "none.*|underline|overline|line-through",
    "text:baseline-shift": f"{_LENGTHS}|baseline",
    "text:font-variant text:font-variant-caps": "(?!.*caps).*",
    "text:font-feature-settings text:font-variant-numeric text:font-variant-position": "normal",
}
_VALUES = {name: f"(?s)inherit|{values}" for names, values in _ALIKE.items() for name in names.split()}
# Each family's name inside its file, and the names that a drawing program may give it. The first is the default.
_FAMILIES = {
    "BIZ UDPGothic": re.compile(r"biz ?udp(gothic|ゴシック)|sans(-serif)?$|$", re.IGNORECASE),
    "Klee One": re.compile(r"klee ?one", re.IGNORECASE),
    "Rounded Mplus 1c": re.compile(r"rounded ?mplus ?1c|m ?plus ?rounded ?1c", re.IGNORECASE),
    "Fira Sans": re.compile(r"fira ?sans($|-)", re.IGNORECASE),
}
_NEEDS_NO_GLYPH = re.compile(r"[\s\xad\u200b-\u200f\u202a-\u202e\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")


def refuse_unsupported(node: SvgNode, used: bool) -> None:
    if used and not _ELEMENTS.fullmatch(node.tag):
        raise node.fault(msg("this element is not supported"), _HINTS.get(node.tag, _REMOVE))
    for name, value in node.items():
        # CSS may turn or scale any element by name, while on some they are ordinary attributes.
        moves = name in ("rotate", "scale") and not node.tag.startswith(("text", "tspan", "fe"))
        dashed = name == "pathLength" and node.inherited("stroke-dasharray") not in _NO_EFFECT
        if value not in _NO_EFFECT and (_REFUSED.fullmatch(name) or moves or dashed):
            message = msg("{name}: {value} is not supported", name=name, value=value[:40])
            raise node.fault(message, _HINTS.get(name, _REMOVE))


def doubts(document: SvgDocument) -> list[Diagnostic]:
    """Warnings of what may print otherwise than a browser shows it, each at its first place."""
    found: dict[str, SvgNode] = {}
    for node in [*document.used, *(sheet for sheet in document.root.walk() if sheet.tag == "style")]:
        for doubt in _doubts(document, node):
            found.setdefault(doubt, node)
    messages = [
        node.about(msg("{what} may not print as a browser shows it", what=what)) for what, node in found.items()
    ]
    return [Diagnostic("svg-differs", message, _REMOVE, severity="warning") for message in messages[:_MOST_DOUBTS]]


def _doubts(document: SvgDocument, node: SvgNode) -> Iterator[str]:
    for name, value in node.items():
        alike = _VALUES.get(f"{node.tag}:{name}") or _VALUES.get(name)
        if not alike and f"text:{name}" in _VALUES and "".join(node.itertext()).strip():
            alike = _VALUES[f"text:{name}"]
        if (node.tag, name) == ("svg", "transform") and node.parent is not None:
            continue
        if name.startswith("webkit-") and name.removeprefix("webkit-") in node.attrib:
            continue
        if value and alike and not re.fullmatch(alike, value):
            yield f"'{name}: {value[:40]}'"
    if node.tag in ("feDiffuseLighting", "feSpecularLighting"):
        yield f"<{node.tag}>"
    if node.value("type") == "saturate" and not re.fullmatch(r"0?\.\d+|0|1(\.0*)?|", node.value("values")):
        yield msg("a saturation over 1")
    if _has_stray_markers(node):
        yield msg("a marker on a rectangle, a circle or an arc")
    for href in URL.findall(node.value("filter")):
        if any(map(_has_direction, document.ids[href.strip()].children)) and _is_turned(node):
            yield msg("a shadow or filter on a turned or mirrored shape")


def _has_stray_markers(node: SvgNode) -> bool:
    """resvg makes every shape a path, and cuts an arc into curves, and then puts markers at the joins."""
    places: tuple[str, ...] = ()
    if node.tag in ("rect", "circle", "ellipse"):
        places = ("marker-start", "marker-mid", "marker-end")
    elif "a" in node.value("d").lower():
        places = ("marker-mid",)
    return any(node.inherited(name) not in _NO_EFFECT for name in places)


def _has_direction(effect: SvgNode) -> bool:
    """resvg applies a filter to the shape as it lies, so that such a step does not turn with it."""
    shifts = [effect.value(name, "2" if effect.tag == "feDropShadow" else "0") for name in ("dx", "dy")]
    uneven = len(set(effect.value("stdDeviation").replace(",", " ").split())) > 1
    ends_in_flood = effect.tag == "feFlood" and effect.parent is not None and effect is effect.parent[-1]
    return uneven or ends_in_flood or any(shift.strip("0.") for shift in shifts)


def _is_turned(node: SvgNode | None) -> bool:
    matrix = IDENTITY
    while node is not None:
        with suppress(ValueError):
            matrix = matrix.then(transform(node.value("transform")))
        node = node.parent
    return min(matrix.a, matrix.d) < 0 or max(abs(matrix.b), abs(matrix.c)) > 0.1 * matrix.zoom


def font_files() -> list[str]:
    return sorted(str(assets.font_file(path.name)) for path in assets.FONTS.glob("*.ttf"))


def bundled_family(node: SvgNode) -> str:
    return next(filter(None, map(_bundled, _asked(node))), next(iter(_FAMILIES)))


def check_lettering(document: SvgDocument) -> list[Diagnostic]:
    """Warnings of the typefaces that the text asks for and does not get. A character that no font has is a fault."""
    replaced = []
    for node in document.used:
        text = _NEEDS_NO_GLYPH.sub("", "".join([node.text or "", *(child.tail or "" for child in node)]))
        if node.tag not in ("text", "tspan", "textPath", "a") or not text:
            continue
        characters = dict.fromkeys(unicodedata.normalize("NFC", text))
        if missing := [char for char in characters if ord(char) not in _bundled_characters()]:
            listed = ", ".join(f"'{char}' (U+{ord(char):04X})" for char in missing[:8])
            message = msg("no bundled font has {characters}", characters=listed)
            raise Fault("missing-glyph", message, msg("convert the picture's text to outlines"))
        first = _asked(node)[0]
        if node.inherited("font-style").startswith(("italic", "oblique")) and _bundled(first) != "Fira Sans":
            replaced.append(f"{first} italic".strip())
        elif not any(map(_bundled, _asked(node))):
            replaced.append(first)
    hint = msg("convert the picture's text to outlines to keep its look")
    messages = [msg("a bundled font stands in for '{font}'", font=font[:60]) for font in dict.fromkeys(replaced)]
    return [Diagnostic("substitute", message, hint, severity="warning") for message in messages]


@cache
def _bundled_characters() -> frozenset[int]:
    import uharfbuzz

    faces = (uharfbuzz.Face(uharfbuzz.Blob.from_file_path(file)) for file in font_files())
    return frozenset(code for face in faces for code in face.unicodes)


def _asked(node: SvgNode) -> list[str]:
    return [name.strip("\"' ") for name in node.inherited("font-family").split(",")]


def _bundled(name: str) -> str | None:
    return next((family for family, names in _FAMILIES.items() if names.match(name)), None)
