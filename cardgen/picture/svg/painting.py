"""An SVG that flat vectors cannot show exactly, drawn as pixels at print resolution."""

import math
from collections.abc import Callable

from cardgen.model.frame import Colour, Frame
from cardgen.model.units import INCH, Box, Size
from cardgen.picture.bitmap import PRINT_DPI, finished, framed, printed_side, stepped
from cardgen.picture.faults import named, naming
from cardgen.picture.svg.document import SvgDocument
from cardgen.picture.svg.scene import Scene
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

_PROOF_SIDE = 32
_SEARCH_SIDE = 600
_SEARCHES = 4


class Painting:
    def __init__(self, document: SvgDocument, name: str, read_linked: Callable[[str], bytes], apart: bool) -> None:
        self._name, self._scene, self._apart = name, Scene(document, read_linked), apart
        self._frames: dict[tuple[bool, Colour | None, int], Frame] = {}
        self.aspect = document.size.width / document.size.height
        self.warnings = named(name, self._scene.warnings)
        # A small proof brings faults out now, not when a card first needs the picture.
        self._scene.draw(_PROOF_SIDE, apart)

    def dpi(self, width: float) -> float:
        return INCH / (self._scene.coarsest * width) if self._scene.coarsest and width else math.inf

    def frame(self, size: Size, mono: bool, tint: Colour | None = None) -> Frame:
        side = math.ceil(stepped(printed_side(size, self.aspect) / INCH * PRINT_DPI))
        key = mono, tint, side
        if key not in self._frames:
            with naming(self._name):
                self._frames[key] = framed(finished(self._scene.draw(side, self._apart), mono, tint), self.aspect)
        return self._frames[key]


def crop(document: SvgDocument, window: Box, read_linked: Callable[[str], bytes], apart: bool) -> None:
    """Narrow the window to the ink in it. Drawing finds that, with every stroke, clip and shadow."""
    for _ in range(_SEARCHES):
        pixels = Scene(document, read_linked).draw(_SEARCH_SIDE, apart)
        alpha = pixels.alpha() or b""
        rows = [alpha[start : start + pixels.width] for start in range(0, len(alpha), pixels.width)]
        inked = [y for y, row in enumerate(rows) if row.strip(b"\0")]
        if not inked:
            raise Fault("svg", msg("the element of this id draws nothing"), msg("use the id of a shape or a group"))
        left = pixels.width - max(len(row.lstrip(b"\0")) for row in rows)
        right = max(len(row.rstrip(b"\0")) for row in rows)
        ink = Box(left, inked[0], right - left, inked[-1] + 1 - inked[0])
        close_enough = max(ink.size) > _SEARCH_SIDE / 2
        if not close_enough:
            # A fine tip can be too faint to see from so far.
            ink = ink.grown(2)
        across, down = window.width / pixels.width, window.height / pixels.height
        window = Box(window.x + ink.x * across, window.y + ink.y * down, ink.width * across, ink.height * down)
        document.show(window)
        if close_enough:
            return
