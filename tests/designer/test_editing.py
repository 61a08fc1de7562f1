"""A designer's edits, read back from the PDFs."""

from pathlib import Path

import pytest
from designer_proofs import area, built, png, svg
from kit import GAME, MM, pictures, reader, run, texts, words, write_files, write_game
from PIL import ImageChops

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
FRONT = """elements:
  - {type: image, box: [10, 10, 30, 30], src: "art/{{ card.id }}"}
  - {type: text, box: [5, 50, 50, 20], text: "{{ card.name }}"}
"""
PICTURE = pytest.approx(30 * 30, rel=0.06)


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path, front=FRONT, files={"art/a.svg": svg("red"), "art/b.svg": svg("blue")})


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_a_dropped_file_swaps_art(game):
    assert area(built(game), "blue") == PICTURE
    write_files(game, {"art/b.png": png("lime")})
    pdf = built(game, clean=False)
    assert (area(pdf, "lime"), area(pdf, "blue"), area(pdf, "red") / 2) == (PICTURE, 0, PICTURE)
    (game / "art/b.svg").unlink()
    assert built(game) == pdf


def test_a_theme_replaces_one_picture_and_inherits_the_rest(game):
    before = built(game)
    write_files(game, {"themes/night/art/b.png": png("lime")})
    pdf = built(game, "--theme", "night")
    assert (area(pdf, "lime"), area(pdf, "blue"), area(pdf, "red") / 2) == (PICTURE, 0, PICTURE)
    assert built(game) == before


def test_a_misnamed_theme_picture_is_reported(game):
    write_files(game, {"themes/night/art/bb.svg": svg("lime")})
    assert "did you mean 'art/b'" in run("validate", game, "--theme", "night").output


def test_draft_boxes_only_the_missing_art(game):
    (game / "art/b.svg").unlink()
    result = run("build", game, "--out", game / "output")
    assert result.exit_code == 1
    assert "there is no picture 'art/b'" in result.output
    assert "--draft" in result.output
    pdf = built(game, "--draft", clean=False)
    assert (words(pdf).count("art/b"), words(pdf).count("art/a"), area(pdf, "red") / 2) == (1, 0, PICTURE)


@pytest.mark.parametrize(
    ("file", "old", "new", "printed"),
    [
        ("game.yaml", "Beta", "Gamma", (0, 1)),
        ("game.yaml", "count: 2", "count: 5", (3, 0)),
        ("art/a.svg", "red", "lime", (2, 0)),
        ("art/b.svg", "H9V9", "H8V9", (0, 1)),
        ("templates/front.yaml", "[5, 50,", "[5, 51,", (2, 1)),
    ],
)
def test_changed_prints_what_looks_different(game, file, old, new, printed):
    built(game)
    edit(game / file, old, new)
    text = words(pdf := built(game, "--changed"))
    assert (text.count("Alpha"), text.count("Beta") + text.count("Gamma")) == printed
    assert "No card has changed" in run("build", game, "--out", game / "output", "--changed").output
    assert (game / "output/demo/cards.pdf").read_bytes() == pdf


def test_changed_sees_new_pixels_and_a_new_back(tmp_path):
    write_game(
        tmp_path, front=FRONT, back="background: navy\n", files={"art/a.png": png("red"), "art/b.png": png("red")}
    )
    built(tmp_path)
    write_files(tmp_path, {"art/b.png": png("lime")})
    pdf = built(tmp_path, "--changed")
    assert (area(pdf, "lime"), area(pdf, "red")) == (PICTURE, 0)
    edit(tmp_path / "templates/back.yaml", "navy", "teal")
    assert words(built(tmp_path, "--changed")).count("Alpha") == 2


SIZES = {
    "poker": (63, 88),
    "bridge": (57, 89),
    "mini": (44, 63),
    "tarot": (70, 120),
    "square": (63, 63),
    "business": (91, 55),
    "91×55 mm": (91, 55),
    "mini landscape": (63, 44),
}


@pytest.mark.parametrize("name", SIZES)
def test_named_sizes(tmp_path, name):
    front = 'elements: [{type: ellipse, box: [0, 0, "{{ width }}", "{{ height }}"], fill: red, allow: bleed}]'
    pdf = built(write_game(tmp_path, "cards: [{id: a}]", front, head=GAME.replace("poker", name)))
    red, green, _ = pictures(pdf, 144)[0].split()
    left, top, right, bottom = ImageChops.subtract(red, green).point(lambda level: level > 127).getbbox()
    # A card may be turned to fit more on the sheet.
    assert sorted(side / 2 / MM for side in (right - left, bottom - top)) == pytest.approx(sorted(SIZES[name]), abs=0.3)


PLAIN = """back: plain-back
allow: markup-off
cards:
  - {id: bare}
  - {id: a, name: 007, text: "3<5 **as typed**"}
  - {id: b, name: Drawn, text: 山《やま》, image: art/b}
  - {id: blank, name: "", image: art/b, text: Both at once}
"""


@pytest.mark.parametrize("name", [*list(SIZES)[:6], "mini landscape"])
def test_the_plain_templates_fit_every_size(tmp_path, name):
    head = GAME.replace("poker", name).replace(": front", ": plain-front")
    pdf = built(write_game(tmp_path, PLAIN, head=head, files={"art/b.svg": svg("blue")}))
    assert all(part in words(pdf) for part in ("bare", "007 3<5 **as typed**", "Drawn", "blank Both at once"))
    assert texts(pdf)[1].count("Demo") >= 4
    assert area(pdf, "blue") > 200


@pytest.mark.parametrize("ink", ["color", "mono"])
@pytest.mark.parametrize(("name", "word", "copies"), [("trading", "Star Whale", 2), ("vocabulary", "tsuki", 1)])
def test_the_examples_build_cleanly(tmp_path, name, word, copies, ink):
    result = run("build", EXAMPLES / name, "--out", tmp_path, "--ink", ink)
    assert (result.exit_code, "warning" in result.output) == (0, False), result.output
    assert len(reader(pdf := tmp_path / name / "cards.pdf").pages) == 2
    assert words(pdf).count(word) == copies


def test_small_icons_stay_distinct_in_one_ink(tmp_path):
    icons = {f"icons/{path.name}": path.read_bytes() for path in (EXAMPLES / "trading/icons").iterdir()}
    pages = set()
    for name in icons:
        front = f"elements: [{{type: image, box: [9, 9, 5, 5], src: {name}}}]"
        pdf = built(write_game(tmp_path, "cards: [{id: a}]", front, files=icons), "--ink", "mono")
        pages.add(pictures(pdf, 150)[0].tobytes())
    assert len(pages) == 3


@pytest.mark.parametrize(
    ("element", "hint"),
    [
        ("type: rect", "`fill`"),
        ("type: text, text: card.name", "{{ card.name }}"),
        ('type: text, text: "{card.name}"', "{{ card.name }}"),
    ],
)
def test_a_likely_slip_is_warned_of(tmp_path, element, hint):
    output = run("validate", write_game(tmp_path, front=f"elements: [{{box: [5, 5, 50, 20], {element}}}]")).output
    assert "templates/front.yaml:1: " in output
    assert hint in output
