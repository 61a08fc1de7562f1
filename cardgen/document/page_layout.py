"""A document page's geometry on a given paper."""

import math
from dataclasses import dataclass

from cardgen.model.game import Document
from cardgen.model.printer import Printer
from cardgen.model.units import PT, Box, Size
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg

GUTTER = 7.0
FOOTER = 6.0
_LONGEST_LINE = 40
_LEAST_SCALE = 0.4
_A4 = Size(210, 297)


@dataclass(frozen=True)
class PageLayout:
    """`area` is as set. It is then scaled by `scale` to lie on `paper`."""

    paper: Size
    area: Box
    columns: int
    scale: float

    def measure(self, columns: int) -> float:
        return (self.area.width - GUTTER * (columns - 1)) / columns


def plan_page(document: Document, printer: Printer, enlarge: bool = False) -> PageLayout:
    """With `enlarge`, paper that is larger than A4 takes the same pages at a larger size."""

    def inside(size: Size, least_margin: float) -> Box:
        margin = max(document.margin * min(1, min(size) / 180), least_margin)
        return Box(0, 0, *sorted(size, reverse=document.landscape)).grown(-margin)

    em = document.size * PT
    zoom = 1.0
    if enlarge:
        usual = max(_A4, document.min_paper or _A4, key=min)
        zoom = max(1, min(min(printer.size) / min(usual), max(printer.size) / max(usual)))
    area = inside(Size(printer.size.width / zoom, printer.size.height / zoom), printer.margin / zoom)
    needed = area
    if document.min_paper:
        needed = inside(document.min_paper, 0)
    scale = 0.0
    if min(needed.size) > 0:
        scale = min(1, area.width / needed.width, area.height / needed.height)
    if scale < _LEAST_SCALE or min(area.size) / scale - FOOTER < 8 * em:
        message = msg("{paper} paper leaves no room for the document '{id}'", paper=printer.paper_name, id=document.id)
        raise Fault("paper", message, msg("use larger paper, such as a4, or a smaller margin"), document.place)
    area = Box(area.x / scale, area.y / scale, area.width / scale, area.height / scale - FOOTER * document.footer)
    columns = document.columns or math.ceil((area.width + GUTTER) / (_LONGEST_LINE * em + GUTTER))
    return PageLayout(Size(*sorted(printer.size, reverse=document.landscape)), area, columns, scale * zoom)
