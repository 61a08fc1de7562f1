"""An edited copy of a bundled game still builds, and never prints a false example silently."""

import re
import shutil

import pytest
from kit import texts

from cardgen import api
from cardgen.runtime.assets import GAMES

ENGLISH = api.Edition(lang="en")
TRAIN = "en: Train}\n  recipe: [wood, paint, wheel]"
ROBOT = "en: Robot}\n  recipe: [tin, paint]"


def recipe(old, new):
    return "cards.yaml", old, re.sub(r"\[.*\]", f"[{new}]", old)


def edited(tmp_path, game, *edits):
    folder = shutil.copytree(GAMES / game, tmp_path / "copy")
    for file, old, new in edits:
        text = (folder / file).read_text("utf-8")
        assert old in text
        (folder / file).write_text(text.replace(old, new), "utf-8")
    return folder


def built(tmp_path, game, *edits):
    """The examples that are warned of, and each PDF's words."""
    only = ["direction" if game == "tontu" else "n1:1"]
    result = api.build(edited(tmp_path, game, *edits), tmp_path / "out", edition=ENGLISH, only=only)
    keys = {key for found in result.warnings for key in re.findall(r"`examples\.(\w+)` in values.yaml", found.message)}
    return keys, {pdf.stem: " ".join(" ".join(texts(pdf)).split()) for pdf in result.folder.glob("*.pdf")}


@pytest.mark.parametrize(
    ("game", "edit", "keys"),
    [
        ("tontu", recipe(TRAIN, "cloth, string"), {"bidding"}),
        ("tontu", recipe(TRAIN, "wood, wood, wood, paint, wheel"), {"bidding"}),
        ("tontu", recipe(TRAIN, "wood, wheel, paint"), set()),
        ("tontu", recipe(ROBOT, "wood, paint"), {"janken"}),
        ("tontu", ("cards.yaml", "id: train-town", "id: engine-town"), {"bidding"}),
        ("tontu", ("cards.yaml", "id: kite-", "id: flyer-"), {"score"}),
        ("tontu", ("values.yaml", "spare: [paint, chocolate]", "spare: [paint, tin]"), {"janken"}),
        ("tontu", ("values.yaml", "spare: [paint, chocolate]", "spare: [paint, paint, paint, sugar]"), {"janken"}),
        ("tontu", ("values.yaml", "wood, wheel, sugar]", "wood]"), {"bidding"}),
        ("negaimashite", ("cards.yaml", "value: 4,", "value: 5,"), {"race", "twenty_one", "circle", "golf"}),
        ("negaimashite", ("cards.yaml", 'sign: "÷"', 'sign: "×"'), {"race", "circle"}),
        ("negaimashite", ("values.yaml", "n1, n9, minus", "n1, n8, minus"), {"race"}),
        ("negaimashite", ("values.yaml", "[7, 4, 1]", "[7, 4, 2]"), {"twenty_one"}),
        ("negaimashite", ("values.yaml", "result: 39", "result: 38"), {"circle"}),
        ("negaimashite", ("values.yaml", "result: 26", "result: 27"), {"golf"}),
        ("negaimashite", ("values.yaml", "[6, 7, 8, 9]", "[2, 7, 8, 9]"), {"golf"}),
        ("negaimashite", ("values.yaml", "shown: 8, kept: 4", "shown: 8, kept: 3"), {"golf"}),
    ],
)
def test_an_example_that_no_longer_fits_is_named(tmp_path, game, edit, keys):
    assert built(tmp_path, game, edit)[0] == keys


def test_the_score_follows_a_changed_destination(tmp_path):
    keys, words = built(
        tmp_path, "tontu", ("cards.yaml", "kite-harbour, destination: harbour", "kite-harbour, destination: town")
    )
    assert not keys
    assert "6 + 6 + 0 + 3 = 15" in words["rulebook-master"]


def test_the_aid_lists_a_recipe_that_has_no_base(tmp_path):
    assert "Train" in built(tmp_path, "tontu", recipe(TRAIN, "paint"))[1]["player-aid"]


def test_golf_follows_a_changed_par(tmp_path):
    keys, words = built(tmp_path, "negaimashite", ("values.yaml", "par: 4,", "par: 2,"))
    assert not keys
    assert "length 24, par 2" in words["rulebook"] and "Score +1" in words["rulebook"]


@pytest.mark.parametrize(("typed", "severity"), [("wood, piant", "error"), ("", "warning")])
def test_a_bad_recipe_is_reported_with_no_follow_on_errors(tmp_path, typed, severity):
    found = api.validate(edited(tmp_path, "tontu", recipe(TRAIN, typed))).diagnostics
    assert 1 <= len(found) <= 2
    assert all(one.severity == severity and "`recipe`" in one.message for one in found)


def test_the_chance_of_no_solution_prints_only_for_its_own_pack(tmp_path):
    edits = ("cards.yaml", "n5, count: 2", "n5, count: 4"), ("game.yaml", "total: 40", "total: 42")
    keys, words = built(tmp_path, "negaimashite", *edits)
    assert not keys
    assert "%" not in words["rulebook"] and "Some deals cannot make the answer" in words["rulebook"]
    assert "your 13 numbers" in words["rulebook"]
