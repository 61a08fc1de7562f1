"""The SVG that resvg is given: written afresh, of known elements only, with no link to any file."""

import re
from collections.abc import Iterator, Mapping
from html import escape

from cardgen.model.diagnostics import Fault
from cardgen.picture.faults import FLATTEN
from cardgen.picture.path import parse_path
from cardgen.picture.svg.document import Document
from cardgen.picture.svg.lettering import bundled_family
from cardgen.picture.svg.outlines import SHAPES
from cardgen.picture.svg.tree import SVG, Node
from cardgen.picture.svg.values import colour, numbers, transform

_ELEMENTS = re.compile(
    rf"{'|'.join(sorted(SHAPES))}|svg|g|a|use|defs|symbol|image|text|tspan|textPath|clipPath|mask|marker|pattern|stop"
    r"|(linear|radial)Gradient|filter|fe(Blend|ColorMatrix|ComponentTransfer|Composite|ConvolveMatrix|DisplacementMap"
    r"|(Diffuse|Specular)Lighting|(Distant|Point|Spot)Light|DropShadow|Flood|Func[RGBA]|GaussianBlur|Image|Merge(Node)?"
    r"|Morphology|Offset|Tile|Turbulence)"
)
# Browsers obey these, and resvg passes over them without a word.
_UNSUPPORTED = re.compile(
    r"vector-effect|transform-box|text-(shadow|transform)|backdrop-filter|mask-image|translate|offset-path"
    r"|background-image|systemLanguage|requiredExtensions"
)
_NO_EFFECT = ("none", "view-box", "")
_COLOURS = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"}
# resvg reads these only as CSS.
_CSS_ONLY = ("mix-blend-mode", "isolation", "font-kerning", "image-rendering")
_HINTS = {
    "flowRoot": "in Inkscape, choose Text > Convert to Text",
    "vector-effect": "give the line an ordinary width, or convert the stroke to a path",
}


def markup(document: Document, overrides: Mapping[Node, Mapping[str, str]]) -> str:
    """`overrides` replaces attributes, and alone can give an element an `href` that is not within the file."""
    kept = set(document.used)
    for node in document.used:
        while node.parent and node.parent not in kept:
            kept.add(node := node.parent)

    def written(node: Node) -> Iterator[str]:
        if node in document.used and not _ELEMENTS.fullmatch(node.tag):
            raise _unsupported(node, node.tag, "this element")
        attributes = _attributes(node)
        if document.ids.get("#" + node.get("id")) is not node:
            attributes.pop("id", None)
        if node.tag != "image" and document.ids.get(href := node.get("href").strip()) in document.used:
            if node.tag == "feImage" and not re.fullmatch(r"#[\w-]+", href):
                # resvg takes what it cannot read as an id for the name of a file.
                raise node.fault(f"the id '{href[1:60]}' is not plain", "use only letters, digits and hyphens")
            attributes["href"] = href
        elif node.tag == "use":
            return
        attributes |= overrides.get(node, {})
        yield f"<{node.tag}"
        yield from (f' {name}="{escape(value)}"' for name, value in attributes.items())
        yield ">" if node.parent else f' xmlns="{SVG}">'
        for part in node.content:
            if isinstance(part, str):
                yield escape(part)
            elif part in kept:
                yield from written(part)
        yield f"</{node.tag}>"

    return "".join(written(document.root))


def _attributes(node: Node) -> dict[str, str]:
    found = {}
    for name, value in node.attributes.items():
        # CSS may turn or scale any element by name, while on some they are ordinary attributes.
        moves = name in ("rotate", "scale") and not node.tag.startswith(("text", "tspan", "fe"))
        dashed = name == "pathLength" and node.inherited("stroke-dasharray") not in _NO_EFFECT
        if value not in _NO_EFFECT and (_UNSUPPORTED.fullmatch(name) or moves or dashed):
            raise _unsupported(node, name, f"{name}: {value[:40]}")
        if value and name not in ("href", "xmlns"):
            try:
                found[name] = _value(name, value)
            except ValueError:
                raise node.fault(f"{name} '{value[:40]}' cannot be read", FLATTEN) from None
            except Fault as fault:
                raise node.fault(fault.diagnostics[0].message, fault.diagnostics[0].hint) from None
    if style := [f"{name}:{found.pop(name)}" for name in _CSS_ONLY if name in found]:
        found["style"] = ";".join(style)
    if node.get("white-space").startswith("pre"):
        found["xml:space"] = "preserve"
    if node.tag == "text" or "font-family" in found:
        found["font-family"] = f"'{bundled_family(node)}'"
    if node.tag in ("svg", "text") and "font-size" not in found and not node.inherited("font-size"):
        found["font-size"] = "16"
    return found


def _value(name: str, value: str) -> str:
    """Checks what resvg would cut short in silence, and respells what it would not understand."""
    if name == "d":
        parse_path(value)
    elif (name == "points" and len(numbers(value)) % 2) or (name in _CSS_ONLY and not re.fullmatch(r"[\w-]+", value)):
        raise ValueError(value)
    elif name in ("transform", "gradientTransform", "patternTransform"):
        return f"matrix({' '.join(map(repr, transform(value)))})"
    elif name in _COLOURS and not re.match(r"none|inherit|currentcolor|context-|url\(", value, re.IGNORECASE):
        (red, green, blue), opacity = colour(value)
        return f"rgba({red},{green},{blue},{opacity:f})"
    elif name in ("letter-spacing", "word-spacing") and value == "normal":
        return "0"
    elif name == "numOctaves":
        # Later octaves are too faint to change a pixel.
        return str(min(int(value), 10))
    return "currentColor" if value.lower() == "currentcolor" else value


def _unsupported(node: Node, name: str, what: str) -> Fault:
    return node.fault(f"{what} is not supported", _HINTS.get(name, "remove it, or export the picture as PNG"))
