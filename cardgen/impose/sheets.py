"""Pieces laid on sheets, with their bleed, marks and captions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from cardgen.impose import marks
from cardgen.impose.grid import Grid, best_grid, flipped, printable_area, scaled, too_large
from cardgen.impose.pieces import PieceRun, PrintSheet, front_words
from cardgen.model.frame import Frame, Group, Item, Page
from cardgen.model.geometry import Matrix, Path, extent, move, rectangle
from cardgen.model.outline import cut_box, is_shaped, outline
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED, Box, Size
from cardgen.runtime import limits
from cardgen.runtime.messages import msg, msgc
from cardgen.runtime.progress import tracked
from cardgen.text.fonts import Fonts

if TYPE_CHECKING:
    from cardgen.impose.board import Tiling

# Both have `paper`, `block`, `folded`, `sheets(pieces)` and `cuts(pieces)`.
Layout: TypeAlias = "Grid | Tiling"


def plan_layout(size: Size, printer: Printer, shape: str = "card", scale: float = 1) -> Layout:
    """It says what a job costs before anything is drawn. A board that fits on the paper is laid out as a card is."""
    grid = best_grid(scaled(size, scale), printer, shape)
    if grid.capacity:
        return grid
    if shape != "board":
        raise too_large(scaled(size, scale), printer, shape)
    from cardgen.impose.board import plan_tiling

    return plan_tiling(scaled(size, scale), printer)


class _Side(NamedTuple):
    """What every page with so many pieces has in common. `used` is the box round the pieces and their marks."""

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
    grid = plan_layout(card, printer, shape, scale)
    counts = [len(run.pieces) for run in runs]
    total = sum(map(grid.sheets, counts)) if isinstance(grid, Grid) else grid.sheets(sum(counts))
    limits.PAGES.check(total * (2 if printer.duplex else 1))
    captions = marks.Captions(title, total, language, fonts)
    if not isinstance(grid, Grid):
        from cardgen.impose.board import board_sheets

        return board_sheets(runs, grid, printer, scale, captions)
    size, printable = scaled(card, scale), printable_area(printer)
    cut = cut_box(shape, size)
    bleed = outline(shape, size, grid.gap / 2) if is_shaped(shape) else None

    def laid(faces: Sequence[Frame | None], side: _Side) -> list[Item]:
        items: list[Item] = []
        for face, (matrix, window) in zip(faces, side.places, strict=True):
            if face:
                sized = face if scale == 1 else Group((face,), move(0, 0, scale))
                items.append(Group((Group((sized,), matrix, bleed),), clip=window))
        return items

    sheets: list[PrintSheet] = []
    starts = ((run, start) for run in runs for start in range(0, len(run.pieces), grid.capacity))
    for number, (run, start) in enumerate(tracked(starts, msg("Laying out sheets"), total), 1):
        pieces = run.pieces[start : start + grid.capacity]
        fronts, backs = [piece.front for piece in pieces], [piece.back for piece in pieces]
        side = _front_side(grid, size, len(pieces), printable, mono)
        items = laid([*fronts, *backs] if grid.folded else fronts, side)
        for piece, (matrix, _) in zip(pieces, side.places, strict=False):
            if tag := marks.letter_tag(piece, cut):
                items.append(Group(tag, matrix))
        items.append(side.marks)
        if captioned:
            caption = captions.of(run.name, number, front_words(pieces, grid.folded))
            items += marks.slug(caption, language, side.used, printable)
        front, back = Page(Frame(grid.paper, items)), None
        if printer.duplex:
            side = _back_side(grid, size, len(pieces), printable, printer.back_offset)
            items = [*laid(backs, side), side.marks]
            if captioned:
                caption = captions.of(run.name, number, [msgc("caption", "backs")])
                items += marks.slug(caption, None, side.used, printable)
            back = Page(Frame(grid.paper, items))
        sheets.append(PrintSheet(front, back))
    return sheets


@lru_cache(maxsize=64)
def _front_side(grid: Grid, size: Size, count: int, printable: Box, mono: bool) -> _Side:
    fronts = [grid.front(index) for index in range(count)]
    places = [(slot.matrix(size), rectangle(grid.window(index, count))) for index, slot in enumerate(fronts)]
    cells = [slot.cell for slot in fronts]
    if grid.folded:
        cells += [grid.back(index).cell for index in range(count)]
    lines: list[Item] = []
    if is_shaped(grid.shape):
        cut = Frame(size, marks.inked(outline(grid.shape, size), 0.25))
        lines += [Group((cut,), matrix) for matrix, _ in places]
    else:
        lines += marks.cut_marks(cells, printable, 0.6)
        # White cards show no edge, a fold hides one end of each cut, and a tight block leaves no room outside.
        if mono or grid.folded or not printable.holds(extent(cells).grown(BLEED)):
            lines += marks.corner_ticks(cells[:count])
    if grid.folded:
        lines.append(marks.fold_line(grid, cells, printable))
        places += _back_side(grid, size, count, printable, (0, 0)).places
    return _Side(places, Frame(grid.paper, lines), extent(cells).grown(marks.reach(grid)))


@lru_cache(maxsize=64)
def _back_side(grid: Grid, size: Size, count: int, printable: Box, offset: tuple[float, float]) -> _Side:
    shift = move(*offset)
    behind = flipped(grid.paper, grid.across).then(shift)
    slots = [grid.back(index) for index in range(count)]
    windows = [rectangle(behind.box(grid.window(index, count))) for index in range(count)]
    places = [(slot.matrix(size).then(shift), window) for slot, window in zip(slots, windows, strict=True)]
    cells = [shift.box(slot.cell) for slot in slots]
    # A mark inside the bleed would land on a piece when the back drifts, and give that piece away.
    lines = [] if is_shaped(grid.shape) else marks.cut_marks(cells, printable, BLEED + 0.2)
    return _Side(places, Frame(grid.paper, lines), extent(cells).grown(marks.reach(grid)))
