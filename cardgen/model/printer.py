"""The choices that decide where cards go on paper."""

import math
from dataclasses import dataclass

from cardgen.model.units import PAPERS, Size, parse_size
from cardgen.runtime.arguments import checked_fields
from cardgen.runtime.diagnostics import Fault, WrongCall
from cardgen.runtime.messages import msg

SIDES = ("long-edge", "short-edge", "fronts", "fold")
MOST_MARGIN = 100
MOST_OFFSET = 15


@checked_fields
@dataclass(frozen=True, kw_only=True)
class Printer:
    """`paper` is a name or `WxHmm`, and lengths are mm.

    `back_offset` moves the backs right and down, as seen on the back page. `gaps` gives each card its own bleed.
    `split` puts fronts and backs in separate files.
    """

    paper: str = "a4"
    margin: float = 5.0
    sides: str = "long-edge"
    back_offset: tuple[float, float] = (0.0, 0.0)
    gaps: bool = False
    split: bool = False

    def __post_init__(self) -> None:
        if self.sides not in SIDES:
            message = msg("'{sides}' is not a way to print the sides", sides=self.sides)
            raise WrongCall("sides", message, msg("choose from: {names}", names=", ".join(SIDES)))
        if not 0 <= self.margin <= MOST_MARGIN or 2 * self.margin >= min(self.size):
            message = msg("a margin of {mm:g} mm does not suit {size}", mm=self.margin, size=self.size)
            raise WrongCall("margin", message, msg("most printers need 5"))
        if len(self.back_offset) != 2 or not all(math.isfinite(n) and abs(n) <= MOST_OFFSET for n in self.back_offset):
            message = msg("the back offset must be two numbers from -{most} to {most} mm", most=MOST_OFFSET)
            raise WrongCall("back-offset", message, msg("measure it with `cardgen calibrate`"))
        # A caller may give a list, and sheets are cached by their offset.
        object.__setattr__(self, "back_offset", tuple(self.back_offset))

    @property
    def size(self) -> Size:
        try:
            return parse_size(self.paper, PAPERS)
        except Fault as fault:
            (found,) = fault.diagnostics
            raise WrongCall(found.code, found.message, found.hint) from None

    @property
    def paper_name(self) -> str:
        name = next((name for name, size in PAPERS.items() if size == self.size), None)
        return name.capitalize() if name else str(self.size)

    @property
    def duplex(self) -> bool:
        return self.sides in ("long-edge", "short-edge")

    @property
    def mirrors_across(self) -> bool:
        """Whether turning the sheet over swaps left and right, rather than top and bottom."""
        return (self.sides != "short-edge") == (self.size.height >= self.size.width)
