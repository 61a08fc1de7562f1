"""Artwork from an SVG file."""

import math
from collections.abc import Callable

from cardgen.model.frame import Colour, Frame
from cardgen.model.units import Size
from cardgen.picture.artwork import Artwork
from cardgen.picture.bitmap import printed_side, stepped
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

    def __init__(self, frame: Frame, warnings: tuple[Diagnostic, ...]) -> None:
        self._frame, self.warnings = frame, warnings
        self._frames: dict[tuple[float | None, Colour | None], Frame] = {}

    @property
    def aspect(self) -> float:
        return self._frame.size.width / self._frame.size.height

    def dpi(self, width: float) -> float:
        return math.inf

    def frame(self, size: Size, mono: bool, tint: Colour | None = None) -> Frame:
        printed = stepped(printed_side(size, self.aspect)) if mono else None
        if (printed, tint) not in self._frames:
            frame = tinted_frame(self._frame, tint) if tint else self._frame
            self._frames[printed, tint] = line_art(frame, printed) if mono else frame
        return self._frames[printed, tint]
