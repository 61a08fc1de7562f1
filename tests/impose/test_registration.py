"""Every card, at true size and inside the margin, with its own back behind it the same way up."""

import re
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from kit import MM, pictures, reader, run, write_game
from PIL import Image, ImageChops

from cardgen.impose.pieces import Piece, PieceRun
from cardgen.impose.sheets import impose, plan_layout
from cardgen.model.frame import Frame, Shape, leaves
from cardgen.model.geometry import bounds, polyline
from cardgen.model.printer import SIDES, Printer
from cardgen.model.units import CARD_SIZES, PAPERS, Box, Size, parse_size
from cardgen.runtime.diagnostics import CardgenError

papers = st.sampled_from(list(PAPERS)) | st.builds("{}x{}mm".format, st.integers(90, 450), st.integers(90, 450))
sizes = st.sampled_from(list(CARD_SIZES.values())) | st.builds(Size, st.floats(20, 130), st.floats(20, 130))


def face(size, number, side):
    """Its one shape runs from the top left to the top right to the bottom right, and its colour names it."""
    return Frame(size, [Shape(polyline((0, 0), (size.width, 0), size), (number, side, 7))])


def corners(page, side):
    found = [(shape, matrix) for shape, matrix in leaves(page.frame.items) if getattr(shape, "fill", None)]
    return [
        (shape.fill[0], [matrix.point(*p) for p in shape.path[0]]) for shape, matrix in found if shape.fill[1] == side
    ]


def through(point, paper, across):
    return (paper.width - point[0], point[1]) if across else (point[0], paper.height - point[1])


def meets(front, back, paper, across):
    # Seen through the paper, the back's top right is the front's top left.
    return [*through(back[1], paper, across), *through(back[0], paper, across)] == pytest.approx([*front[0], *front[1]])


@settings(max_examples=250)
@given(
    sizes,
    papers,
    st.lists(st.integers(1, 7), min_size=1, max_size=6),
    st.sampled_from(list(SIDES)),
    st.sampled_from([0, 3, 5, 6.7]),
    st.booleans(),
)
def test_each_card_meets_its_own_back(size, paper, counts, sides, margin, gaps):
    printer = Printer(paper=paper, sides=sides, margin=margin, gaps=gaps)
    pieces = [Piece(face(size, n, 0), face(size, n, 1)) for n, count in enumerate(counts) for _ in range(count)]
    try:
        sheets = impose([PieceRun(pieces)], size, printer)
    except CardgenError:
        assert max(size) * (2 if sides == "fold" else 1) + 2 * margin + 12 * gaps > min(printer.size)
        assume(False)
    sheet_size, seen = printer.size, Counter()
    printable = Box(0, 0, *sheet_size).grown(-margin)
    long_is_upright = sheet_size.height >= sheet_size.width
    flips = {"long-edge": [long_is_upright], "short-edge": [not long_is_upright], "fold": [True, False]}.get(sides)
    for sheet in sheets:
        fronts, backs = corners(sheet.front, 0), corners(sheet.back or sheet.front, 1)
        boxes = [bounds((tuple(points),)) for _, points in fronts + (backs if sides == "fold" else [])]
        assert fronts and (sheet.back is not None) == sides.endswith("edge")
        assert all(
            printable.holds(box.grown(3 * gaps)) and sorted(box.size) == pytest.approx(sorted(size)) for box in boxes
        )
        assert not [1 for n, box in enumerate(boxes) for other in boxes[:n] if box.grown(3 * gaps - 0.01).meets(other)]
        assert len(backs) == (len(fronts) if flips else 0)
        assert not flips or any(
            all(any(n == m and meets(front, back, sheet_size, across) for m, back in backs) for n, front in fronts)
            for across in flips
        )
        seen.update(number for number, _ in fronts)
    assert seen == dict(enumerate(counts))


@settings(max_examples=120)
@given(sizes, papers, st.integers(1, 30), st.sampled_from(list(SIDES)), st.booleans(), st.booleans())
def test_every_cut_has_a_mark_and_none_lies_on_a_face(size, paper, count, sides, gaps, mono):
    printer = Printer(paper=paper, sides=sides, gaps=gaps)
    try:
        page = impose([PieceRun([Piece(face(size, 0, 0), face(size, 0, 1))] * count)], size, printer, mono=mono)[
            -1
        ].front
    except CardgenError:
        assume(False)
    cards = [bounds((tuple(points),)) for _, points in corners(page, 0)]
    printable = Box(0, 0, *printer.size).grown(-5)
    marks = []
    for item, matrix in leaves(page.frame.items):
        if not isinstance(item, Shape):
            assert printable.holds(matrix.box(item.box)) and not any(matrix.box(item.box).meets(card) for card in cards)
        elif item.stroke and item.width == 0.1:
            marks += [bounds((line[n : n + 2],)) for line in item.path for n in range(len(line) - 1)]
    assert all(printable.holds(mark) for mark in marks)
    assert not any(mark.grown(0.001).meets(card.grown(-0.01)) for mark in marks for card in cards)
    for card in cards:
        for x in card.x, card.right:
            assert sum(abs(mark.x - x) < 0.001 and mark.width < 0.001 for mark in marks) >= 2
        for y in card.y, card.bottom:
            assert sum(abs(mark.y - y) < 0.001 and mark.height < 0.001 for mark in marks) >= 2


@pytest.mark.parametrize(
    ("paper", "poker", "square"),
    [("a4", 9, 12), ("letter", 9, 12), ("b4", 12, 15), ("b5", 4, 6), ("a3", 18, 24), ("199x274mm", 9, 12)],
)
def test_cards_on_a_sheet(paper, poker, square):
    held = [plan_layout(CARD_SIZES[name], Printer(paper=paper)).capacity for name in ("poker", "square")]
    assert held == [poker, square]


# Each card has its own colour, a red spot at its top left on the front, and one at its top right on the back.
SIDE = """elements:
  - {type: rect, box: [1, 1, "{{ width - 2 }}", "{{ height - 2 }}"], fill: "{{ card.colour }}"}
  - {type: rect, box: ["{{ 3 if side == 'front' else width - 9 }}", 3, 6, 6], fill: "{{ card.spot }}"}
"""


def region(picture, colour):
    """The box around all pixels of one colour, in mm."""
    red, green, blue = ImageChops.difference(picture, Image.new("RGB", picture.size, colour)).split()
    box = ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda level: 255 * (level == 0)).getbbox()
    return box and [edge / 4 for edge in box]


def coloured_game(folder, size, count):
    rows = "".join(
        f"  - {{id: c{n}, colour: '#00{n * 8 + 8:02x}c0', spot: '#ff00{n * 8:02x}'}}\n" for n in range(count)
    )
    head = f"format: 1\nid: demo\ntitle: Demo\ncard_size: {size}\nfront: front\n"
    return write_game(folder, "cards:\n" + rows, SIDE, SIDE, head=head)


@pytest.mark.parametrize(
    ("size", "paper", "count", "sides", "sheets"),
    [
        ("poker", "a4", 9, "long-edge", 1),
        ("poker", "a4", 11, "short-edge", 2),
        ("poker", "a3", 5, "long-edge", 1),
        ("poker", "a3", 18, "short-edge", 1),
        ("business", "b5", 9, "long-edge", 2),
        ("tarot", "297x210mm", 3, "long-edge", 1),
        ("square", "297x210mm", 13, "short-edge", 2),
    ],
)
def test_rendered_pages_register(tmp_path, size, paper, count, sides, sheets):
    result = run("build", coloured_game(tmp_path, size, count), "--out", tmp_path, "--paper", paper, "--sides", sides)
    assert result.exit_code == 0, result.output
    pages = pictures(tmp_path / "demo/cards.pdf", 101.6)
    assert len(pages) == 2 * sheets
    assert [float(side) / MM for side in reader(tmp_path / "demo/cards.pdf").pages[0].mediabox[2:]] == pytest.approx(
        parse_size(paper, PAPERS), abs=0.01
    )
    across = (sides == "long-edge") == (pages[0].height > pages[0].width)
    flip = Image.Transpose.FLIP_LEFT_RIGHT if across else Image.Transpose.FLIP_TOP_BOTTOM
    pairs = [(front, back.transpose(flip)) for front, back in zip(pages[::2], pages[1::2], strict=True)]
    for n in range(count):
        ((front, back),) = [pair for pair in pairs if region(pair[0], (0, n * 8 + 8, 192))]
        left, top, right, bottom = region(front, (0, n * 8 + 8, 192))
        assert sorted([right - left + 2, bottom - top + 2]) == pytest.approx(sorted(CARD_SIZES[size]), abs=0.55)
        for colour in (0, n * 8 + 8, 192), (255, 0, n * 8):
            assert region(back, colour) == pytest.approx(region(front, colour), abs=0.55)


def test_back_offset_moves_only_the_backs_right_and_down(tmp_path):
    game = coloured_game(tmp_path, "poker", 1)
    found = []
    for offset in "0,0", "2,-1.5":
        run("build", game, "--out", tmp_path, "--back-offset", offset)
        found.append([region(page, (0, 8, 192)) for page in pictures(tmp_path / "demo/cards.pdf", 101.6)])
    assert found[0][0] == found[1][0]
    assert [new - old for old, new in zip(found[0][1], found[1][1], strict=True)] == pytest.approx(
        [2, -1.5] * 2, abs=0.26
    )


@pytest.mark.parametrize(("options", "box"), [([], [7.5, 13.5, 202.5, 107.5]), (["--gaps"], [11, 10.5, 199, 148.5])])
def test_bleed_surrounds_a_part_filled_block_and_leaves_empty_slots_blank(tmp_path, options, box):
    game = write_game(tmp_path, "cards: [{id: a, count: 3}]\n", 'background: "#00c000"\n')
    run("build", game, "--out", tmp_path, *options)
    (page,) = pictures(tmp_path / "demo/cards.pdf", 101.6)
    assert region(page, (0, 192, 0)) == pytest.approx(box, abs=0.3)
    assert page.getpixel((600, 480)) == (255, 255, 255)


def test_a_plain_deck_imports_no_box_board_or_test_sheet(tmp_path):
    build = f"import sys; from cardgen import api; api.build({str(write_game(tmp_path))!r}, None); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", build], capture_output=True, text=True, check=True).stdout.split()
    assert "cardgen.impose.sheets" in loaded
    assert not [name for name in loaded if re.match(r"cardgen.*\.(board|boxes|carton|calibration|games|one_ink)", name)]
