"""Ordinary ways of writing a game, which must print right or be reported."""

import io
import os
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from kit import pictures
from PIL import Image, ImageDraw
from seeing import found, game, png

from cardgen import api

TEXT = "type: text, box: [5, 5, 50, 9]"
LABEL = "type: text, box: [5, 70, 50, 9], text: Card"
FILL = "fill: \"{{ 'red' if item < card.n else 'white' }}\""
COIN = {"icons/coin.png": png("red")}


def codes(project):
    return [code for code, _, _ in found(project)]


@pytest.mark.parametrize("value", ["0", "false"])
@pytest.mark.parametrize(
    "keys",
    [
        'if: card.x, text: "{{ card.x }}"',
        "text: \"{{ card.x or '-' }}\"",
        "text: \"{{ card.x | default('-', true) }}\"",
        "text: \"{{ card.x if card.x else '-' }}\"",
        'text: "Cost {% if card.x %}{{ card.x }}{% endif %}"',
    ],
)
def test_a_dropped_zero_is_reported(keys, value):
    cards = f"[{{id: a, x: {value}}}, {{id: b, x: 2}}, {{id: c, x: ''}}]"
    assert found(game([f"{TEXT}, {keys}", LABEL], cards)) == [("zero", 2, "a")]


@pytest.mark.parametrize(
    "keys",
    [
        "if: card.x, text: Rare",
        'if: card.x > 0, text: "{{ card.x }}"',
        'if: "card.x != \'\'", text: "{{ card.x }}"',
        'text: "{{ card.x or 0 }}"',
        'text: "{{ card.x | default(0, true) }} {{ card.x if card.x else 0 }}"',
        'if: card.x, text: "{{ card.x }}", allow: [zero]',
    ],
)
def test_a_zero_that_prints_or_is_meant_to_hide_is_not(keys):
    assert found(game([f"{TEXT}, {keys}", LABEL], "[{id: a, x: 0}]")) == []


def test_a_rating_must_be_whole():
    pips = f"type: ellipse, box: [5, 40, 6, 6], step: [8, 0], stroke: black, {FILL}, repeat: "
    assert codes(game([pips + "8"], "[{id: a, n: 8}]")) == ["repeat"]
    assert codes(game([pips + "5"], "[{id: a, n: 3}]")) == []


def test_a_gauge_may_join_and_its_empty_parts_need_not_show():
    assert codes(game([f"type: rect, box: [5, 40, 6, 6], step: [6, 0], repeat: 5, {FILL}"], "[{id: a, n: 3}]")) == []


@pytest.mark.parametrize(
    ("code", "text"), [("overflow", "word " * 900), ("markup-off", "a **b**")], ids=["long", "raw"]
)
def test_a_hint_does_not_ask_for_a_change_to_a_bundled_template(code, text):
    project = game([], f"[{{id: a, front: plain-front, name: A, text: {text}}}]")
    (fault,) = api.validate(project).diagnostics
    assert fault.code == code
    assert "a template of your own" in fault.hint


def test_a_bold_element_in_a_font_of_one_weight_is_reported_in_format_1():
    assert codes(game([f"{TEXT}, text: Hi, font: textbook, bold: true"])) == ["substitute"]


def test_a_title_loses_the_markup_of_format_2(tmp_path):
    settings = "format: 2\nid: g\ntitle: A *big* game\ncard_size: poker\nfront: plain-front\ncards: [{id: a}]\n"
    (tmp_path / "game.yaml").write_text(settings)
    assert api.describe(tmp_path)["title"] == "A big game"


def test_jinja_in_a_field_is_reported():
    project = game([TEXT + ', text: "{{ card.name }}"'], '[{id: a, name: "Deal {{ card.n }}"}]')
    assert found(project) == [("markup-off", 2, "a")]


def test_a_right_to_left_list_has_its_markers_on_the_right():
    font = Path("/usr/share/fonts/truetype/noto/NotoSansHebrew-Regular.ttf")
    if not font.exists() and not os.environ.get("CI"):
        pytest.skip("needs fonts-noto-core")
    more = "fonts: {he: he.ttf}\ndocuments: [{id: r, source: r.md, columns: 1}]\n"
    files = {"he.ttf": font.read_bytes(), "r.md": "7. שלום\n\nA gap\n\n8. Hello\n"}
    built = api.build(game([f"{TEXT}, text: Hi"], files=files, more=more), out=None)
    (page,) = pdfium.PdfDocument(next(file.data for file in built.files if file.name == "r.pdf"))
    text = page.get_textpage()
    left = {digit: text.get_charbox(text.search(digit).get_next()[0])[0] for digit in "78"}
    assert left["8"] < page.get_width() / 2 < left["7"]


def test_a_see_through_fill_shows_what_is_under_it_and_keeps_its_line_solid(tmp_path):
    shapes = ["box: [0, 0, 63, 88], fill: 'rgb(0, 0, 255)'", "box: [9, 9, 40, 40], fill: '#ff000080', stroke: lime, stroke_width: 4"]  # fmt: skip
    api.build(game([f"type: rect, {keys}" for keys in shapes]), tmp_path)
    colours = {colour: count for count, colour in pictures(tmp_path / "demo/cards.pdf")[0].getcolors(99999)}
    assert min(colours[128, 0, 127], colours[0, 255, 0], colours[0, 0, 255]) > 3000


def test_other_colours_must_be_solid():
    (fault,) = api.validate(game([f"{TEXT}, text: Hi, color: '#0008'"])).diagnostics
    assert (fault.line, "`opacity`" in fault.hint) == (2, True)


def disc(colour):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="{colour}"/></svg>'
    )


@pytest.mark.parametrize(
    "element", [f'{TEXT}, markup: true, color: white, text: "Pay [[a]]"', "type: image, src: art/a, box: [9, 9, 9, 9]"]
)
@pytest.mark.parametrize(("ground", "expected"), [("black", ["unseen"]), ("teal", [])])
def test_an_icon_in_its_grounds_colour_is_reported(element, ground, expected):
    assert codes(game([element], top=f"background: {ground}", files={"art/a.svg": disc("black")})) == expected


def cut_out(colour, dot=None, mode="RGBA"):
    """A disc with smooth edges, on clear pixels of another colour, and large enough to be resampled."""
    picture = Image.new("RGBA", (1200, 1200), (200, 0, 90, 0))
    ImageDraw.Draw(picture).ellipse((100, 100, 1100, 1100), colour)
    if dot:
        ImageDraw.Draw(picture).ellipse((500, 500, 700, 700), dot)
    picture.convert(mode).save(file := io.BytesIO(), "png")
    return file.getvalue()


@pytest.mark.parametrize(
    ("icon", "ground", "expected"),
    [
        ({"colour": "white"}, "white", ["unseen"]),
        ({"colour": "white", "mode": "LA"}, "white", ["unseen"]),
        ({"colour": "#204080"}, "'#204080'", ["unseen"]),
        ({"colour": "white"}, "teal", []),
        ({"colour": "white", "dot": "#ffff00"}, "white", []),
    ],
)
def test_a_bitmap_icon_in_its_grounds_colour_is_reported(icon, ground, expected):
    elements = [LABEL, "type: image, src: art/a, box: [9, 9, 9, 9]"]
    assert codes(game(elements, top=f"background: {ground}", files={"art/a.png": cut_out(**icon)})) == expected


@pytest.mark.parametrize("draw", [disc, png])
def test_icons_in_a_text_that_differ_only_in_colour_are_reported_in_one_ink(draw):
    ending = "svg" if draw is disc else "png"
    files = {f"icons/a.{ending}": draw("#c00"), f"icons/b.{ending}": draw("#070")}
    texts = [
        f'{TEXT}, markup: true, text: "Pay [[a]]"',
        'type: text, box: [5, 25, 50, 9], markup: true, text: "Get [[X]]"',
    ]
    assert found(game([text.replace("X", "b") for text in texts], files=files), ink="mono") == [("one-ink", 3, "a")]
    assert found(game([texts[0], texts[1].replace("X", "a") + ", size: 20"], files=files), ink="mono") == []


def test_words_over_words_are_reported_in_any_colour_but_a_number_on_a_sign_is_not():
    assert codes(game([f"{TEXT}, text: Dragon", f"{TEXT}, text: Cost 3, color: red"])) == ["covered"]
    middle = f"{TEXT}, align: center, valign: middle"
    assert codes(game([f"{middle}, text: ●, size: 18", f"{middle}, text: '3', color: white"])) == []


def test_a_front_with_only_the_frame_that_every_card_gets_is_blank():
    elements = ["type: rect, box: [4, 4, 55, 80], stroke: black", f"{TEXT}, text: Hit, if: card.kind == 'attack'"]
    cards = "[{id: a, kind: attack}, {id: b, kind: atack}]"
    assert found(game(elements, cards, "background: pink")) == [("blank", 1, "b")]
    assert found(game(elements, cards, "background: \"{{ 'red' if card.id == 'b' else 'pink' }}\"")) == []
    assert found(game([*elements, "type: ellipse, box: [9, 9, 9, 9], fill: red, if: card.id == 'b'"], cards)) == []


@pytest.mark.parametrize(("bar", "expected"), [("|", ["markup-off"]), ("｜", []), ("\\|", [])])
def test_a_half_width_bar_before_furigana_is_reported(bar, expected):
    assert codes(game([f"{TEXT}, markup: true, text: '{bar}1人《ひとり》で'"])) == expected


def test_an_icon_that_is_written_rightly_or_escaped_is_not_reported():
    assert codes(game([f"{TEXT}, markup: true, text: '[[coin]] \\[coin] \\:coin:'"], files=COIN)) == []


@pytest.mark.parametrize(
    "test",
    [
        "card.kind == 'rare'",
        "'rare' != card.kind",
        "card.kind in ['epic', 'rare']",
        "card.kind in values.gems",
        "values.gems.get(card.kind)",
        "values.gems[card.kind] | default(0)",
        "[card] | selectattr('kind', 'eq', 'rare') | list",
    ],
)
def test_a_word_that_fails_only_by_its_case_width_or_spaces_is_reported(test):
    files = {"c.csv": "id,kind\na,rare\nb,Rare\nc,rare \nd,ｒａｒｅ\ne,common\nf,\n"}
    project = game([f'{TEXT}, text: Gem, if: "{test}"', LABEL], "c.csv", files=files, more="values: {gems: {rare: 1}}")
    assert found(project) == [("near-miss", 2, card) for card in "bcd"]


@pytest.mark.parametrize(
    "test",
    [
        "card.kind | lower == 'rare'",
        "card.kind != card.kind | upper",
        "card.kind in ['rare', 'Rare']",
        "card.letter == 'a'",
        "card.Kind | d",
    ],
)
def test_a_word_that_matches_or_is_one_letter_is_no_near_miss(test):
    elements = [f'{TEXT}, text: "{{{{ card.kind }}}}{{{{ card.letter }}}}", if: "{test} or true"']
    assert found(game(elements, "[{id: a, kind: Rare, letter: A}]")) == []


@pytest.mark.parametrize(
    ("element", "expected"),
    [
        (f"{TEXT}, text: Hi, size: 2.5", ["illegible"]),
        (f"{TEXT}, text: {'word ' * 400}, min_size: 1", ["illegible"]),
        (f"type: group, at: [9, 9], scale: 0.2, elements: [{{{TEXT}, text: Hi}}]", ["illegible"]),
        (f"type: group, at: [63, 0], mirror: true, elements: [{{{TEXT}, text: Hi}}]", ["illegible"]),
        (f"type: group, at: [63, 0], mirror: true, elements: [{{{TEXT}, text: →}}]", []),
        (f"{TEXT}, text: Hi, size: 4, rotate: 180", []),
        ("type: group, scale: 4, elements: [{type: text, box: [2, 2, 9, 2], size: 2, text: Hi}]", []),
    ],
)
def test_tiny_or_mirrored_words_are_reported(element, expected):
    assert codes(game([element])) == expected


def test_a_cards_art_under_a_frame_with_no_window_is_reported():
    art = 'type: image, src: "art/{{ card.id }}", box: [20, 20, 20, 20]'
    backdrop = "type: image, src: art/a, box: [20, 20, 20, 20]"
    frame = "type: image, src: frame, box: [9, 9, 45, 45]"
    solid = {"art/a.svg": disc("red"), "frame.png": png("navy")}
    assert found(game([art, frame], files=solid)) == [("covered", 2, "a")]
    assert found(game([art, frame + ", opacity: 0.5"], files=solid)) == []
    assert found(game([backdrop, frame], files=solid)) == []
    assert found(game([art, frame], files=solid | {"frame.png": cut_out((0, 0, 0, 0), "navy")})) == []


@pytest.mark.parametrize(
    "text", ["Cost {card.cost}", "Cost {cost}", "${cost}", "%cost%", "card.cost", "{card.cost", "card.cost}"]
)
def test_a_field_in_another_tools_brackets_is_reported(text):
    elements = [f"{TEXT}, text: '{text}'", LABEL.replace("Card", '"{{ card.cost }} {T} 5%off%"')]
    assert codes(game(elements, "[{id: a, cost: 3}]")) == ["markup-off"]


def test_a_misspelt_key_in_a_theme_is_reported():
    themes = "themes:\n  day: {paper: white, ink: black}\n  night: {papre: navy, glow: gold}"
    assert found(game([f"{TEXT}, text: Hi"], more=themes)) == [("unused-field", 9, "")]


@pytest.mark.parametrize(("words", "expected"), [("Gain <glow>gold</glow>", [("unseen", 6)]), ("1. Gain gold", [])])
def test_a_style_for_dark_cards_is_reported_only_if_a_document_uses_it(words, expected):
    settings = "format: 2\nid: g\ntitle: G\ncard_size: poker\nfront: plain-front\nstyles: {glow: {color: white}}\n"
    settings += "cards: [{name: A}]\ndocuments: [{id: book, source: book.md}]"
    assert [each[:2] for each in found(api.project({"game.yaml": settings, "book.md": words}))] == expected
