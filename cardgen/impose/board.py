"""A board that is larger than the paper, printed in parts at true size, to trim, overlap and glue."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.impose.grid import flipped, printable_area
from cardgen.impose.marks import Captions, dashed, fitting_ruler, inked, letter_tag
from cardgen.impose.pieces import Half, Piece, PieceRun, PrintSheet, front_words
from cardgen.model.frame import BLACK, WHITE, Frame, Group, Item, Page, Shape, placed
from cardgen.model.geometry import Matrix, Segment, centre_on, move, polyline, rectangle, turn
from cardgen.model.lettering import Style
from cardgen.model.printer import Printer
from cardgen.model.units import BLEED, EPSILON, Box, Size
from cardgen.runtime import limits
from cardgen.runtime.diagnostics import Fault
from cardgen.runtime.messages import msg, msgn, worded
from cardgen.runtime.options import Option
from cardgen.runtime.progress import tracked
from cardgen.text.fitting import label, note

# How far the picture runs on under the next sheet, for the glue.
_OVERLAP = 10.0
# The strip above each tile, for its name, caption and ruler.
_HEAD = 9.0
_LEAST_TILE = 30.0
# Lines lie just outside what shows, so that the blade or the next sheet takes all of them away.
_ASIDE = 0.2
# The map is one design, scaled to the paper. Its height follows the paper's, down to the least.
_MAP_WIDTH, _LEAST_MAP_HEIGHT = 180.0, 150.0
_MOST_SHOWN, _MAP_GAP = 4, 6.0
_STEPS = (
    msg("Print at actual size (100%), and check the ruler on each sheet. This sheet is not part of the board."),
    msg("Cut each sheet along its solid lines. Do not cut the dashed ones: the strip beyond them is for glue."),
    msg(
        "Start from A1, and work along each row. Lay each sheet {overlap:g} mm over those to its left and above it,"
        " so that its edges just cover the dashed lines and the picture meets.",
        overlap=_OVERLAP,
    ),
)


class Tile(NamedTuple):
    """One sheet's share, in the board's coordinates. `cell` shows in the end, and `window` is all that is printed."""

    row: int
    column: int
    cell: Box
    window: Box

    @property
    def name(self) -> str:
        """As a spreadsheet names its cells."""
        letters, rest = "", self.column + 1
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"


class Tiling(NamedTuple):
    """Each tile takes the same `block` of its page, lying on its side if `turned`.

    `across` says that the sheet flips, or folds, from left to right.
    """

    paper: Size
    board: Size
    block: Box
    turned: bool
    columns: int
    rows: int
    across: bool
    folded: bool

    @property
    def tiles(self) -> list[Tile]:
        """In reading order, which is also the order to glue them in."""
        return [self.tile(row, column) for row in range(self.rows) for column in range(self.columns)]

    def tile(self, row: int, column: int) -> Tile:
        """They are equal, so none is a sliver."""
        width, height = self.board.width / self.columns, self.board.height / self.rows
        cell = Box(column * width, row * height, width, height)
        right = _OVERLAP if column + 1 < self.columns else BLEED
        below = _OVERLAP if row + 1 < self.rows else BLEED
        return Tile(
            row, column, cell, Box(cell.x - BLEED, cell.y - BLEED, BLEED + width + right, BLEED + height + below)
        )

    def sheets(self, pieces: int) -> int:
        """With the one that has the map."""
        return 1 + pieces * self.columns * self.rows if pieces else 0

    def cuts(self, pieces: int) -> int:
        """The top and left of each tile, and the board's own right and bottom."""
        return pieces * (2 * self.columns * self.rows + self.columns + self.rows)


def plan_tiling(board: Size, printer: Printer) -> Tiling:
    """The tiling with fewest sheets. Upright wins a tie."""
    block, across, folded = printable_area(printer), printer.mirrors_across, printer.sides == "fold"
    if folded:
        across = block.width > block.height
        block = block._replace(width=block.width / 2 - 1) if across else block._replace(height=block.height / 2 - 1)
    tilings = []
    for turned, area in (False, block.size), (True, block.size.turned()):
        columns, rows = _tiles_along(board.width, area.width), _tiles_along(board.height, area.height - _HEAD)
        if columns and rows:
            tilings.append(Tiling(printer.size, board, block, turned, columns, rows, across, folded))
    hint = msg("use larger paper, such as {paper}, or make the board smaller", paper=Option("paper", "a3"))
    if not tilings:
        message = msg("{paper} paper is too small to print a board in parts", paper=printer.paper_name)
        raise Fault("paper", message, hint)
    best = min(tilings, key=lambda tiling: tiling.columns * tiling.rows)
    if best.columns * best.rows > limits.BOARD_SHEETS.most:
        raise Fault("limit", limits.BOARD_SHEETS.fault().diagnostics[0].message, hint)
    return best


def _tiles_along(length: float, room: float) -> int:
    """0 if the room is too small to be worth gluing."""
    if length + 2 * BLEED <= room + EPSILON:
        return 1
    share = room - BLEED - _OVERLAP
    return math.ceil(length / share - EPSILON) if share >= _LEAST_TILE else 0


def board_sheets(
    runs: Sequence[PieceRun], tiling: Tiling, printer: Printer, scale: float, captions: Captions
) -> list[PrintSheet]:
    """The map, and then each board's tiles."""
    boards = [(run.name, piece) for run in runs for piece in run.pieces]
    if not boards:
        return []
    faces = list(dict.fromkeys(piece.front for _, piece in boards))[:_MOST_SHOWN]
    # A blank back keeps each later back behind its own front.
    sides: list[tuple[list[Item], list[Item]]] = [([_map(faces, tiling, printable_area(printer), captions)], [])]
    for number, (name, piece) in enumerate(tracked(boards, msg("Laying out sheets"), len(boards)), 1):
        words = front_words([piece], tiling.folded)
        if len(boards) > 1:
            words.insert(0, msg("board {number}", number=number))
        for tile in tiling.tiles:
            caption = captions.of(name, len(sides) + 1, words)
            sides.append(_tile_sides(piece, tile, tiling, scale, caption, captions.language))
    sheets = []
    for front, back in sides:
        behind = Page(Frame(tiling.paper, [Group(tuple(back), move(*printer.back_offset))]))
        sheets.append(PrintSheet(Page(Frame(tiling.paper, front)), behind if printer.duplex else None))
    return sheets


def _tile_sides(
    piece: Piece | Half, tile: Tile, tiling: Tiling, scale: float, caption: Frame, language: str
) -> tuple[list[Item], list[Item]]:
    block, paper = tiling.block, tiling.paper
    # The block as seen with the board upright, and the way from there to the page.
    area, pose = block.size, move(block.x, block.y)
    if tiling.turned:
        area, pose = area.turned(), turn(90).then(move(block.right, block.y))
    # Every tile has its top left corner at the same point.
    largest = tiling.tile(0, 0).window
    left, top = (area.width - largest.width) / 2, (_HEAD + area.height - largest.height) / 2
    place = move(left - tile.window.x, top - tile.window.y).then(pose)
    face = Group((piece.front,), move(0, 0, scale)), *letter_tag(piece, Box(0, 0, *tiling.board))
    front: list[Item] = [
        Group(face, place, rectangle(tile.window)),
        Group(_edges(tile, tiling, language), place),
        Group(_head(tile, caption, area.width, language), pose),
    ]
    back: list[Item] = []
    if piece.back:
        # Overlaps show from behind, so nothing marks them there.
        over = flipped(tiling.board, across=True)
        behind = over.then(place).then(flipped(paper, tiling.across))
        back = [Group((Group((piece.back,), move(0, 0, scale)),), behind, rectangle(over.box(tile.window)))]
    if not tiling.folded:
        return front, back
    x, y = paper.width / 2, paper.height / 2
    fold = polyline((x, block.y), (x, block.bottom)) if tiling.across else polyline((block.x, y), (block.right, y))
    return [*front, *back, dashed(fold)], []


def _edges(tile: Tile, tiling: Tiling, language: str) -> tuple[Item, ...]:
    """A solid line at each edge to cut, and a dashed one where the next sheet's edge goes."""
    row, column, cell, window = tile
    edge = cell.grown(_ASIDE)
    left, right = (((x, window.y), (x, window.bottom)) for x in (edge.x, edge.right))
    top, bottom = (((window.x, y), (window.right, y)) for y in (edge.y, edge.bottom))
    joins: list[tuple[Segment, ...]] = []
    notes = []
    if column + 1 < tiling.columns:
        joins.append(right)
        at = turn(-90).then(move(cell.right + _OVERLAP / 2, cell.centre[1]))
        notes.append(_glue_note(tiling.tile(row, column + 1), at, cell.height, language))
    if row + 1 < tiling.rows:
        joins.append(bottom)
        at = move(cell.centre[0], cell.bottom + _OVERLAP / 2)
        notes.append(_glue_note(tiling.tile(row + 1, column), at, cell.width, language))
    cuts = tuple(line for line in (left, top, right, bottom) if line not in joins)
    dashes = [Shape(tuple(joins), None, WHITE, 2 * _ASIDE), dashed(tuple(joins))] if joins else []
    return *inked(cuts, 2 * _ASIDE), *notes, *dashes


def _glue_note(neighbour: Tile, at: Matrix, room: float, language: str) -> Group:
    text = label(worded(msg("glue {sheet} here", sheet=neighbour.name), language), 9, bold=True)
    plate = Box(0, 0, *text.size).grown(1.2)
    scale = min(1, (room - 2) / plate.width)
    return Group((Shape(rectangle(plate, 1.2), WHITE), *text.items), centre_on(text.size, 0, 0, scale).then(at))


def _head(tile: Tile, caption: Frame, width: float, language: str) -> tuple[Item, ...]:
    name = label(tile.name, 20, bold=True)
    left = name.size.width + 4
    room = width - left - 1
    items = Group(name.items, move(1, 0.3)), Group(caption.items, move(left, 0.8, min(1, room / caption.size.width)))
    ruler = fitting_ruler(room, language)
    return (*items, Group((ruler,), move(left, 4.4))) if ruler else items


def _map(faces: Sequence[Frame], tiling: Tiling, printable: Box, captions: Captions) -> Item:
    """The steps, and each face in small with the names of its sheets."""
    room = printable.grown(-0.04 * min(printable.size))
    design = Size(_MAP_WIDTH, max(_LEAST_MAP_HEIGHT, _MAP_WIDTH * room.height / room.width))
    title = msgn("A {size} board on {n} sheet", "A {size} board on {n} sheets", len(tiling.tiles), size=tiling.board)
    caption = captions.of("", 1, [msg("map of the sheets")], 8)
    items: list[Item] = [
        Group(caption.items, move(0, 0, min(1, _MAP_WIDTH / caption.size.width))),
        *note(worded(title, captions.language), Box(0, 7, _MAP_WIDTH, 11), Style(18, bold=True), middle=True),
    ]
    top = 24
    for number, step in enumerate(_STEPS, 1):
        items.append(Group(label(str(number), 12, bold=True).items, move(0, top)))
        items += note(worded(step, captions.language), Box(7, top, _MAP_WIDTH - 7, 12), Style(10.5, line_height=1.45))
        top += 13
    columns, rows = min(len(faces), 2), math.ceil(len(faces) / 2)
    across, down = (design.width + _MAP_GAP) / columns, (design.height - top - 2 + _MAP_GAP) / rows
    for index, face in enumerate(faces):
        row, column = divmod(index, columns)
        place = Box(column * across, top + 2 + row * down, across - _MAP_GAP, down - _MAP_GAP)
        items.append(_small_board(face, tiling, place))
    scale = min(room.width / design.width, room.height / design.height)
    return Group(tuple(items), centre_on(design, *room.centre, scale))


def _small_board(face: Frame, tiling: Tiling, place: Box) -> Group:
    zoom = min(place.width / tiling.board.width, place.height / tiling.board.height)
    width = tiling.board.width * zoom
    cells = {tile.name: move(0, 0, zoom).box(tile.cell) for tile in tiling.tiles}
    edges = tuple(line for cell in cells.values() for line in rectangle(cell))
    items: list[Item] = [placed(face, move(0, 0, width / face.size.width))]
    items += [Shape(edges, None, WHITE, 0.9), Shape(edges, None, BLACK, 0.3)]
    for name, cell in cells.items():
        text = label(name, 16, bold=True)
        plate = Box(0, 0, *text.size).grown(2)
        scale = min(1, 0.7 * cell.width / plate.width, 0.7 * cell.height / plate.height)
        plated = Shape(rectangle(plate, 2), WHITE, BLACK, 0.3), *text.items
        items.append(Group(plated, centre_on(text.size, *cell.centre, scale)))
    return Group(tuple(items), move(place.centre[0] - width / 2, place.y))
