"""The test sheet, printed on a simulated printer that shifts its backs, and read as a person would read it."""

import ctypes
import math
import re
from contextlib import closing

import pypdfium2
import pytest
from kit import MM, ink, pictures, reader, run, texts, write_game
from PIL import Image, ImageChops, ImageOps

from cardgen.jobs.calibration import calibration_batch
from cardgen.model.printer import Printer

PX = 10  # To a millimetre.
SPOT = "elements:\n  - {type: rect, box: [%s, 10, 10, 10], fill: '#ff0000'}\n"


def calibrate(*options):
    result = run("calibrate", *options)
    assert result.exit_code == 0, result.output
    return "output/calibrate/calibrate.pdf"


def printed(pdf, sides, drift):
    """Both sides of the first sheet, as seen from the back. The printer puts its backs `drift` mm right and down."""
    front, back = pictures(pdf, PX * 25.4, [0, 1])
    hinge_is_upright = (front.height > front.width) == (sides == "long-edge")
    moved = Image.new("RGB", back.size, "white")
    moved.paste(back, tuple(round(mm * PX) for mm in drift))
    return (ImageOps.mirror if hinge_is_upright else ImageOps.flip)(front), moved


def words(pdf, pattern):
    """The back's matching runs of text, each with its centre in mm."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        page = document[1]
        text, found = page.get_textpage(), []
        for run_ in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]):
            left, bottom, right, top = run_.get_bounds()
            letters = (ctypes.c_ushort * 500)()
            size = pypdfium2.raw.FPDFTextObj_GetText(run_, text, letters, ctypes.sizeof(letters))
            if re.fullmatch(pattern, word := bytes(letters)[:size].decode("utf-16-le").strip("\0 ")):
                found.append((word, ((left + right) / 2 / MM, (page.get_height() - (top + bottom) / 2) / MM)))
        return found


def dark(picture):
    return picture.convert("L").point(lambda level: 255 * (level < 128))


def read_sheet(pdf, sides, drift):
    """On each scale, the number beside the mark that most covers the line showing through."""
    through, back = map(dark, printed(pdf, sides, drift))
    both = ImageChops.darker(through, back)
    numbers = words(pdf, r"0|[+−]\d(\.5)?")
    readings = {}
    for scale in numbers[:25], numbers[25:50]:
        # A scale's whole numbers stand in one row, and its halves in another.
        wholes, halves = scale[::2], scale[1::2]
        along = int(abs(wholes[0][1][0] - wholes[-1][1][0]) < 5)
        low, high = sorted(row[0][1][1 - along] + drift[1 - along] for row in (wholes, halves))

        def overlap(number, along=along, low=low, high=high):
            at = number[1][along] + drift[along]
            box = (low, at - 1.3, high, at + 1.3) if along else (at - 1.3, low, at + 1.3, high)
            return both.crop([round(mm * PX) for mm in box]).histogram()[255]

        name = min(words(pdf, "[XY]"), key=lambda word, first=wholes[0][1]: math.dist(word[1], first))[0]
        readings[name] = float(max(wholes + halves, key=overlap)[0].replace("−", "-"))
    return readings["X"], readings["Y"]


def misregistration(options, sides, drift):
    """How far a spot on a card's back lands from the spot that it should cover, in mm."""
    game = write_game("game", "cards: [{id: a}]\n", SPOT % 10, SPOT % 43)
    assert run("build", game, *options).exit_code == 0
    one, other = (
        ImageChops.subtract(*side.split()[:2]).point(lambda level: 255 * (level > 128)).getbbox()
        for side in printed("output/demo/cards.pdf", sides, drift)
    )
    return max(abs(a - b) for a, b in zip(one, other, strict=True)) / PX


@pytest.mark.parametrize(
    ("paper", "sides", "drift"),
    [
        ("a4", "long-edge", (2, -3.5)),
        ("b5", "short-edge", (-5.5, 1)),
        ("a4 landscape", "long-edge", (1.4, 5.9)),
        ("230x160mm", "short-edge", (-0.6, -4.1)),
    ],
)
def test_what_is_read_brings_the_backs_into_register(paper, sides, drift):
    options = ["--paper", paper, "--sides", sides]
    x, y = read_sheet(calibrate(*options), sides, drift)
    assert (x, y) == pytest.approx((-drift[0], -drift[1]), abs=0.25)
    assert misregistration(options, sides, drift) > 3
    assert run("printer", "--back-offset", f"{x:+g},{y:+g}").exit_code == 0
    assert misregistration(options, sides, drift) <= 0.3
    assert read_sheet(calibrate(*options), sides, drift) == (0, 0)


def test_a_reading_adds_to_the_offset_applied():
    pdf = calibrate("--back-offset", "-6,2", "--lang", "en")
    assert read_sheet(pdf, "long-edge", (8.5, -3)) == (-2.5, 1)
    assert "offset -6,2 applied" in " ".join(texts(pdf)[1].split())


@pytest.mark.parametrize(("flipped", "inside"), [("long-edge", True), ("short-edge", False)])
def test_the_dot_is_in_the_ring_only_after_the_right_flip(flipped, inside):
    pdf = calibrate("--lang", "en")
    ((_, (x, y)),) = words(pdf, "Dot in here")
    ring = printed(pdf, flipped, (0, 0))[0].crop([round(mm * PX) for mm in (x - 8, y - 25, x + 8, y - 9)])
    assert (ink(ring) > 0.05) == inside


@pytest.mark.parametrize("paper", ["a4", "letter", "b4", "b5", "a3", "165x230mm"])
def test_the_rule_is_100_mm_and_all_is_inside_the_margin(paper):
    pdf = calibrate("--paper", paper, "--margin", "10", "--back-offset", "3,-3")
    front, back = map(dark, pictures(pdf, 127))
    for side in front, back:
        left, top, right, bottom = side.getbbox()
        assert min(left, top, side.width - right, side.height - bottom) / 5 >= 9.5
    foot = front.getbbox()[3]
    left, _, right, _ = front.crop((0, foot - 5, front.width, foot)).getbbox()
    assert (right - left) / 5 == pytest.approx(100, abs=0.45)


@pytest.mark.parametrize(("options", "expected"), [((), "je"), (("--lang", "ja"), "j"), (("--lang", "en"), "e")])
def test_languages(options, expected):
    for page in (pages := texts(calibrate(*options))):
        assert "j" * ("テストシート" in page) + "e" * ("Printer test sheet" in page) == expected
    assert len(pages) == 2
    assert "cardgen printer --back-offset X,Y" in pages[1] and "print form" not in pages[1]


@pytest.mark.parametrize(
    ("options", "duplex", "says"),
    [
        (["--sides", "short-edge"], "/DuplexFlipShortEdge", "flip on the short edge"),
        (["--sides", "fold"], "/DuplexFlipLongEdge", "flip on the long edge"),
        (["--split"], "/Simplex", "over on its long edge"),
    ],
)
def test_the_sheet_and_the_print_dialog_agree(options, duplex, says):
    pdf = calibrate("--lang", "en", *options)
    assert reader(pdf).viewer_preferences["/Duplex"] == duplex
    assert says in " ".join(texts(pdf)[0].split())


@pytest.mark.parametrize(("language", "offset"), [("en", (0, 0)), ("", (1, -2))])
def test_for_a_form_it_names_the_fields_in_place_of_the_command(language, offset):
    (sheet,) = calibration_batch(Printer(back_offset=offset), language, ["Move right", "Move down"]).products
    back = texts(sheet.data)[1]
    assert "X → Move right" in back and "Y → Move down" in back
    assert not any(word in back for word in ("cardgen", "command", "コマンド"))


def test_wrong_calls_say_what_would_work():
    result = run("calibrate", "--paper", "100x148mm")
    assert result.exit_code == 2
    calibrate("--paper", re.search(r"--paper (\S+)", result.output)[1], "--split")
    result = run("calibrate", "--lang", "fr")
    assert (result.exit_code, "use ja or en" in result.output) == (2, True)
