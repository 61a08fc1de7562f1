"""What layout needs of a picture, whatever its file format."""

from typing import Protocol

from cardgen.model.frame import Colour, Frame
from cardgen.model.units import Size
from cardgen.runtime.diagnostics import Diagnostic


class Artwork(Protocol):
    @property
    def aspect(self) -> float:
        """Width over height, the right way up."""

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """Where the print differs from the file, as when a bundled font stands in for another."""

    def dpi(self, width: float) -> float:
        """The source's resolution when printed `width` mm wide: infinite for pure vectors."""

    def frame(self, size: Size, mono: bool, tint: Colour | None = None) -> Frame:
        """The picture, for printing at `size` mm.

        The frame has the picture's aspect but any size, and the caller scales it: so one frame, stored once, can
        serve many sizes. With `mono` it is black on white, and light on ink. A `tint` recolours it first.
        """
