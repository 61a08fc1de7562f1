"""The path of each basic shape."""

from cardgen.model.geometry import KAPPA, Path, polyline
from cardgen.model.units import Size
from cardgen.picture.path import parse_path
from cardgen.picture.svg.tree import Node
from cardgen.picture.svg.values import length, numbers

SHAPES = {"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"}


def outline(node: Node, view: Size) -> Path:
    """Each starts and turns as SVG lays down, so that dashes fall in the right places."""

    def pair(across: str, down: str) -> tuple[float, float]:
        return length(node.get(across, "0"), view.width), length(node.get(down, "0"), view.height)

    if node.tag == "path":
        return parse_path(node.get("d"))
    if node.tag == "line":
        return polyline(pair("x1", "y1"), pair("x2", "y2"))
    if node.tag in ("polyline", "polygon"):
        values = numbers(node.get("points"))
        points = list(zip(values[::2], values[1::2], strict=True))
        return polyline(*points, closed=node.tag == "polygon") if len(points) > 1 else ()
    rx, ry = (length(node.get("r", "0")),) * 2 if node.tag == "circle" else pair("rx", "ry")
    if node.tag != "circle":
        rx, ry = rx if node.get("rx") else ry, ry if node.get("ry") else rx
    if node.tag != "rect":
        x, y = pair("cx", "cy")
        return _rounded(x - rx, y - ry, x + rx, y + ry, rx, ry, True) if min(rx, ry) > 0 else ()
    (x, y), (width, height) = pair("x", "y"), pair("width", "height")
    if min(width, height) <= 0:
        return ()
    if min(rx, ry) <= 0:
        return polyline((x, y), (x + width, y), (x + width, y + height), (x, y + height), closed=True)
    return _rounded(x, y, x + width, y + height, min(rx, width / 2), min(ry, height / 2), False)


def _rounded(left: float, top: float, right: float, bottom: float, rx: float, ry: float, oval: bool) -> Path:
    kx, ky = rx * (1 - KAPPA), ry * (1 - KAPPA)
    north_east = (right - kx, top, right, top + ky, right, top + ry)
    south_east = (right, bottom - ky, right - kx, bottom, right - rx, bottom)
    south_west = (left + kx, bottom, left, bottom - ky, left, bottom - ry)
    north_west = (left, top + ky, left + kx, top, left + rx, top)
    if oval:
        return (((right, top + ry), south_east, south_west, north_west, north_east, ()),)
    east = ((left + rx, top), (right - rx, top), north_east, (right, bottom - ry), south_east)
    return ((*east, (left + rx, bottom), south_west, (left, top + ry), north_west, ()),)
