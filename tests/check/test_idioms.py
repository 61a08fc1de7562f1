"""Ordinary ways of writing a game, which must print right or be reported."""

import pytest
from seeing import found, game

from cardgen import api

TEXT = "type: text, box: [5, 5, 50, 9]"
FILL = "fill: \"{{ 'red' if item < card.n else 'white' }}\""


def codes(project):
    return [code for code, _, _ in found(project)]


@pytest.mark.parametrize("value", ["0", "false"])
@pytest.mark.parametrize(
    "keys",
    [
        'if: card.x, text: "{{ card.x }}"',
        "text: \"{{ card.x or '-' }}\"",
        'text: "Cost {% if card.x %}{{ card.x }}{% endif %}"',
    ],
)
def test_a_dropped_zero_is_reported(keys, value):
    cards = f"[{{id: a, x: {value}}}, {{id: b, x: 2}}, {{id: c, x: ''}}]"
    assert found(game([f"{TEXT}, {keys}"], cards, "background: pink")) == [("zero", 2, "a")]


@pytest.mark.parametrize(
    "keys",
    [
        "if: card.x, text: Rare",
        'if: card.x > 0, text: "{{ card.x }}"',
        'if: "card.x != \'\'", text: "{{ card.x }}"',
        'text: "{{ card.x or 0 }}"',
        'if: card.x, text: "{{ card.x }}", allow: [zero]',
    ],
)
def test_a_zero_that_prints_or_is_meant_to_hide_is_not(keys):
    assert found(game([f"{TEXT}, {keys}"], "[{id: a, x: 0}]", "background: pink")) == []


def test_a_rating_must_be_whole():
    pips = f"type: ellipse, box: [5, 40, 6, 6], step: [8, 0], stroke: black, {FILL}, repeat: "
    assert codes(game([pips + "8"], "[{id: a, n: 8}]")) == ["repeat"]
    assert codes(game([pips + "5"], "[{id: a, n: 3}]")) == []


def test_a_gauge_may_join_and_its_empty_parts_need_not_show():
    assert codes(game([f"type: rect, box: [5, 40, 6, 6], step: [6, 0], repeat: 5, {FILL}"], "[{id: a, n: 3}]")) == []


def test_a_column_of_quantities_is_reported_once():
    files = {"cards.csv": "id,name,qty\na,A,3\nb,B,2\n"}
    assert codes(game([TEXT + ', text: "{{ card.name }}"'], "cards.csv", files=files)) == ["unknown-key"]


def test_a_hint_does_not_ask_for_a_change_to_a_bundled_template():
    project = game([], f"[{{id: a, front: plain-front, name: A, text: {'word ' * 900}}}]")
    (fault,) = api.validate(project).diagnostics
    assert fault.code == "overflow"
    assert "a template of your own" in fault.hint


def test_a_bold_element_in_a_font_of_one_weight_is_reported_in_format_1():
    assert codes(game([f"{TEXT}, text: Hi, font: textbook, bold: true"])) == ["no-bold"]


def test_a_title_loses_the_markup_of_format_2(tmp_path):
    settings = "format: 2\nid: g\ntitle: A *big* game\ncard_size: poker\nfront: plain-front\ncards: [{id: a}]\n"
    (tmp_path / "game.yaml").write_text(settings)
    assert api.describe(tmp_path)["title"] == "A big game"
