"""`--ink mono` on a game that was not designed for it."""

import pytest
from kit import ink, pictures, run, texts, write_game
from PIL import ImageChops

LOUD = """background: "#102040"
elements:
  - {type: rect, box: [2, 2, 59, 84], radius: 3, stroke: gold, stroke_width: 4}
  - {type: rect, box: [8, 40, 47, 40], fill: "{{ card.colour }}"}
  - {type: text, box: [8, 8, 47, 20], text: "{{ card.name }}", size: 30, color: white}
"""
CARDS = "cards:\n  - {id: red-one, count: 5, name: One, colour: darkred}\n  - {id: other, count: 4, name: %s, colour: black}\n"


def mono(folder, *arguments, **keys):
    result = run("build", write_game(folder, *arguments, **keys), "--ink", "mono")
    assert result.exit_code == 0
    return result.stderr, pictures("output/demo/cards.pdf", 100)


def test_a_dark_design_becomes_black_on_white(tmp_path):
    said, pages = mono(tmp_path, CARDS % "Two", LOUD, LOUD)
    assert not said
    for page in pages:
        assert 0.02 < ink(page) < 0.15
        assert not ImageChops.difference(page, page.convert("L").convert("RGB")).getbbox()
    # The first card's name, which was white.
    assert ink(pages[0].crop((75, 100, 180, 140))) > 0.1


def test_cards_that_differ_only_in_colour_are_still_told_apart(tmp_path):
    said, _ = mono(tmp_path, CARDS % "One", LOUD)
    assert "differ only in colour" in said
    page = texts("output/demo/cards.pdf")[0]
    assert (page.count("red-one"), page.count("other")) == (5, 4)


def test_too_much_ink_is_a_warning(tmp_path):
    bars = "elements:\n  - {type: rect, box: [4, 4, 55, 1], fill: black, repeat: 40, step: [0, 2]}\n"
    said, (page,) = mono(tmp_path, "cards: [{id: a, count: 9}]\n", bars)
    assert "% ink" in said and ink(page) > 0.15


def first_card(folder, elements):
    """In one ink, at 100 dpi."""
    _, (page,) = mono(folder, "cards: [{id: a}]\n", "elements:\n" + "".join(f"  - {{{keys}}}\n" for keys in elements))
    return page.crop((50, 73, 281, 403))


WORDS = "type: text, box: [5, 5, 50, 20], size: 20, text: 1 coin each"


@pytest.mark.parametrize(
    "extra",
    [
        "type: rect, box: [0, 0, 63, 88], fill: blue, opacity: 0.4",
        "type: text, box: [5, 5, 50, 20], size: 30, text: DRAFT, opacity: 0.1",
    ],
)
def test_washes_and_watermarks_hide_nothing(tmp_path, extra):
    assert first_card(tmp_path, [WORDS, extra]).tobytes() == first_card(tmp_path, [WORDS]).tobytes()


@pytest.mark.parametrize("side", [4, 12])
def test_a_dark_counter_stays_darker_than_a_light_one(tmp_path, side):
    dark, light = (
        first_card(tmp_path, [f"type: ellipse, box: [9, 9, {side}, {side}], fill: {fill}, stroke: black"])
        for fill in ("red", "white")
    )
    assert ink(dark) > 2 * ink(light) > 0


def test_text_that_crosses_a_dark_shape_keeps_its_letters(tmp_path):
    crossed = first_card(tmp_path, ["type: rect, box: [5, 5, 7, 7], fill: black", WORDS + ", color: red"])
    assert ink(first_card(tmp_path, [WORDS])) < ink(crossed) < 1.4 * ink(first_card(tmp_path, [WORDS]))
