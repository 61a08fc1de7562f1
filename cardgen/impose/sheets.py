"""Pieces laid on sheets, with their bleed, marks and captions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardgen.impose import marks
from cardgen.impose.grid import Grid, Slot
from cardgen.impose.halves import front_words, letter_tag
from cardgen.impose.pieces import Half, Piece, PieceRun, PrintSheet, as_printed
from cardgen.impose.plan import plan_layout, scaled
from cardgen.impose.slug import Captions, slug
from cardgen.impose.tiling import Tiling
from cardgen.model.frame import Frame, Group, Item, Page
from cardgen.model.geometry import Matrix, Path, extent, move, rectangle
from cardgen.model.outline import cut_box, is_shaped, outline
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED, Box, Size
from cardgen.runtime import limits
from cardgen.runtime.messages import msg, msgc
from cardgen.runtime.progress import tracked
from cardgen.text.fonts import Fonts

__all__ = ["Half", "Piece", "PieceRun", "PrintSheet", "impose"]


class _Side(NamedTuple):
    """What every page with this many pieces has in common. `used` is the box round the pieces and their marks."""

    places: list[tuple[Matrix, Path]]
    marks: Frame
    used: Box


def impose(
    runs: Sequence[PieceRun],
    card: Size,
    printer: Printer,
    *,
    shape: str = "card",
    scale: float = 1,
    title: str = "",
    language: str = "en",
    mono: bool = False,
    fonts: Fonts | None = None,
    captioned: bool = True,
) -> list[PrintSheet]:
    """`card` is the size of the faces as drawn, and they are printed at `scale` times that.

    Sheets that are only counted need not be `captioned`, which spares a browser the download of a font.
    """
    layout = plan_layout(card, printer, shape, scale)
    if isinstance(layout, Tiling):
        from cardgen.impose.board import board_sheets

        return board_sheets(runs, layout, printer, scale, title, language, fonts)
    starts = [(run, start) for run in runs for start in range(0, len(run.pieces), layout.capacity)]
    limits.PAGES.check(len(starts) * (2 if printer.duplex else 1))
    captions = Captions(title, len(starts), language, fonts)
    press = _Press(layout, scaled(card, scale), scale, printer, captions, mono, captioned)
    sheets = []
    for number, (run, start) in enumerate(tracked(starts, msg("Laying out sheets"), len(starts)), 1):
        sheets.append(press.sheet(run.pieces[start : start + layout.capacity], run.name, number))
    return sheets


class _Press(NamedTuple):
    """All that is the same for each sheet of a job. `size` is a face's, as printed."""

    grid: Grid
    size: Size
    scale: float
    printer: Printer
    captions: Captions
    mono: bool
    captioned: bool

    @property
    def printable(self) -> Box:
        return Box(0, 0, *self.grid.paper).grown(-self.printer.margin)

    def sheet(self, pieces: Sequence[Piece | Half], name: str, number: int) -> PrintSheet:
        fronts: list[Frame | None] = [as_printed(piece).front for piece in pieces]
        backs = [as_printed(piece).back for piece in pieces]
        side = _front_side(self.grid, self.size, len(pieces), self.printable, self.mono)
        if self.grid.folded:
            caption = self.captions.of(name, number, msg("fold on the dashed line, glue, then cut"))
            return PrintSheet(self._page(self._faces(fronts + backs, side), side, caption, ruled=True), None)
        items = [*self._faces(fronts, side), *self._tags(pieces, side)]
        front = self._page(items, side, self.captions.of(name, number, *front_words(pieces)), ruled=True)
        if not self.printer.duplex:
            return PrintSheet(front, None)
        side = _back_side(self.grid, self.size, len(pieces), self.printable, self.printer.back_offset)
        caption = self.captions.of(name, number, msgc("caption", "backs"))
        return PrintSheet(front, self._page(self._faces(backs, side), side, caption, ruled=False))

    def _faces(self, faces: Sequence[Frame | None], side: _Side) -> list[Item]:
        bleed = None
        if is_shaped(self.grid.shape):
            bleed = outline(self.grid.shape, self.size, self.grid.gap / 2)
        items: list[Item] = []
        for face, (matrix, window) in zip(faces, side.places, strict=True):
            if face:
                sized = face if self.scale == 1 else Group((face,), move(0, 0, self.scale))
                items.append(Group((Group((sized,), matrix, bleed),), clip=window))
        return items

    def _tags(self, pieces: Sequence[Piece | Half], side: _Side) -> list[Item]:
        cut = cut_box(self.grid.shape, self.size)
        items: list[Item] = []
        for piece, (matrix, _) in zip(pieces, side.places, strict=True):
            if tag := letter_tag(piece, cut):
                items.append(Group(tuple(tag), matrix))
        return items

    def _page(self, items: list[Item], side: _Side, caption: str, *, ruled: bool) -> Page:
        ruler_language = self.captions.language if ruled else None
        furniture = []
        if self.captioned:
            furniture = slug(caption, ruler_language, side.used, self.printable, self.captions.fonts)
        return Page(Frame(self.grid.paper, [*items, side.marks, *furniture]))


def _side(grid: Grid, size: Size, slots: Sequence[Slot], lines: Sequence[Item]) -> _Side:
    cells = [slot.cell for slot in slots]
    if is_shaped(grid.shape):
        reach = grid.gap / 2
        # The window blunts a hexagon's points, whose bleed would reach further than its sides' does.
        windows = [cell.grown(reach) for cell in cells]
    else:
        reach = marks.REACH
        windows = marks.bleed_windows(cells)
    places = [(slot.matrix(size), rectangle(window)) for slot, window in zip(slots, windows, strict=True)]
    return _Side(places, Frame(grid.paper, lines), extent(cells).grown(reach))


@lru_cache(maxsize=64)
def _front_side(grid: Grid, size: Size, count: int, printable: Box, mono: bool) -> _Side:
    fronts = [grid.front(index) for index in range(count)]
    slots = list(fronts)
    if grid.folded:
        slots += [grid.back(index) for index in range(count)]
    cells = [slot.cell for slot in slots]
    lines: list[Item] = []
    if is_shaped(grid.shape):
        cut = Frame(size, marks.inked(outline(grid.shape, size), 0.25))
        lines += [Group((cut,), slot.matrix(size)) for slot in fronts]
    else:
        lines += marks.inked(marks.cut_marks(cells, printable), 0.4)
        # White cards show no edge, a tight block leaves no room outside, and a fold hides one end of each cut.
        if mono or grid.folded or marks.is_tight(cells, printable):
            lines += marks.inked(marks.corner_ticks(cells[:count]), 0.25)
    if grid.folded:
        lines.append(marks.fold_line(grid, cells, printable))
    return _side(grid, size, slots, lines)


@lru_cache(maxsize=64)
def _back_side(grid: Grid, size: Size, count: int, printable: Box, offset: tuple[float, float]) -> _Side:
    slots = [Slot(move(*offset).box(cell), angle) for cell, angle in map(grid.back, range(count))]
    # A mark inside the bleed would land on a piece when the back drifts, and give that piece away.
    if is_shaped(grid.shape):
        return _side(grid, size, slots, [])
    cuts = marks.cut_marks([slot.cell for slot in slots], printable, BLEED + 0.2)
    return _side(grid, size, slots, marks.inked(cuts, 0.4))
