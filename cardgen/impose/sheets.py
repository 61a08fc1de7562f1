"""Cards laid on sheets, with their bleed, marks and captions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from cardgen.impose import marks
from cardgen.impose.grid import Grid, Slot, plan_grid
from cardgen.impose.slug import slug
from cardgen.model import limits
from cardgen.model.frame import Frame, Group, Item, Page
from cardgen.model.geometry import Matrix, Path, extent, move, rectangle
from cardgen.model.printer import Printer
from cardgen.model.progress import tracked
from cardgen.model.script import own_language
from cardgen.model.units import BLEED, Box, Size

_WORDS = {
    "en": {
        "sheet": "sheet {} of {}",
        "front": "fronts",
        "back": "backs",
        "fold": "fold on the dashed line, glue, then cut",
        "ruler": "{} mm when printed at 100%",
    },
    "ja": {
        "sheet": "シート {} / {}",
        "front": "おもて",
        "back": "うら",
        "fold": "点線で山折りにしてはり合わせ、それから切る",
        "ruler": "実際のサイズ（100%）で {} mm",
    },
}


class Piece(NamedTuple):
    """One card to cut out."""

    front: Frame
    back: Frame | None = None


class Run(NamedTuple):
    """Cards that start on a sheet of their own. `name` goes in the caption."""

    pieces: Sequence[Piece]
    name: str = ""


class Sheet(NamedTuple):
    front: Page
    back: Page | None


class _Side(NamedTuple):
    """What every page with this many cards has in common."""

    places: list[tuple[Matrix, Path]]
    marks: tuple[Item, ...]
    block: Box


def impose(
    runs: Sequence[Run], card: Size, printer: Printer, *, title: str = "", language: str = "en", mono: bool = False
) -> list[Sheet]:
    grid = plan_grid(card, printer)
    words = _WORDS[own_language(language)]
    printable = Box(0, 0, *grid.paper).grown(-printer.margin)
    starts = [(run, start) for run in runs for start in range(0, len(run.pieces), grid.capacity)]
    limits.PAGES.check(len(starts) * (1 + printer.duplex))

    def page(faces: list[Frame | None], side: _Side, caption: str, ruler: str) -> Page:
        cards = [
            Group((Group((face,), matrix),), clip=window)
            for face, (matrix, window) in zip(faces, side.places, strict=True)
            if face
        ]
        return Page(Frame(grid.paper, [*cards, *side.marks, *slug(caption, ruler, side.block, printable)]))

    sheets = []
    for number, (run, start) in enumerate(tracked(starts, "Laying out sheets", len(starts)), 1):
        pieces = run.pieces[start : start + grid.capacity]
        fronts: list[Frame | None] = [piece.front for piece in pieces]
        backs = [piece.back for piece in pieces]
        caption = "  ·  ".join(filter(None, [title[:60], run.name, words["sheet"].format(number, len(starts))]))
        side = _front_side(grid, card, len(pieces), printable, mono)
        if grid.folded:
            sheets.append(Sheet(page(fronts + backs, side, f"{caption}  ·  {words['fold']}", words["ruler"]), None))
            continue
        front = page(fronts, side, f"{caption}  ·  {words['front']}", words["ruler"])
        side = _back_side(grid, card, len(pieces), printable, printer.back_offset)
        sheets.append(Sheet(front, page(backs, side, f"{caption}  ·  {words['back']}", "") if printer.duplex else None))
    return sheets


def _places(slots: Sequence[Slot], card: Size) -> list[tuple[Matrix, Path]]:
    windows = marks.bleed_windows([slot.cell for slot in slots])
    return [(slot.matrix(card), rectangle(window)) for slot, window in zip(slots, windows, strict=True)]


@lru_cache(maxsize=64)
def _front_side(grid: Grid, card: Size, count: int, printable: Box, mono: bool) -> _Side:
    slots = [grid.front(index) for index in range(count)]
    fronts = [slot.cell for slot in slots]
    slots += [grid.back(index) for index in range(count)] if grid.folded else []
    cells = [slot.cell for slot in slots]
    lines = marks.inked(marks.cut_marks(cells, printable), 0.4)
    # White cards show no edge, a tight block leaves no room outside, and a fold hides one end of each cut.
    if mono or grid.folded or marks.is_tight(cells, printable):
        lines += marks.inked(marks.corner_ticks(fronts), 0.25)
    if grid.folded:
        lines.append(marks.fold_line(grid, cells, printable))
    return _Side(_places(slots, card), (Frame(grid.paper, lines),), extent(cells))


@lru_cache(maxsize=64)
def _back_side(grid: Grid, card: Size, count: int, printable: Box, offset: tuple[float, float]) -> _Side:
    slots = [Slot(move(*offset).box(cell), angle) for cell, angle in map(grid.back, range(count))]
    cells = [slot.cell for slot in slots]
    # A mark inside the bleed would land on a card when the back drifts, and give that card away.
    lines = marks.inked(marks.cut_marks(cells, printable, BLEED + 0.2), 0.4)
    return _Side(_places(slots, card), (Frame(grid.paper, lines),), extent(cells))
