"""Artwork from an SVG file."""

import math
from collections.abc import Callable

from cardgen.model.art import WHOLE, seen_from, within
from cardgen.model.frame import Colour, Frame, Group, Shape, leaves
from cardgen.model.geometry import around, extent, flattened, move, rectangle
from cardgen.model.units import Box, Size
from cardgen.picture.artwork import Artwork, View, printed_side, stepped
from cardgen.picture.faults import named
from cardgen.picture.mono import line_art
from cardgen.picture.svg.document import SvgDocument
from cardgen.picture.svg.flat import flat_frame
from cardgen.picture.tint import tinted_frame
from cardgen.runtime.diagnostics import Diagnostic


def read_svg(data: bytes, name: str, read_linked: Callable[[str], bytes], part: str, apart: bool) -> Artwork:
    document = SvgDocument(data, name, part)
    frame = flat_frame(document)
    if document.window:
        from cardgen.picture.svg.painting import crop

        # Flat shapes are quick to draw, whatever they are.
        crop(document, document.window, read_linked, apart and not frame)
        frame = flat_frame(document)
    if frame:
        return VectorDrawing(frame, named(name, _doubts(document)))
    from cardgen.picture.svg.painting import Painting

    return Painting(document, name, read_linked, apart)


def _doubts(document: SvgDocument) -> list[Diagnostic]:
    """Flat shapes leave room for few, so most files need not load the list."""
    names = {name for node in document.used for name in node.attrib}
    if document.root.find(".//style") is None and not any(name.startswith(("animation", "webkit-")) for name in names):
        return []
    from cardgen.picture.svg.support import doubts

    return doubts(document)


class VectorDrawing:
    """Pure vectors."""

    resolution = None

    def __init__(self, frame: Frame, warnings: tuple[Diagnostic, ...]) -> None:
        self._frame, self.warnings = frame, warnings
        self._frames: dict[tuple[float | None, Colour | None], Frame] = {}

    @property
    def aspect(self) -> float:
        return self._frame.size.width / self._frame.size.height

    def dpi(self, width: float) -> float:
        return math.inf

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
        size, window = view.size, view.window
        whole = Size(size.width / window.width, size.height / window.height)
        printed = stepped(printed_side(whole, self.aspect)) if view.mono else None
        key = printed, view.tint
        if key not in self._frames:
            frame = tinted_frame(self._frame, view.tint) if view.tint else self._frame
            self._frames[key] = line_art(frame, printed) if view.mono else frame
        frame = self._frames[key]
        if window == WHOLE or not frame.items:
            return frame
        seen = within(frame.box, window)
        return Frame(seen.size, [Group((frame,), move(-seen.x, -seen.y), rectangle(seen))])
