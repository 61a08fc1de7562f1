"""Artwork from an SVG file."""

import math
from collections.abc import Callable

from cardgen.model.frame import Colour, Frame
from cardgen.model.units import Size
from cardgen.picture.artwork import Artwork
from cardgen.picture.bitmap import printed_side, stepped
from cardgen.picture.mono import line_art
from cardgen.picture.svg.document import Document
from cardgen.picture.svg.flat import flat_frame


def read_svg(data: bytes, name: str, read_linked: Callable[[str], bytes]) -> Artwork:
    document = Document(data, name)
    if frame := flat_frame(document):
        return Drawing(frame)
    from cardgen.picture.svg.painting import Painting

    return Painting(document, name, read_linked)


class Drawing:
    """Pure vectors."""

    warnings = ()

    def __init__(self, frame: Frame) -> None:
        self._frame = frame
        self._line_art: dict[float, Frame] = {}

    @property
    def aspect(self) -> float:
        return self._frame.size.width / self._frame.size.height

    def dpi(self, width: float) -> float:
        return math.inf

    def frame(self, size: Size, mono: bool, tint: Colour | None = None) -> Frame:
        if not mono:
            return self._frame
        printed = stepped(printed_side(size, self.aspect))
        if printed not in self._line_art:
            self._line_art[printed] = line_art(self._frame, printed)
        return self._line_art[printed]
