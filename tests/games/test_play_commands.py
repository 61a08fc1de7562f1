"""`solve` and `playtest`, on the bundled games and on edited copies."""

import json
import re
import shutil
from dataclasses import replace
from random import Random

import pytest
from click.testing import CliRunner

from cardgen.cli import main
from cardgen.games.playtest import plan
from cardgen.games.puzzles import puzzle_game
from cardgen.load.game import load_game
from cardgen.runtime import assets
from cardgen.runtime.diagnostics import CardgenError


def run(line, status=0):
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def figures(line):
    (result,) = json.loads(run(f"playtest {line} --json"))["results"]
    return {figure["id"]: figure["value"] for figure in result["figures"]}


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Go into a copy of a bundled game, with a pattern replaced in one file."""

    def copy(game, file, pattern, replacement):
        shutil.copytree(assets.GAMES / game, tmp_path / "copy")
        monkeypatch.chdir(tmp_path / "copy")
        path = tmp_path / "copy" / file
        text, changes = re.subn(pattern, replacement, path.read_text(encoding="utf-8"))
        assert changes
        path.write_text(text, encoding="utf-8")

    return copy


def test_solve_lists_expressions():
    solutions = json.loads(run("solve 9 1 9 1 --answer 10 --json"))["solutions"]
    assert solutions
    assert {eval(text) for text in solutions} == {10}
    assert "19−1×9 = 10" in run("solve 1 1 9 9 --answer 10")


def test_solve_says_when_there_is_no_solution_or_no_such_hand():
    assert json.loads(run("solve 0 1 1 3 --answer 9 --json"))["solutions"] == []
    assert "no solution" in run("solve 0 1 1 3 --answer 9")
    assert "cannot deal" not in run("solve 0 1 1 3 --answer 9")
    assert "cannot deal 5 5 5 5" in run("solve 5 5 5 5 --answer 1")


def test_solve_checks_an_expression():
    assert run("solve 1 1 9 9 --answer 10 --check 19-9*1").startswith("Correct")
    assert "must be exact" in run("solve 1 1 9 9 --answer 10 --check (1+1/9)*9")
    check = json.loads(run("solve 1 1 9 9 --answer 10 --check 1+9 --json"))["check"]
    assert (check["correct"], check["rule"]) == (False, "all-numbers")


def test_solve_takes_the_symbols_from_an_edited_copy(edit):
    edit("negaimashite", "cards.yaml", r"(id: plus,\s+count:) 4", r"\1 6")
    assert "1+2+3+4" in run("solve 1 2 3 4 --answer 10")
    assert "1+2+3+4" not in run("solve 1 2 3 4 --answer 10 --game negaimashite")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve 1 2 3 --answer 4", "4 values"),
        ("solve 1 2 3 10 --answer 4", "10 is not"),
        ("solve 1 2 3 4 --answer 11", "11 is not"),
        ("playtest", "name a game"),
        ("playtest tontu --games 0", "cannot be 0"),
        ("playtest tontu --rule rooky", "did you mean 'rookie'"),
        ("playtest tontu --players 7", "3, 4, 5, 6"),
    ],
)
def test_a_wrong_call_exits_with_2(line, words):
    assert words in run(line, status=2)


def test_playtest_plays_every_rule_with_samples_and_intervals():
    results = json.loads(run("playtest negaimashite --games 50 --json"))["results"]
    assert [result["rule"] for result in results] == ["negaimashite", "twenty-one", "magic-circle", "golf"]
    for figure in (figure for result in results for figure in result["figures"]):
        assert figure["samples"] > 1
        assert figure["interval"][0] <= figure["value"] <= figure["interval"][1]


def test_playtest_says_what_it_cannot_show():
    output = run("playtest tontu --games 1 --players 4")
    for words in ("95% interval", "Samples", "master-tekipaki, 4 players", "reflexes", "only a guide"):
        assert words in output


def test_the_seed_decides_the_games():
    line = "tontu --games 20 --rule rookie --players 3 --seed"
    assert figures(f"{line} 1") == figures(f"{line} 1") != figures(f"{line} 2")


def test_a_changed_count_changes_the_figures(edit):
    edit("negaimashite", "cards.yaml", r"(id: n[789],\s+count:) \d", r"\1 0")
    line = "--rule twenty-one --games 200"
    assert figures(line)["draws"] > figures(f"negaimashite {line}")["draws"] + 0.3


def test_a_starved_copy_is_told_why_it_fails(edit):
    edit("tontu", "cards.yaml", "count: 13", "count: 3")
    output = run("playtest --games 50 --rule rookie --players 6")
    assert "Fails the deck check: the materials run out" in output
    assert "0 passed, 1 failed" in output


def test_what_cannot_be_simulated_is_named(edit):
    edit("tontu", "rules.yaml", "players: 3-6", "players: 2-3")
    assert "rule 'rookie' has no simulator for a player count of 2" in run("playtest --games 1")


@pytest.mark.parametrize(
    ("game", "file", "pattern", "replacement", "message"),
    [
        ("tontu", "game.yaml", "simulator: tontu", "", "tontu has no simulator"),
        ("tontu", "game.yaml", "simulator: tontu", "simulator: tonttu", r"game.yaml:\d+: .*\n.*did you mean 'tontu'"),
        ("tontu", "rules.yaml", "players: 3-6", "players: 2", "can play none"),
        ("tontu", "rules.yaml", "players: 3-6", "players: 9", r"rules.yaml:\d+: .*takes 45 presents"),
        ("tontu", "cards.yaml", r"\[wood, paint\]", "[wood, pant]", r"cards.yaml:\d+: .*'pant' is not a material"),
        ("tontu", "cards.yaml", r"material, sub\]", "material]", r"cards.yaml:\d+: .*exactly one of the tags"),
        ("tontu", "cards.yaml", "kind: blocks", "sort: blocks", r"cards.yaml:\d+: .*the field 'kind'"),
        ("negaimashite", "cards.yaml", "value: 9", "value: 12", r"cards.yaml:\d+: .*the value '12'"),
        ("negaimashite", "cards.yaml", 'sign: "×"', 'sign: "^"', r"cards.yaml:\d+: .*the sign '\^'"),
        ("negaimashite", "cards.yaml", "count: 2", "count: 0", r"rules.yaml:\d+: .*takes 12 number cards"),
    ],
)
def test_a_copy_that_cannot_be_played_gets_a_located_error(edit, game, file, pattern, replacement, message):
    edit(game, file, pattern, replacement)
    assert re.search(message, run("playtest --games 1", status=1))


@pytest.mark.parametrize("name", ["negaimashite", "tontu"])
def test_any_counts_give_figures_or_a_located_error(name):
    game, chance, endings = load_game(name), Random(1), set()
    for _ in range(60):
        counts = chance.choice([(0, 0, 0, 1), (0, 1), (0, 1, 2, 9)])
        cards = tuple(card._replace(count=chance.choice(counts)) for card in game.cards)
        try:
            findings = chance.choice(plan(replace(game, cards=cards))[0]).play(3, seed=1)
            assert all(figure.samples for figure in findings.figures)
            endings.add("figures")
        except CardgenError as error:
            endings |= {found.file for found in error.diagnostics}
    assert endings == {"figures", "rules.yaml"}


def test_an_edited_copy_is_found_from_its_subfolders(edit, monkeypatch):
    edit("negaimashite", "game.yaml", r"(?m)^id: .*", "id: mine")
    monkeypatch.chdir("templates")
    assert puzzle_game().id == "mine"
    assert json.loads(run("playtest --rule golf --games 1 --json"))["game"] == "mine"
