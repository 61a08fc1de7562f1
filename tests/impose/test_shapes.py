"""Round and hexagonal pieces and tiled boards, judged by rendered pixels."""

import math
from itertools import combinations

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from kit import pictures, texts
from PIL import Image, ImageChops

from cardgen.export.pdf import write_pdf
from cardgen.impose.grid import best_grid, thrifty_scales
from cardgen.impose.pieces import Piece, PieceRun
from cardgen.impose.sheets import impose, plan_layout
from cardgen.model.frame import Frame, Shape
from cardgen.model.geometry import around, rectangle
from cardgen.model.outline import beyond, corners, outline
from cardgen.model.printer import SIDES, Printer
from cardgen.model.units import CARD_SIZES, Box, Size
from cardgen.runtime.diagnostics import CardgenError

PIXELS = 4
BLEED = (0, 200, 0)
SPOT = (255, 0, 0)


def pdf_of(sheets):
    return write_pdf([page for sheet in sheets for page in sheet if page])


def region(picture, colour):
    """The box round all pixels of one colour, in mm."""
    red, green, blue = ImageChops.difference(picture, Image.new("RGB", picture.size, colour)).split()
    box = ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda level: 255 * (level == 0)).getbbox()
    return box and [edge / PIXELS for edge in box]


def at(picture, x, y):
    return picture.getpixel((int(x * PIXELS), int(y * PIXELS)))


def seen_through(back, printer, across):
    """The back page as it lies behind the front, on a printer that drifts by as much as the offset corrects."""
    if printer.duplex:
        back = ImageChops.offset(back, *(round(-shift * PIXELS) for shift in printer.back_offset))
    return back.transpose(Image.Transpose.FLIP_LEFT_RIGHT if across else Image.Transpose.FLIP_TOP_BOTTOM)


def middles(shape, size, grown):
    """Of the outline's edges."""
    points = corners(shape, size, grown)
    return [((x + points[n - 1][0]) / 2, (y + points[n - 1][1]) / 2) for n, (x, y) in enumerate(points)]


def token(shape, size, number, side):
    """Its own colour inside the cut, and a spot near the top: on the left in front, and on the right behind."""
    spot = Box(size.width / 2 + (1 if side else -4), size.height / 4, 3, 3)
    items = [Shape(outline(shape, size, -1), (side, number * 8, 200)), Shape(rectangle(spot), (255, number * 8, side))]
    return Frame(size, items, BLEED)


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("sides", ["long-edge", "short-edge", "fold"])
@pytest.mark.parametrize(
    ("shape", "size"), [("circle", Size(25, 25)), ("hexagon", Size(30, 30)), ("hexagon", Size(38, 24))]
)
def test_each_back_lies_behind_its_front(shape, size, sides, gaps):
    printer = Printer(paper="120x150mm", sides=sides, gaps=gaps, back_offset=(2, -1.5))
    grid = plan_layout(size, printer, shape)
    count = grid.capacity - 1
    pieces = [Piece(token(shape, size, n, 0), token(shape, size, n, 1)) for n in range(count)]
    pages = pictures(pdf_of(impose([PieceRun(pieces)], size, printer, shape=shape)), 25.4 * PIXELS)
    front, back = pages[0], seen_through(pages[-1], printer, grid.across)
    assert count >= 2 and len(pages) == 1 + printer.duplex
    for n in range(count):
        for shown, behind in ((0, n * 8, 200), (1, n * 8, 200)), ((255, n * 8, 0), (255, n * 8, 1)):
            assert region(back, behind) == pytest.approx(region(front, shown), abs=0.3)


@pytest.mark.parametrize(("gaps", "bleed"), [(False, 1.5), (True, 3)])
@pytest.mark.parametrize("shape", ["circle", "hexagon"])
def test_bleed_and_cut_follow_the_shape_and_the_back_is_unmarked(shape, gaps, bleed):
    size, printer = Size(40, 40), Printer(paper="70x80mm", gaps=gaps)
    face = Frame(size, [], BLEED)
    grid = plan_layout(size, printer, shape)
    front, back = pictures(pdf_of(impose([PieceRun([Piece(face, face)])], size, printer, shape=shape)), 25.4 * PIXELS)
    for page, slot in (front, grid.front(0)), (back, grid.back(0)):
        place = slot.matrix(size)
        assert {at(page, *place.point(*point)) for point in middles(shape, size, bleed - 0.4)} == {BLEED}
        assert {at(page, *place.point(*point)) for point in middles(shape, size, bleed + 0.5)} == {(255, 255, 255)}
        crossings = zip(*(middles(shape, size, grown) for grown in (-0.1, 0, 0.1)), strict=True)
        lined = {any(at(page, *place.point(*point)) != BLEED for point in near) for near in crossings}
        assert lined == {page is front}


@settings(max_examples=25)
@given(
    st.sampled_from(["circle", "hexagon"]),
    st.builds(Size, st.integers(30, 90), st.integers(30, 90)),
    st.sampled_from(list(SIDES)),
    st.booleans(),
)
def test_pieces_keep_their_bleed_and_stay_inside_the_margin(shape, size, sides, gaps):
    grid = best_grid(size, Printer(paper="b5", sides=sides, gaps=gaps), shape)
    assume(grid.capacity)
    slots = [grid.front(n) for n in range(grid.capacity)]
    slots += [grid.back(n) for n in range(grid.capacity) if sides == "fold"]
    printable = Box(0, 0, *grid.paper).grown(-5 - 3 * gaps)
    for slot in slots:
        assert printable.holds(around(slot.matrix(size).point(*point) for point in corners(shape, size)))
    # Two equal, symmetric, convex shapes overlap just when the point half way between their centres is in both.
    for one, other in combinations(slots, 2):
        x, y = ((a - b) / 2 for a, b in zip(one.cell.centre, other.cell.centre, strict=True))
        x, y = (y, x) if grid.turned else (x, y)
        assert beyond(shape, size, (size.width / 2 + x, size.height / 2 + y)) > 0.5 * grid.gap / 2


@pytest.mark.parametrize(
    ("shape", "side", "in_rows", "nested"), [("circle", 25, 70, 76), ("hexagon", 50, 20, 22), ("circle", 90, 6, 6)]
)
def test_nesting_holds_at_least_as_many_as_plain_rows(shape, side, in_rows, nested):
    grid = plan_layout(Size(side, side), Printer(), shape)
    assert (grid.capacity, grid.staggered) == (nested, nested > in_rows)


def test_a_hexagon_in_a_square_is_regular_and_grows_evenly():
    size = Size(50, 50)
    points = corners("hexagon", size)
    assert [math.dist(points[n - 1], points[n]) for n in range(6)] == pytest.approx([25] * 6)
    for box in size, Size(60, 30), Size(30, 60):
        assert [beyond("hexagon", box, point) for point in corners("hexagon", box, 3)] == pytest.approx([3] * 6)


def chequered(size, mirrored=False):
    """10 mm squares, each in its own colour."""
    squares = []
    for x in range(0, int(size.width), 10):
        for y in range(0, int(size.height), 10):
            left = size.width - 10 - x if mirrored else x
            squares.append(Shape(rectangle(Box(left, y, 10, 10)), (x // 2, y // 2, 100 + mirrored)))
    return Frame(size, squares, BLEED)


@pytest.mark.parametrize("sides", SIDES)
@pytest.mark.parametrize(("size", "turned"), [(Size(160, 200), False), (Size(240, 150), True)])
def test_a_board_is_whole_at_true_size_with_its_back_behind_it(size, turned, sides):
    paper = "250x120mm" if sides == "fold" else "110x150mm"
    printer = Printer(paper=paper, sides=sides, back_offset=(-1, 2))
    tiling = plan_layout(size, printer, "board")
    sheets = impose([PieceRun([Piece(chequered(size), chequered(size, True))])], size, printer, shape="board")
    assert len(sheets) == tiling.sheets(1) and (sides == "fold" or tiling.turned == turned)
    assert all((sheet.back is not None) == printer.duplex for sheet in sheets)
    words = texts(write_pdf([sheet.front for sheet in sheets]))
    assert all(tile.name in words[0] and tile.name in words[n] for n, tile in enumerate(tiling.tiles, 1))
    whole = Image.new("RGB", (int(size.width * PIXELS), int(size.height * PIXELS)))
    for tile, sheet in zip(tiling.tiles, sheets[1:], strict=True):
        pages = pictures(pdf_of([sheet]), 25.4 * PIXELS)
        x, y = (math.ceil(edge / 10) * 10 + 10 for edge in tile.cell[:2])
        if sides != "fronts":
            behind = region(seen_through(pages[-1], printer, tiling.across), (x // 2, y // 2, 101))
            assert behind == pytest.approx(region(pages[0], (x // 2, y // 2, 100)), abs=0.3)
        # Each sheet is laid on by one square of its picture, and cut to its share.
        upright = pages[0].rotate(90 * tiling.turned, expand=True)
        left, top, _, _ = region(upright, (x // 2, y // 2, 100))
        share = tile.cell._replace(x=left + tile.cell.x - x, y=top + tile.cell.y - y)
        cut = upright.crop([round(edge * PIXELS) for edge in (share.x, share.y, share.right, share.bottom)])
        whole.paste(cut, (round(tile.cell.x * PIXELS), round(tile.cell.y * PIXELS)))
        if tile.column + 1 < tiling.columns:
            assert at(upright, share.right + 9, share.y + 2)[2] == 100
    for x in range(0, int(size.width), 10):
        for y in range(0, int(size.height), 10):
            assert at(whole, x + 1.1, y + 1.1) == at(whole, x + 8.9, y + 8.9) == (x // 2, y // 2, 100)


def test_a_board_that_fits_is_one_sheet():
    size = Size(200, 280)
    assert len(impose([PieceRun([Piece(Frame(size))])], size, Printer(), shape="board")) == 1


@pytest.mark.parametrize(("paper", "told"), [("100x120mm", "limit of 200 sheets"), ("50x60mm", "too small")])
def test_a_board_on_too_many_sheets_is_refused(paper, told):
    with pytest.raises(CardgenError, match=f"(?s){told}.*larger paper"):
        plan_layout(Size(2000, 2000), Printer(paper=paper), "board")


def test_cuts_are_counted_for_each_sheet():
    poker = CARD_SIZES["poker"]
    assert [plan_layout(poker, Printer()).cuts(count) for count in (0, 1, 4, 9, 10)] == [0, 4, 7, 8, 12]
    assert plan_layout(poker, Printer(gaps=True, paper="b5")).cuts(4) == 8
    assert plan_layout(Size(420, 420), Printer(), "board").cuts(1) == 17


def test_smaller_cards_are_printed_to_scale_and_save_sheets():
    poker = CARD_SIZES["poker"]
    scales = thrifty_scales(poker, Printer(), "card", 0.6)
    assert list(scales.items())[:2] == [(1, 9), (0.91, 10)]
    face = Frame(poker, [Shape(rectangle(Box(0, 0, *poker).grown(-5)), SPOT)])
    assert len(impose([PieceRun([Piece(face)] * 10)], poker, Printer(), scale=0.91)) == 1
    (page,) = pictures(
        pdf_of(impose([PieceRun([Piece(face)])], poker, Printer(sides="fronts"), scale=0.5)), 25.4 * PIXELS
    )
    left, top, right, bottom = region(page, SPOT)
    assert sorted([right - left, bottom - top]) == pytest.approx([26.5, 39], abs=0.5)


@pytest.mark.parametrize(("shape", "side"), [("circle", 20), ("circle", 25.4), ("circle", 30), ("hexagon", 25)])
def test_a_full_sheet_of_tokens_has_its_caption_and_ruler(shape, side):
    size = Size(side, side)
    full = plan_layout(size, Printer(), shape).capacity
    face = Frame(size, [], BLEED)
    (sheet,) = impose([PieceRun([Piece(face, face)] * full)], size, Printer(), shape=shape, title="Coins")
    front, back = texts(pdf_of([sheet]))
    assert "Coins" in front and "mm" in front and "backs" in back
