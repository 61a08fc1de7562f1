"""A layout, chosen before anything is drawn: it says what a job costs in sheets and cuts."""

from typing import TypeAlias

from cardgen.impose.grid import Grid, best_grid, plan_grid
from cardgen.impose.tiling import Tiling, plan_tiling
from cardgen.model.printer import Printer
from cardgen.model.units import Size

# Both have `paper`, `block`, `folded`, `sheets(pieces)` and `cuts(pieces)`.
Layout: TypeAlias = Grid | Tiling


def scaled(size: Size, scale: float) -> Size:
    return Size(size.width * scale, size.height * scale)


def plan_layout(size: Size, printer: Printer, shape: str = "card", scale: float = 1) -> Layout:
    """A board that fits on the paper is laid out as a card is."""
    size = scaled(size, scale)
    if shape == "board" and not best_grid(size, printer, shape).capacity:
        return plan_tiling(size, printer)
    return plan_grid(size, printer, shape)


def thrifty_scales(size: Size, printer: Printer, shape: str = "card", least: float = 0.6) -> dict[float, int]:
    """From 1 down to `least` in whole per cents, each scale at which a sheet first holds more, and how many."""
    found: dict[float, int] = {}
    most = 0
    for percent in range(100, round(least * 100) - 1, -1):
        capacity = best_grid(scaled(size, percent / 100), printer, shape).capacity
        if capacity > most:
            most = capacity
            found[percent / 100] = capacity
    return found
