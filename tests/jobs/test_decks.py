"""A game of several decks, and editions side by side."""

import json
from pathlib import Path

import pytest
from kit import MM, characters, reader, run, texts, write_files

from cardgen import api

GAME = """format: 2
id: voyage
title: {en: Voyage, ja: たび}
languages: [en, ja]
front: front
themes: {day: {word: sun}, night: {word: moon}}
decks:
  - {id: crew, card_size: tarot, back: back, cards: [{id: cook, name: Cook, count: 2}, {id: mate, name: Mate}]}
  - {id: coins, card_size: 25x25mm, shape: circle, total: 9, cards: [{id: gold, name: Au, count: 9}]}
  - {id: sea, card_size: 420x420mm, shape: board, cards: [{id: sea, name: Sea}]}
rules: [{id: r, players: 2, uses: [{cards: [gold], each: 1}]}]
"""
FRONT = """elements:
  - {type: text, box: ["{{ width / 2 - 8 }}", "{{ height / 2 - 5 }}", 16, 10], size: 7, align: center,
     text: "{{ card.name }} {{ width | int }}\\n{{ theme.word }} {{ lang }}"}
"""


@pytest.fixture
def game(tmp_path):
    return write_files(
        tmp_path, {"game.yaml": GAME, "templates/front.yaml": FRONT, "templates/back.yaml": "background: navy"}
    )


def pdfs(folder="output/voyage"):
    return sorted(path.name for path in Path(folder).glob("*.pdf"))


def test_each_deck_is_drawn_at_its_own_size_into_its_own_file(game):
    result = run("build", game)
    assert result.exit_code == 0, result.output
    assert pdfs() == ["coins.pdf", "crew.pdf", "sea.pdf"]
    crew, coins, sea = (texts(f"output/voyage/{name}.pdf") for name in ("crew", "coins", "sea"))
    assert (len(crew), crew[0].count("Cook 70"), len(coins), coins[0].count("Au 25")) == (2, 2, 1, 9)
    assert len(sea) > 4 and "Sea 420" in "".join(sea)
    lefts = sorted({round(left) for char, left, *_ in characters("output/voyage/coins.pdf") if char == "u"})
    assert lefts[-1] - lefts[0] > 100
    assert round(reader("output/voyage/sea.pdf").pages[1].mediabox.width / MM) in (210, 297)
    assert len({reader(f"output/voyage/{name}").metadata.title for name in pdfs()}) == 3


def test_only_a_deck_with_backs_is_split(game):
    run("build", game, "--split")
    assert pdfs() == ["coins.pdf", "crew-backs.pdf", "crew-fronts.pdf", "sea.pdf"]


def test_a_deck_can_be_named_and_the_others_sheets_stay_only_while_they_are_true(game):
    run("build", game)
    (game / "game.yaml").write_text(GAME.replace("Mate", "Pilot"), "utf-8")
    assert run("build", game, "--only", "coins:2").exit_code == 0
    assert pdfs() == ["coins.pdf", "sea.pdf"] and texts("output/voyage/coins.pdf")[0].count("Au") == 2


def test_a_fault_is_laid_to_its_own_deck(game):
    (game / "game.yaml").write_text(GAME.replace("total: 9", "total: 8").replace("tarot", "300x300mm"), "utf-8")
    found = {(found.code, found.line) for found in api.validate(game).diagnostics if found.severity == "error"}
    assert found == {("paper", 8), ("total", 9)}


def test_list_and_class_know_every_deck(game):
    (listed,) = json.loads(run("list", game, "--json").stdout)
    assert [(deck["id"], deck["cards"]) for deck in listed["decks"]] == [("crew", 3), ("coins", 9), ("sea", 1)]
    assert "25×25 mm" in run("list", game).stdout
    assert run("class", game, "--students", 4, "--ink", "mono").exit_code == 0
    assert {"coins.pdf", "crew.pdf", "sea.pdf"} <= set(pdfs("output/voyage/class"))
    assert "".join(texts("output/voyage/class/coins.pdf")).count("Au 25") == 18


def test_languages_and_themes_build_side_by_side(game):
    assert run("build", game, "--only", "crew", "--lang", "en,ja", "--theme", "day,night").exit_code == 0
    for lang in "en", "ja":
        for theme, word in ("day", "sun"), ("night", "moon"):
            assert f"{word} {lang}" in texts(f"output/voyage.{lang}-{theme}/crew.pdf")[0]
    assert not Path("output/voyage").exists()


def test_replacing_another_edition_is_told_and_a_label_avoids_it(game):
    assert "replace" not in run("build", game, "--only", "crew").stdout
    assert "replace" not in run("build", game, "--only", "crew", "--lang", "ja", "--label", "ja").stdout
    assert "sun en" in texts("output/voyage/crew.pdf")[0] and "sun ja" in texts("output/voyage.ja/crew.pdf")[0]
    assert "another edition (en, day)" in run("build", game, "--only", "crew", "--lang", "ja").stdout
    assert run("build", game, "--label", "../up").exit_code == 2


def test_how_a_table_was_read_is_told(game):
    write_files(game, {"coins.csv": "Name,Qty\nAu,9\n"})
    text = GAME.replace("[{id: gold, name: Au, count: 9}]", "coins.csv").replace("cards: [gold]", "deck: coins")
    (game / "game.yaml").write_text(text, "utf-8")
    for job in "build", "validate", "export --to press":
        assert "is `count`" in run(*job.split(), game).stdout
