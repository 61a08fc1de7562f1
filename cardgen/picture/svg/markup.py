"""The SVG that resvg is given: written afresh, of known elements only, with no link to any file."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element, tostring

from cardgen.picture.faults import FLATTEN
from cardgen.picture.path import parse_path
from cardgen.picture.svg.document import SvgDocument
from cardgen.picture.svg.lettering import bundled_family
from cardgen.picture.svg.support import refuse_unsupported
from cardgen.picture.svg.tree import SVG, SvgNode
from cardgen.picture.svg.values import colour, numbers, transform
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

_COLOURS = {"fill", "stroke", "color", "stop-color", "flood-color", "lighting-color", "background-color"}
# resvg reads these only as CSS.
_CSS_ONLY = ("mix-blend-mode", "isolation", "font-kerning", "image-rendering")


def markup(document: SvgDocument, width: float, height: float, pictures: Mapping[SvgNode, str]) -> str:
    """For drawing so many pixels. Only `pictures` can give an element an `href` that is not within the file."""
    kept = set(document.used)
    for node in document.used:
        while node.parent is not None and node.parent not in kept:
            node = node.parent
            kept.add(node)

    def copied(node: SvgNode) -> Element:
        """What is left out becomes an empty <desc>, so that the text after it keeps its place."""
        refuse_unsupported(node, node in document.used)
        copy = Element(node.tag, _attributes(node))
        if document.ids.get("#" + node.value("id")) is not node:
            copy.attrib.pop("id", None)
        href = node.value("href")
        if node in pictures:
            copy.set("href", pictures[node])
        elif node.tag != "image" and document.ids.get(href) in document.used:
            if node.tag == "feImage" and not re.fullmatch(r"#[\w-]+", href):
                # resvg takes what it cannot read as an id for the name of a file.
                message = msg("the id '{id}' is not plain", id=href[1:60])
                raise node.fault(message, msg("use only letters, digits and hyphens"))
            copy.set("href", href)
            if document.ids[href].tag == "symbol":
                # resvg looks for a symbol's size only where it is used.
                sizes = {name: value for name, value in document.ids[href].items() if name in ("width", "height")}
                copy.attrib = sizes | copy.attrib
        elif node.tag == "use":
            return Element("desc")
        copy.text = node.text
        for child in node.children:
            copy.append(copied(child) if child in kept else Element("desc"))
            copy[-1].tail = child.tail
        return copy

    root, view = copied(document.root), document.view
    stretch = abs(view.width * document.size.height / view.height / document.size.width - 1)
    if document.window:
        # The page stays inside as it is, since percentages are of its size.
        root.attrib.pop("viewBox", None)
        root.attrib |= {
            "x": "0",
            "y": "0",
            "width": repr(view.width),
            "height": repr(view.height),
            "overflow": "visible",
        }
        page, root, view, stretch = root, Element("svg"), document.window, 0
        root.append(page)
    root.attrib |= {"xmlns": SVG, "width": f"{width:f}", "height": f"{height:f}", "viewBox": " ".join(map(repr, view))}
    if stretch < 1e-3:
        # Or rounding to whole pixels would leave a pale line along two edges.
        root.set("preserveAspectRatio", "none")
    return tostring(root, "unicode")


def _attributes(node: SvgNode) -> dict[str, str]:
    found = {}
    for name, value in node.items():
        if not value or name in ("href", "xmlns"):
            continue
        try:
            found[name] = _value(name, value)
        except ValueError:
            raise node.fault(msg("{name} '{value}' cannot be read", name=name, value=value[:40]), FLATTEN) from None
        except Fault as fault:
            raise node.fault(fault.diagnostics[0].message, fault.diagnostics[0].hint) from None
    if style := [f"{name}:{found.pop(name)}" for name in _CSS_ONLY if name in found]:
        found["style"] = ";".join(style)
    if node.value("white-space").startswith("pre"):
        found["xml:space"] = "preserve"
    if node.tag == "text" or "font-family" in found:
        found["font-family"] = f"'{bundled_family(node)}'"
    if node.tag in ("svg", "text") and not node.inherited("font-size"):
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
