"""The choices that decide where cards go on paper."""

from functools import partial

from cardgen.model.units import PAPERS, Size, parse_size
from cardgen.runtime.diagnostics import WrongCall
from cardgen.runtime.messages import msg
from cardgen.runtime.requests import Pair, Request, option, request

SIDES = {
    "long-edge": msg("Two-sided, flip on the long edge"),
    "short-edge": msg("Two-sided, flip on the short edge"),
    "fronts": msg("One-sided, fronts only"),
    "fold": msg("One-sided, fold and glue"),
}
MOST_OFFSET = 15


@request
class Printer(Request):
    """`paper` is a name or `WxHmm`, and lengths are mm. `back_offset` is as seen on the back page."""

    paper: str = option(
        default="a4",
        choices={name: name.capitalize() for name in PAPERS},
        check=partial(parse_size, names=PAPERS),
        label=msg("Paper"),
        section="printer",
        help=msg("{names}, or WxHmm.", names=", ".join(PAPERS)),
    )
    margin: float = option(
        default=5.0,
        least=0,
        most=100,
        metavar="MM",
        label=msg("Margin (mm)"),
        help=msg("Keep cards this far from the edge."),
    )
    sides: str = option(
        default="long-edge",
        choices=SIDES,
        label=msg("One- or two-sided"),
        section="printer",
        help=msg("How backs meet fronts."),
    )
    back_offset: Pair = option(
        default=(0.0, 0.0),
        least=-MOST_OFFSET,
        most=MOST_OFFSET,
        metavar="X,Y",
        label=msg("Move backs right (mm)"),
        section="printer",
        help=msg("Move the backs right and down, in mm."),
    )
    gaps: bool = option(
        default=False,
        label=msg("Leave gaps between the cards"),
        help=msg("Give each card its own bleed, for a printer that drifts."),
    )
    split: bool = option(
        default=False,
        label=msg("Two-sided, feeding the backs by hand"),
        section="printer",
        help=msg("Write fronts and backs apart, to feed by hand."),
    )

    def check(self) -> None:
        if 2 * self.margin >= min(self.size):
            message = msg("a margin of {mm:g} mm does not suit {size}", mm=self.margin, size=self.size)
            raise WrongCall("margin", message, msg("most printers need 5"))

    @property
    def size(self) -> Size:
        return parse_size(self.paper, PAPERS)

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
