"""A duplicator's masters, smaller cards, the cost of each choice, and groups by name."""

import re
from collections import Counter
from dataclasses import replace

import pytest
from fontTools.ttLib import TTFont
from kit import BACK, CARDS, characters, pictures, run, texts, words, write_game

from cardgen import api
from cardgen.jobs.classroom.class_set import ClassSet
from cardgen.jobs.classroom.plan import ClassRequest
from cardgen.jobs.drawn_game import draw_game
from cardgen.runtime.assets import FONTS

B4 = api.Printer(paper="b4")
RULES = """rules:
  - id: duel
    players: 2
    uses: [{cards: [a], each: 1}]
    large_group: {players: 3, ruling: One of them keeps the score.}
    equipment: Two dice
documents: [{id: book, source: book.md}]
"""
DECKS = """format: 2
id: voyage
title: Voyage
front: plain-front
decks:
  - {id: coins, card_size: 40x40mm, shape: circle, cards: [{id: coin, name: Gold, count: 5}]}
  - {id: crew, card_size: mini, back: plain-back, cards: [{id: cook, name: Cook, count: 2}]}
rules: [{id: sail, players: 2, uses: [{deck: crew, at_least: 2}]}]
"""


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path, CARDS + RULES, back=BACK, files={"book.md": "How to duel"})


def test_rule_1_for_33_pupils_is_8_masters_run_16_times(tmp_path):
    result = api.class_set("negaimashite", tmp_path, students=33, rule="negaimashite", duplicator=True, printer=B4)
    assert not result.warnings
    assert [result.figures[key] for key in ("masters", "copies", "sheets")] == [8, 16, 64]
    cards = result.folder / "cards.pdf"
    assert [file.pages for file in result.files] == [1, 8, 3, 1]
    assert all("16枚刷る" in page for page in texts(cards))
    for picture in pictures(cards, 30, [0, 1]):
        red, green, blue = picture.split()
        assert red == green == blue
    plan = "".join(words(result.folder / "plan.pdf").split())
    assert all(part in plan for part in ("原稿8枚を16枚ずつ", "サイコロ", "タイマー", "64枚から54枚"))


def test_masters_have_no_number_and_a_thin_last_sheet_is_filled(game):
    result = api.class_set(game, students=14, duplicator=True, save_paper=True, boxes=True)
    cards, handouts, boxes = result.figures["files"]
    pdf = result.folder / "cards.pdf"
    assert not [found for found in characters(pdf, 0) if found[5] == 6]
    printed = Counter(re.findall("Alpha|Beta", texts(pdf)[0]))
    assert (cards["last_copies"], printed) == (3, {"Alpha": 6, "Beta": 3})
    assert [(file["pages"], file["copies"]) for file in (handouts, boxes)] == [(1, 7), (1, 7)]


@pytest.mark.parametrize("duplicator", [False, True])
@pytest.mark.parametrize("sides", ["long-edge", "fronts"])
def test_each_choice_costs_what_it_says(duplicator, sides):
    request = ClassRequest(students=9, rule="negaimashite", duplicator=duplicator)
    drawn = draw_game(api.load("negaimashite"), api.Edition(ink="mono"))
    printer = replace(B4, sides=sides)

    def figures(**change):
        # The documents play no part in the cards' cost.
        return ClassSet(drawn, printer, replace(request, **change), {}).figures()

    chosen, *others = figures()["choices"]
    assert {"scale", "group_size"} <= {name for choice in others for name in choice["change"]}
    assert all(choice["sheets"] < chosen["sheets"] for choice in others)
    for choice in chosen, *others:
        laid = figures(**choice["change"])
        assert (laid["files"][0]["sheets"], laid["cuts"]) == (choice["sheets"], choice["cuts"])


@pytest.mark.parametrize(("options", "sheets"), [({}, 2), ({"duplicator": True}, 2), ({"save_paper": True}, 1)])
def test_the_cuts_are_those_of_every_sheet(game, options, sheets):
    one = api.class_set(game, None, students=2).figures["cuts"]
    two = api.class_set(game, None, students=4, **options).figures
    assert two["sheets"] == sheets and one < two["cuts"] <= 2 * one and (two["cuts"] == 2 * one) == (sheets == 2)


def test_a_boards_map_is_counted_once_for_the_whole_class():
    board = "  - {id: sea, card_size: 380x260mm, shape: board}\nrules:"
    figures = api.class_set(api.project({"game.yaml": DECKS.replace("rules:", board)}), None, students=6).figures
    assert figures["sheets"] == figures["total_sheets"] == 3 + 3 + (1 + 3 * 3)


def test_smaller_cards_are_smaller_on_paper_and_so_is_their_box(game):
    sizes = []
    for scale in 100, 70:
        result = api.class_set(game, students=2, scale=scale, boxes=True)
        found = next(char for char in characters(result.folder / "cards.pdf", 0) if char[0] == "A")
        # A card may lie on its side.
        sizes.append(max(found[3] - found[1], found[4] - found[2]))
    assert sizes[1] / sizes[0] == pytest.approx(0.7, abs=0.02)
    assert "Box 46.1×63.6" in words(result.folder / "boxes.pdf")


def test_groups_are_listed_by_name_and_threes_play_by_their_ruling(game, tmp_path):
    names = ["Ann", "**Bo**", "{{ 7*7 }}", "髙橋", "Di | Ed"]
    (tmp_path / "class.txt").write_text("\n".join(names) + "\n\n", "utf-8")
    result = run("class", game, "--names", tmp_path / "class.txt", "--group-size", 3)
    assert result.exit_code == 0, result.output
    assert "1 1 Ann / **Bo** / {{ 7*7 }} 2 2 髙橋 / Di | Ed" in words("output/demo/class/groups.pdf")
    plan = words("output/demo/class/plan.pdf")
    assert "1 group of 3 †" in plan and "One of them keeps the score." in plan and "Two dice" in plan


def test_a_name_that_no_font_has_is_set_in_a_font_beside_the_register(game, tmp_path):
    (tmp_path / "register").mkdir()
    register = tmp_path / "register/class.txt"
    register.write_text("Name\nAnn\nԱ\n", "utf-8")
    with pytest.raises(api.CardgenError, match="beside the list of names"):
        api.class_set(game, names=register)
    font = TTFont(min(FONTS.glob("*.ttf"), key=lambda path: path.stat().st_size))
    glyph = font.getBestCmap()[ord("U")]
    for table in font["cmap"].tables:
        table.cmap = {ord("Ա"): glyph}
    font.save(register.with_name("own.ttf"))
    assert "Ա" in words(api.class_set(game, names=register).folder / "groups.pdf")


def test_each_deck_has_its_own_masters(tmp_path):
    (tmp_path / "game.yaml").write_text(DECKS)
    result = api.class_set(tmp_path, students=6, duplicator=True, boxes=True)
    files = {file["name"]: (file["pages"], file["sides"], file["sheets"]) for file in result.figures["files"]}
    assert files == {"crew.pdf": (2, "long-edge", 3), "coins.pdf": (1, "fronts", 3), "boxes.pdf": (1, "fronts", 3)}
    assert words(result.folder / "coins.pdf").count("Gold") == 5 and "Gold" not in words(result.folder / "crew.pdf")
    assert "along their outlines" in words(result.folder / "plan.pdf")
    assert "Box 46×65" in words(result.folder / "boxes.pdf")


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({}, "number of pupils is missing"),
        ({"students": 3, "names": ["A", "B"]}, "2 names, for 3 pupils"),
        ({"names": ["A" * 101, "B"]}, "over 100 characters"),
        ({"names": ["A"] * 2001}, "limit of 2,000"),
        ({"students": 2, "scale": 49}, "from 50 to 100"),
        ({"students": 2, "subset": "year-9"}, "has no subset"),
        ({"students": 4, "group_size": 4}, "groups of 4 cannot play"),
    ],
)
def test_a_bad_request_is_refused(game, options, says):
    with pytest.raises(api.CardgenError, match=says):
        api.class_set(game, None, **options)


def test_any_download_can_carry_its_steps(game, tmp_path):
    printer = api.Printer(split=True, sides="short-edge")
    page = api.build(game, tmp_path / "out", printer=printer, steps=True).folder / "how-to-print.pdf"
    assert all(part in words(page) for part in ("cards-fronts.pdf", "short edge", "the stack"))
