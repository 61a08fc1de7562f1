"""What drawing a face or a figure gives."""

from typing import Literal, NamedTuple, TypeAlias

from cardgen.model.frame import Frame
from cardgen.runtime.diagnostics import Diagnostic
from cardgen.runtime.ledger import Read

Side: TypeAlias = Literal["front", "back"]
SIDES: tuple[Side, ...] = ("front", "back")


class Drawing(NamedTuple):
    """It is the same for as long as everything in `reads` is. A faulty element is left out of the frame.

    For the limits, `elements` counts its own elements, and `shown` those of the cards that it shows.
    """

    frame: Frame
    diagnostics: tuple[Diagnostic, ...] = ()
    reads: tuple[Read, ...] = ()
    elements: int = 0
    shown: int = 0

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)
