"""A board printed in parts at true size, to trim, overlap and glue."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.impose import marks
from cardgen.impose.board_map import board_map
from cardgen.impose.grid import flipped
from cardgen.impose.halves import front_words, letter_tag
from cardgen.impose.pieces import Half, Piece, PieceRun, PrintSheet, as_printed
from cardgen.impose.slug import Captions, fitting_ruler
from cardgen.impose.tiling import HEAD, OVERLAP, Tile, Tiling, tile_name
from cardgen.model.frame import WHITE, Frame, Group, Item, Page, Shape
from cardgen.model.geometry import Matrix, Segment, centre_on, move, rectangle, turn
from cardgen.model.printer import Printer
from cardgen.model.units import Box
from cardgen.runtime import limits
from cardgen.runtime.messages import msg, worded
from cardgen.runtime.progress import tracked
from cardgen.text.fonts import Fonts
from cardgen.text.label import label

# Lines lie just outside what shows, so that the blade or the next sheet takes all of them away.
_ASIDE = 0.2


def board_sheets(
    runs: Sequence[PieceRun],
    tiling: Tiling,
    printer: Printer,
    scale: float,
    title: str,
    language: str,
    fonts: Fonts | None,
) -> list[PrintSheet]:
    """The map, and then each board's tiles."""
    boards = [(run.name, piece) for run in runs for piece in run.pieces]
    if not boards:
        return []
    total = tiling.sheets(len(boards))
    limits.PAGES.check(total * (2 if printer.duplex else 1))
    captions = Captions(title, total, language, fonts)
    faces = list(dict.fromkeys(as_printed(piece).front for _, piece in boards))
    printable = Box(0, 0, *tiling.paper).grown(-printer.margin)
    key = Page(Frame(tiling.paper, [board_map(faces, tiling, printable, captions)]))
    # A blank back keeps each later back behind its own front.
    sheets = [PrintSheet(key, Page(Frame(tiling.paper)) if printer.duplex else None)]
    press = _Press(tiling, printer, scale, language)
    for index, (name, piece) in enumerate(tracked(boards, msg("Laying out sheets"), len(boards)), 1):
        words: list[str] = []
        if len(boards) > 1:
            words.append(msg("board {number}", number=index))
        if tiling.folded:
            words.append(msg("fold on the dashed line, glue, then cut"))
        else:
            words += front_words([piece])
        for tile in tiling.tiles:
            sheets.append(press.sheet(piece, tile, label(captions.of(name, len(sheets) + 1, *words), 7, fonts)))
    return sheets


class _Press(NamedTuple):
    tiling: Tiling
    printer: Printer
    scale: float
    language: str

    def sheet(self, piece: Piece | Half, tile: Tile, caption: Frame) -> PrintSheet:
        tiling = self.tiling
        front, back = as_printed(piece)
        place = self._place(tile)
        tag = letter_tag(piece, Box(0, 0, *tiling.board))
        items: list[Item] = [
            Group((self._scaled(front), *tag), place, rectangle(tile.window)),
            Group(tuple(self._marks(tile)), place),
            Group(tuple(self._head(tile, caption)), tiling.pose),
        ]
        behind = [self._behind(back, tile, place)] if back else []
        if tiling.folded:
            return PrintSheet(Page(Frame(tiling.paper, [*items, *behind, self._fold_line()])), None)
        front_page = Page(Frame(tiling.paper, items))
        if not self.printer.duplex:
            return PrintSheet(front_page, None)
        return PrintSheet(
            front_page, Page(Frame(tiling.paper, [Group(tuple(behind), move(*self.printer.back_offset))]))
        )

    def _scaled(self, face: Frame) -> Group:
        return Group((face,), move(0, 0, self.scale))

    def _place(self, tile: Tile) -> Matrix:
        """From the board to the page. Every tile has its top left corner at the same point."""
        area, largest = self.tiling.area, self.tiling.tiles[0].window
        left = (area.width - largest.width) / 2
        top = HEAD + (area.height - HEAD - largest.height) / 2
        return move(left - tile.window.x, top - tile.window.y).then(self.tiling.pose)

    def _behind(self, back: Frame, tile: Tile, place: Matrix) -> Group:
        """The part of the back that lies behind a tile. Overlaps show from behind, so nothing marks it."""
        turned_over = flipped(self.tiling.board, across=True)
        flip = flipped(self.tiling.paper, self.tiling.across)
        window = rectangle(turned_over.box(tile.window))
        return Group((self._scaled(back),), turned_over.then(place).then(flip), window)

    def _marks(self, tile: Tile) -> list[Item]:
        """A solid line at each edge to cut, and a dashed one where the next sheet's edge goes."""
        edge, window = tile.cell.grown(_ASIDE), tile.window
        cuts: list[tuple[Segment, ...]] = [
            ((edge.x, window.y), (edge.x, window.bottom)),
            ((window.x, edge.y), (window.right, edge.y)),
        ]
        right = (edge.right, window.y), (edge.right, window.bottom)
        bottom = (window.x, edge.bottom), (window.right, edge.bottom)
        joins: list[tuple[Segment, ...]] = []
        notes: list[Item] = []
        middle_x, middle_y = tile.cell.centre
        if tile.column + 1 < self.tiling.columns:
            joins.append(right)
            at = turn(-90).then(move(tile.cell.right + OVERLAP / 2, middle_y))
            notes.append(self._glue_note(tile_name(tile.row, tile.column + 1), at, tile.cell.height))
        else:
            cuts.append(right)
        if tile.row + 1 < self.tiling.rows:
            joins.append(bottom)
            at = move(middle_x, tile.cell.bottom + OVERLAP / 2)
            notes.append(self._glue_note(tile_name(tile.row + 1, tile.column), at, tile.cell.width))
        else:
            cuts.append(bottom)
        items: list[Item] = [*marks.inked(tuple(cuts), 2 * _ASIDE), *notes]
        if joins:
            items.append(Shape(tuple(joins), None, WHITE, 2 * _ASIDE))
            items.append(marks.dashed(tuple(joins)))
        return items

    def _glue_note(self, neighbour: str, at: Matrix, room: float) -> Group:
        text = label(worded(msg("glue {sheet} here", sheet=neighbour), self.language), 9, bold=True)
        plate = Box(0, 0, *text.size).grown(1.2)
        scale = min(1, (room - 2) / plate.width)
        items = Shape(rectangle(plate, 1.2), WHITE), *text.items
        return Group(items, centre_on(text.size, 0, 0, scale).then(at))

    def _head(self, tile: Tile, caption: Frame) -> list[Item]:
        name = label(tile.name, 20, bold=True)
        left = name.size.width + 4
        room = self.tiling.area.width - left - 1
        items: list[Item] = [
            Group(name.items, move(1, 0.3)),
            Group(caption.items, move(left, 0.8, min(1, room / caption.size.width))),
        ]
        if ruler := fitting_ruler(room, self.language):
            items.append(Group((ruler,), move(left, 4.4)))
        return items

    def _fold_line(self) -> Shape:
        block, paper = self.tiling.block, self.tiling.paper
        if self.tiling.across:
            return marks.dashed((((paper.width / 2, block.y), (paper.width / 2, block.bottom)),))
        return marks.dashed((((block.x, paper.height / 2), (block.right, paper.height / 2)),))
