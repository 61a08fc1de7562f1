"""Where an element is being drawn, for the checks that depend on it."""

from typing import TYPE_CHECKING, NamedTuple

from cardgen.model.geometry import IDENTITY, Matrix
from cardgen.model.units import Box

if TYPE_CHECKING:
    from cardgen.layout.compositor import Compositor


class Spot(NamedTuple):
    """`trim` is the face or figure, which `matrix` leads to. Only a face is `cut`. `window` is a group's clip."""

    shop: "Compositor"
    trim: Box
    cut: bool
    matrix: Matrix = IDENTITY
    window: Box | None = None

    def cut_sides(self, box: Box) -> tuple[bool, bool, bool, bool]:
        """Whether the left, top, right and bottom of an upright box lie on the cut."""
        a, b, c, d, _, _ = self.matrix
        if not self.cut or b or c or a <= 0 or d <= 0:
            return False, False, False, False
        on = self.matrix.box(box)
        near = 0.05
        return (
            abs(on.x) < near,
            abs(on.y) < near,
            abs(on.right - self.trim.right) < near,
            abs(on.bottom - self.trim.bottom) < near,
        )
