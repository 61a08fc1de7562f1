"""An SVG that flat vectors cannot show exactly, drawn as pixels at print resolution."""

import math
from collections.abc import Callable

from cardgen.model.units import INCH, Box
from cardgen.picture.artwork import PixelArtwork
from cardgen.picture.faults import named
from cardgen.picture.pixels import Pixels
from cardgen.picture.svg.document import SvgDocument
from cardgen.picture.svg.scene import Scene
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

_PROOF_SIDE = 32
_SEARCH_SIDE = 600
_SEARCHES = 4


class Painting(PixelArtwork):
    def __init__(self, document: SvgDocument, name: str, read_linked: Callable[[str], bytes], apart: bool) -> None:
        super().__init__(name, bytes)
        self._scene, self._apart = Scene(document, read_linked), apart
        self.aspect = document.size.width / document.size.height
        self.warnings = named(name, self._scene.warnings)
        # A small proof brings faults out now, not when a card first needs the picture.
        self._scene.draw(_PROOF_SIDE, apart)

    def dpi(self, width: float) -> float:
        return INCH / (self._scene.coarsest * width) if self._scene.coarsest and width else math.inf

    def pixels(self, side: int) -> Pixels:
        return self._scene.draw(side, self._apart)


def crop(document: SvgDocument, window: Box, read_linked: Callable[[str], bytes], apart: bool) -> None:
    """Narrow the window to the ink in it. Drawing finds that, with every stroke, clip and shadow."""
    for _ in range(_SEARCHES):
        pixels = Scene(document, read_linked).draw(_SEARCH_SIDE, apart)
        ink = pixels.inked(faintest=1)
        if ink is None:
            raise Fault("svg", msg("the element of this id draws nothing"), msg("use the id of a shape or a group"))
        close_enough = max(ink.size) > _SEARCH_SIDE / 2
        if not close_enough:
            # A fine tip can be too faint to see from so far.
            ink = ink.grown(2)
        across, down = window.width / pixels.width, window.height / pixels.height
        window = Box(window.x + ink.x * across, window.y + ink.y * down, ink.width * across, ink.height * down)
        document.show(window)
        if close_enough:
            return
