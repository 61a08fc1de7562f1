"""A parsed SVG whose references are known to be sound, and to expand within the limits."""

import re

from cardgen.model.geometry import move
from cardgen.model.units import Box, Size
from cardgen.picture.svg.tree import SvgNode, parse_svg
from cardgen.picture.svg.values import fitted, length, view_box
from cardgen.runtime.diagnostics import Fault, did_you_mean
from cardgen.runtime.limits import NESTING, SVG_ELEMENTS
from cardgen.runtime.messages import msg

_GRADIENTS = {"linearGradient", "radialGradient"}
_MARKERS = ("marker-start", "marker-mid", "marker-end")
# The kinds of element that each property may refer to.
_TARGETS = {
    **{name: {*_GRADIENTS, "pattern"} for name in ("fill", "stroke")},
    **{name: {"marker"} for name in _MARKERS},
    "clip-path": {"clipPath"},
    "mask": {"mask"},
    "filter": {"filter"},
}
_INHERITED = ("fill", "stroke", *_MARKERS)
_CONTAINERS = {"svg", "g", "a", "use", "symbol"}
# These draw nothing where they stand.
DEFINITIONS = {"defs", "symbol", "style", "view", "font", "color-profile", "cursor"}.union(*_TARGETS.values())
URL = re.compile(r"""url\(\s*+["']?([^"')]*+)["']?\s*+\)""", re.IGNORECASE)


class SvgDocument:
    """`used` is every element that has a part in the picture. Editors leave much else behind, often broken.

    `view` is the page in user units, and `matrix` maps those into a picture of `size`. With a `part`, only the
    element of that id is drawn, and `window` is what is seen of the page.
    """

    def __init__(self, data: bytes, name: str, part: str = "") -> None:
        self.root = root = parse_svg(data, name)
        nodes = root.walk()
        if any(node.tag == "style" or "style" in node.attrib for node in nodes):
            from cardgen.picture.svg.styles import fold_styles

            try:
                fold_styles(root)
            except RecursionError:
                raise NESTING.fault() from None
        self.ids = {"#" + node.value("id"): node for node in reversed(nodes) if node.get("id")}
        for node in nodes:
            if node.tag == "switch":
                _choose(node)
            self._forget_missing(node)
        self.window: Box | None = None
        try:
            if part:
                self._isolate(part)
            else:
                self.size, self.view = _page(root)
                self.matrix = fitted(self.view, self.size, root.value("preserveAspectRatio"))
        except ValueError:
            hint = msg('give it one, as in viewBox="0 0 100 100"')
            raise root.fault(msg("its size is missing or cannot be read"), hint) from None
        self.used: dict[SvgNode, None] = {}
        self._work = 0.0
        self._visit(root, {}, (), 1, 0)

    def show(self, window: Box) -> None:
        self.window, self.size, self.matrix = window, window.size, move(-window.x, -window.y)

    def linked(self, node: SvgNode, href: str) -> SvgNode:
        if not href.startswith("#"):
            message = msg("'{href}' is outside this file", href=href[:60])
            raise node.fault(message, msg("copy what it refers to into the picture"))
        if href not in self.ids:
            message = msg("nothing has the id '{id}'", id=href[1:60])
            raise node.fault(message, msg("restore that element, or remove the reference"))
        return self.ids[href]

    def _forget_missing(self, node: SvgNode) -> None:
        """A browser passes over a reference that is none, or is to an id that is not there. Editors leave many."""
        for name, value in node.items():
            if name not in _TARGETS:
                continue
            found = URL.match(value)
            if found and found[1].strip().startswith("#") and found[1].strip() not in self.ids:
                node.set(name, value[found.end() :].strip() or "none")
            elif name not in ("fill", "stroke") and not re.search(r"\(|^(none|inherit)$|-box", value):
                del node.attrib[name]
        href = node.get("href", "")
        if href.startswith("#") and href not in self.ids and node.tag in ("use", "pattern", "filter", *_GRADIENTS):
            del node.attrib["href"]
            if node.tag == "use":
                node.tag = "defs"

    def _isolate(self, part: str) -> None:
        """The element keeps the transforms and styles of the groups around it, even if the sheet hides them."""
        if "#" + part not in self.ids:
            hint = did_you_mean(part, [name[1:] for name in reversed(self.ids)])
            raise Fault("svg", msg("nothing has the id '{id}'", id=part[:60]), hint)
        chain = [self.ids["#" + part]]
        while chain[-1].parent is not None and not chain[-1].value("viewBox"):
            chain.append(chain[-1].parent)
        self.view = view_box(chain[-1].value("viewBox")) if chain[-1].value("viewBox") else _page(self.root)[1]
        # A symbol's view box cuts it, but a shape may lie off the page of its sheet.
        self.show(self.view.grown(max(self.view.size)) if chain[-1] is self.root else self.view)
        while chain[-1].parent is not None:
            chain.append(chain[-1].parent)
            chain[-1].attrib.pop("transform", None)
        for node in chain:
            for name in ("display", "visibility", "background-color"):
                node.attrib.pop(name, None)
            if node.tag in ("defs", "symbol", "svg") and node.parent is not None:
                node.tag = "g"
            if node.parent is not None:
                others = SvgNode("defs")
                others.extend(other for other in node.parent if other is not node)
                others.parent = node.parent
                for other in others.children:
                    other.parent = others
                node.parent[:] = [others, node]

    def _visit(
        self, node: SvgNode, paints: dict[str, str], trail: tuple[SvgNode, ...], copies: float, above: int
    ) -> None:
        """`paints` are the references that it inherits, and `above` is the length of all that it inherits."""
        if node.get("display") == "none" and node.tag not in DEFINITIONS:
            return
        if node in trail:
            raise node.fault(msg("it refers to itself"), msg("remove the reference"))
        if node.tag in _GRADIENTS and node in self.used:
            return
        trail = (*trail, node)
        NESTING.check(len(trail))
        # A long element counts as several, and as more each time that it is repeated. So does a long inherited style.
        attributes, href = node.attrib, node.get("href", "")
        geometry = len(node.get("d", "")) + len(node.get("points", ""))
        style = sum(map(len, attributes)) + sum(map(len, attributes.values())) - geometry - len(href)
        size = style + geometry + len(node.text or "")
        for child in node:
            size += 4 + len(child.tail or "")
        self._work += copies * (1 + size / (40 if node in self.used else 400) + above / 4000)
        SVG_ELEMENTS.check(self._work)
        self.used[node] = None
        if paints or "url(" in "".join(attributes.values()).lower():
            paints = self._visit_paints(node, paints, trail, copies, above + style)
        inside = [child for child in node.children if child.tag not in DEFINITIONS]
        if href and node.tag != "a" and not holds_picture(node):
            inside.append(self.linked(node, href))
        for child in inside:
            self._visit(child, paints, trail, copies, above + style)

    def _visit_paints(
        self, node: SvgNode, paints: dict[str, str], trail: tuple[SvgNode, ...], copies: float, above: int
    ) -> dict[str, str]:
        """Visits what the node's properties refer to, and gives the references that its children inherit."""
        own = {name: value for name, value in node.items() if name in _TARGETS and value != "inherit"}
        for name in ("fill", "stroke"):
            own[name] = paints.get(own.get(name, "")) or own.get(name) or paints.get(name, "")
        paints = paints | own
        if node.tag == "use":
            paints |= {"context-fill": paints["fill"], "context-stroke": paints["stroke"]}
        for name, value in paints.items():
            if "(" not in value or name not in _TARGETS or (node.tag in _CONTAINERS and name in _INHERITED):
                continue
            for href in URL.findall(value):
                target = self.linked(node, href.strip())
                if target.tag not in _TARGETS[name]:
                    message = msg("{name} cannot refer to a <{tag}>", name=name, tag=target.tag)
                    raise node.fault(message, msg("correct the reference"))
                repeats = 1 + len(node.value("d") + node.value("points")) / 8 if name == "marker-mid" else 1
                self._visit(target, {}, trail, copies * repeats, above)
        return {name: value for name, value in paints.items() if name in _INHERITED or name not in _TARGETS}


def holds_picture(node: SvgNode) -> bool:
    return node.tag == "image" or (node.tag == "feImage" and not node.value("href").startswith("#"))


def _choose(switch: SvgNode) -> None:
    """Leave a group of the one child that is drawn. Illustrator and draw.io put plain SVG after a foreignObject."""
    drawn = [child for child in switch.children if child.tag not in DEFINITIONS]
    able = [child for child in drawn if child.tag not in ("foreignObject", "flowRoot")]
    able = [child for child in able if not child.attrib.keys() & {"requiredExtensions", "systemLanguage"}]
    switch.tag = "g"
    switch[:] = [child for child in switch if child.tag in DEFINITIONS] + (able or drawn)[:1]


def _page(root: SvgNode) -> tuple[Size, Box]:
    """The size, and the view box."""
    box = view_box(root.value("viewBox")) if root.value("viewBox") else None
    sides = [root.value(name, "auto") for name in ("width", "height")]
    if box and any(side == "auto" or side.endswith("%") for side in sides):
        size = box.size
    else:
        size = Size(*map(length, sides))
    if min(size) < 1e-6:
        raise ValueError(size)
    if max(size) > 10_000 * min(size):
        raise Fault("svg", msg("one side is over 10,000 times the other"), msg("correct its width, height or viewBox"))
    return size, box or Box(0, 0, *size)
