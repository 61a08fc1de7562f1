"""How large an SVG draws each picture inside it, which decides that picture's resolution."""

import math
from collections.abc import Iterator
from contextlib import suppress

from cardgen.model.geometry import Matrix, bounds, move
from cardgen.model.units import Box, Size
from cardgen.picture.svg.document import DEFINITIONS, URL, SvgDocument
from cardgen.picture.svg.flat import SHAPES, outline
from cardgen.picture.svg.tree import SvgNode
from cardgen.picture.svg.values import fitted, length, transform, view_box


def pixel_widths(document: SvgDocument, sizes: dict[SvgNode, Size]) -> dict[SvgNode, float]:
    """The largest that one pixel of each image is drawn, as a share of the SVG's width.

    An image is left out if that cannot be told, as within a marker or a filter.
    """
    widths: dict[SvgNode, float] = {}

    def visit(node: SvgNode, matrix: Matrix, user: SvgNode | None = None) -> None:
        if node not in document.used:
            return
        with suppress(ValueError):
            matrix = transform(node.value("patternTransform") or node.value("transform")).then(matrix)
            if node in sizes:
                a, b, c, d, _, _ = _fit(document, node, Box(0, 0, *sizes[node]), user).then(matrix)
                widths[node] = max(widths.get(node, 0), math.hypot(a, b), math.hypot(c, d))
            for target, inner in _referred(document, node):
                visit(target, inner.then(matrix), node if node.tag == "use" else None)
            if node.parent is not None and node.tag != "g" and node.value("viewBox"):
                matrix = _fit(document, node, view_box(node.value("viewBox")), user).then(matrix)
            for child in node.children:
                if child.tag not in DEFINITIONS:
                    visit(child, matrix)

    visit(document.root, document.matrix.then(move(0, 0, 1 / document.size.width)))
    return {node: width for node, width in widths.items() if 0 < width < math.inf}


def _fit(document: SvgDocument, node: SvgNode, box: Box, user: SvgNode | None) -> Matrix:
    given = dict(node.attrib)
    if user is not None and node.tag != "image":
        given |= user.attrib
    width = length(given.get("width", "100%"), document.view.width)
    height = length(given.get("height", "100%"), document.view.height)
    return fitted(box, Size(width, height), node.value("preserveAspectRatio"))


def _referred(document: SvgDocument, node: SvgNode) -> Iterator[tuple[SvgNode, Matrix]]:
    if node.tag in ("use", "pattern") and node.value("href"):
        yield document.ids[node.value("href")], Matrix()
    # Figma shows every photograph as a shape filled with a pattern.
    for href in URL.findall(node.value("fill")) if node.tag in SHAPES else ():
        pattern = document.linked(node, href.strip())
        if pattern.tag == "pattern" and not pattern.value("viewBox"):
            box = bounds(outline(node, document.view))
            relative = pattern.value("patternContentUnits") == "objectBoundingBox"
            yield pattern, Matrix(a=box.width, d=box.height) if relative else Matrix()
