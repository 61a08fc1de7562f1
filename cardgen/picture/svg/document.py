"""A parsed SVG whose references are known to be sound, and to expand within the limits."""

import re

from cardgen.model.diagnostics import Fault
from cardgen.model.limits import NESTING, SVG_ELEMENTS
from cardgen.model.units import Size
from cardgen.picture.svg.styles import fold_styles
from cardgen.picture.svg.tree import Node, parse_svg
from cardgen.picture.svg.values import fitted, length, view_box

_GRADIENTS = {"linearGradient", "radialGradient"}
# The kinds of element that each property may refer to.
_TARGETS = {
    **dict.fromkeys(("fill", "stroke"), frozenset({*_GRADIENTS, "pattern"})),
    **dict.fromkeys(("marker-start", "marker-mid", "marker-end"), frozenset({"marker"})),
    "clip-path": frozenset({"clipPath"}),
    "mask": frozenset({"mask"}),
    "filter": frozenset({"filter"}),
}
_INHERITED = ("fill", "stroke", "marker-start", "marker-mid", "marker-end")
_CONTAINERS = {"svg", "g", "a", "use", "symbol"}
# These draw nothing where they stand.
DEFINITIONS = {"defs", "symbol", "style", "view", "font", "color-profile", "cursor"}.union(*_TARGETS.values())
URL = re.compile(r"""url\(\s*+["']?([^"')]*+)["']?\s*+\)""", re.IGNORECASE)


class Document:
    """`used` is every element that has a part in the picture. Editors leave much else behind, often broken."""

    def __init__(self, data: bytes, name: str) -> None:
        self.root = root = parse_svg(data, name)
        fold_styles(root)
        self.ids: dict[str, Node] = {}
        for node in root.walk():
            self.ids.setdefault("#" + node.get("id"), node)
            if node.tag == "switch":
                _choose(node)
        self.ids.pop("#", None)
        try:
            box = view_box(root.get("viewBox")) if root.get("viewBox") else None
            self.size = _size(root, box)
            self.view = Size(*box[2:]) if box else self.size
            self.matrix = fitted(box or [0, 0, *self.size], self.size, root.get("preserveAspectRatio"))
        except ValueError:
            raise root.fault(
                "its size is missing or cannot be read", 'give it one, as in viewBox="0 0 100 100"'
            ) from None
        self.used: dict[Node, None] = {}
        self._work = 0.0
        self._styles: dict[Node, int] = {}
        self._visit(root, {}, (), 1)

    def linked(self, node: Node, href: str) -> Node:
        if not href.startswith("#"):
            raise node.fault(f"'{href[:60]}' is outside this file", "copy what it refers to into the picture")
        if href not in self.ids:
            raise node.fault(f"nothing has the id '{href[1:60]}'", "restore that element, or remove the reference")
        return self.ids[href]

    def _visit(self, node: Node, paints: dict[str, str], trail: tuple[Node, ...], copies: float) -> None:
        if node.get("display") == "none" and node.tag not in DEFINITIONS:
            return
        if node in trail:
            raise node.fault("it refers to itself", "remove the reference")
        trail = (*trail, node)
        NESTING.check(len(trail))
        geometry = len(node.get("d")) + len(node.get("points"))
        if node.tag in _GRADIENTS and node in self.used:
            return
        # A long element counts as several, and as more each time that it is repeated. So does a long inherited style.
        self._styles[node] = style = sum(
            len(name) + len(value) for name, value in node.attributes.items() if name not in ("d", "points", "href")
        )
        size = style + geometry + sum(len(part) if isinstance(part, str) else 4 for part in node.content)
        inherited = sum(self._styles[above] for above in trail[:-1])
        self._work += copies * (1 + size / (40 if node in self.used else 400) + inherited / 4000)
        SVG_ELEMENTS.check(self._work)
        self.used[node] = None
        own = {name: value for name, value in node.attributes.items() if name in _TARGETS and value != "inherit"}
        paints = paints | own
        container = node.tag in _CONTAINERS
        for name, value in paints.items():
            for href in () if "(" not in value or (container and name in _INHERITED) else URL.findall(value):
                if (target := self.linked(node, href.strip())).tag not in _TARGETS[name]:
                    raise node.fault(f"{name} cannot refer to a <{target.tag}>", "correct the reference")
                self._visit(target, {}, trail, copies * (1 + geometry / 8 if name == "marker-mid" else 1))
        paints = {name: paints[name] for name in _INHERITED if name in paints}
        href = node.get("href").strip()
        if href and node.tag not in ("a", "image") and (node.tag != "feImage" or href.startswith("#")):
            self._visit(self.linked(node, href), paints, trail, copies)
        for child in node.children:
            if child.tag not in DEFINITIONS:
                self._visit(child, paints, trail, copies)


def _choose(switch: Node) -> None:
    """Leave a group of the one child that is drawn. Illustrator and draw.io put plain SVG after a foreignObject."""
    drawn = [child for child in switch.children if child.tag not in DEFINITIONS]
    able = [
        child
        for child in drawn
        if child.tag not in ("foreignObject", "flowRoot")
        and not child.attributes.keys() & {"requiredExtensions", "systemLanguage"}
    ]
    chosen = (able or drawn)[:1]
    switch.tag = "g"
    switch.content = [child for child in switch.children if child.tag in DEFINITIONS or child in chosen]


def _size(root: Node, box: list[float] | None) -> Size:
    width, height = (
        None if (text := root.get(name, "auto")) == "auto" or text.endswith("%") else length(text)
        for name in ("width", "height")
    )
    if box and (width is None or height is None):
        width, height = box[2:]
    if width is None or height is None or min(width, height) < 1e-6:
        raise ValueError
    if max(width, height) > 10_000 * min(width, height):
        raise Fault("svg", "one side is over 10,000 times the other", "correct its width, height or viewBox")
    return Size(width, height)
