"""The sheet that shows how a board's tiles go together."""

from collections.abc import Sequence

from cardgen.impose.slug import Captions
from cardgen.impose.tiling import OVERLAP, Tiling
from cardgen.model.frame import BLACK, WHITE, Frame, Group, Item, Shape, placed
from cardgen.model.geometry import centre_on, move, rectangle
from cardgen.model.units import Box, Size
from cardgen.runtime.messages import msg, msgn, worded
from cardgen.text.label import label, note
from cardgen.text.style import Style

# One design is scaled to the paper. Its height follows the paper's, down to the least.
_WIDTH, _LEAST_HEIGHT = 180.0, 150.0
_STEPS_TOP, _STEP_HEIGHT = 24.0, 13.0
_MOST_SHOWN = 4
_GAP = 6.0


def board_map(faces: Sequence[Frame], tiling: Tiling, printable: Box, captions: Captions) -> Item:
    """The steps, and the first few distinct boards in small with the name of each sheet."""
    room = printable.grown(-0.04 * min(printable.size))
    design = Size(_WIDTH, max(_LEAST_HEIGHT, _WIDTH * room.height / room.width))
    language = captions.language
    count = tiling.columns * tiling.rows
    title = msgn("A {size} board on {n} sheet", "A {size} board on {n} sheets", count, size=tiling.board)
    caption = label(captions.of("", 1, msg("map of the sheets")), 8, captions.fonts)
    items: list[Item] = [
        Group(caption.items, move(0, 0, min(1, _WIDTH / caption.size.width))),
        *note(worded(title, language), Box(0, 7, _WIDTH, 11), Style(18, bold=True), middle=True),
    ]
    top = _STEPS_TOP
    for number, step in enumerate(_steps(), 1):
        items.append(Group(label(str(number), 12, bold=True).items, move(0, top)))
        items += note(worded(step, language), Box(7, top, _WIDTH - 7, _STEP_HEIGHT - 1), Style(10.5, line_height=1.45))
        top += _STEP_HEIGHT
    shown = faces[:_MOST_SHOWN]
    places = _places(len(shown), Box(0, top + 2, _WIDTH, design.height - top - 2))
    for face, place in zip(shown, places, strict=True):
        items.append(_small_board(face, tiling, place))
    scale = min(room.width / design.width, room.height / design.height)
    return Group(tuple(items), centre_on(design, *room.centre, scale))


def _steps() -> list[str]:
    return [
        msg("Print at actual size (100%), and check the ruler on each sheet. This sheet is not part of the board."),
        msg("Cut each sheet along its solid lines. Do not cut the dashed ones: the strip beyond them is for glue."),
        msg(
            "Start from A1, and work along each row. Lay each sheet {overlap:g} mm over those to its left and above it,"
            " so that its edges just cover the dashed lines and the picture meets.",
            overlap=OVERLAP,
        ),
    ]


def _places(count: int, room: Box) -> list[Box]:
    columns = min(count, 2)
    rows = 1 if count <= 2 else 2
    width = (room.width - (columns - 1) * _GAP) / columns
    height = (room.height - (rows - 1) * _GAP) / rows
    places = []
    for index in range(count):
        row, column = divmod(index, columns)
        places.append(Box(room.x + column * (width + _GAP), room.y + row * (height + _GAP), width, height))
    return places


def _small_board(face: Frame, tiling: Tiling, place: Box) -> Group:
    zoom = min(place.width / tiling.board.width, place.height / tiling.board.height)
    size = Size(tiling.board.width * zoom, tiling.board.height * zoom)
    cells = [move(0, 0, zoom).box(tile.cell) for tile in tiling.tiles]
    edges = tuple(line for cell in cells for line in rectangle(cell))
    items: list[Item] = [
        placed(face, move(0, 0, size.width / face.size.width)),
        Shape(edges, None, WHITE, 0.9),
        Shape(edges, None, BLACK, 0.3),
    ]
    for tile, cell in zip(tiling.tiles, cells, strict=True):
        name = label(tile.name, 16, bold=True)
        plate = Box(0, 0, *name.size).grown(2)
        scale = min(1, 0.7 * cell.width / plate.width, 0.7 * cell.height / plate.height)
        plated = Shape(rectangle(plate, 2), WHITE, BLACK, 0.3), *name.items
        items.append(Group(plated, centre_on(name.size, *cell.centre, scale)))
    return Group(tuple(items), move(place.centre[0] - size.width / 2, place.y))
