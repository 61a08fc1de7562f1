"""What the command line says: in the user's language, each fault once, and errors last."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from kit import CARDS, run, write_game

from cardgen import api
from cardgen.cli import console, faults, main
from cardgen.cli.console import WORDS, width_of
from cardgen.runtime.script import has_japanese

WARNS = "elements:\n  - {type: text, box: [5, 5, 50, 40], text: \"{{ warn('' ~ card.n ~ ' is odd') }}{{ card.id }}\"}\n"


@pytest.fixture
def locale(monkeypatch):
    def set_to(**variables):
        for name in "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG":
            # An empty one counts as not set, and is put back after the test even if cardgen sets it.
            monkeypatch.setenv(name, variables.get(name, ""))

    return set_to


@pytest.mark.parametrize(
    ("variables", "japanese"),
    [
        ({"LANGUAGE": "ja", "LANG": "C"}, True),
        ({"LANG": "ja_JP.UTF-8"}, True),
        ({"LC_MESSAGES": "ja_JP.eucJP", "LANG": "en_US"}, True),
        ({"LANGUAGE": "fr:ja:en"}, True),
        ({"LANGUAGE": "en:ja"}, False),
        ({"LC_ALL": "C", "LANG": "ja_JP.UTF-8"}, False),
        ({"LANG": "de_DE.UTF-8"}, False),
        ({}, False),
    ],
)
def test_our_words_and_clicks_follow_the_locale(locale, monkeypatch, variables, japanese):
    locale(**variables)
    monkeypatch.setattr(console, "_display_language", lambda: "")
    lines = run("list", "--help").output.splitlines()
    assert [has_japanese(lines[index]) for index in (0, 2, -1)] == [japanese] * 3


def test_windows_display_language_counts_when_nothing_is_set(locale, monkeypatch):
    locale()
    monkeypatch.setattr(console, "_display_language", lambda: "ja_JP")
    assert run("--help").output.startswith("使い方")


@pytest.mark.parametrize("command", ["", *main.list_commands(None)])
def test_all_help_is_japanese_and_fits_the_terminal(locale, command):
    locale(LANGUAGE="ja")
    text = run(*command.split(), "--help").output
    assert not re.search(r"\b(the|and|default|required|Options|Show)\b", text)
    assert max(map(width_of, text.splitlines()[1:])) <= 80


@pytest.mark.parametrize(
    "line",
    ["bild", "build --papr", "build --copies 0", "build --copies x", "build --ink", "build --ink red", "export", "new"],
)
def test_a_wrong_command_line_is_told_in_japanese(locale, line):
    locale(LANGUAGE="ja")
    result = run(*line.split())
    assert result.exit_code == 2 and not re.search(
        r"[A-Za-z]+ [a-z]+ [a-z]|Error|Missing", result.output.split("\n\n")[-1]
    )


def test_clicks_words_are_ones_that_click_has():
    source = "".join(path.read_text("utf-8") for path in Path(click.__file__).parent.glob("*.py"))
    missing = [word for word in WORDS if json.dumps(word.id) not in source]
    # Older releases of click word a few of them otherwise.
    assert len(missing) <= 4, missing


def test_faults_are_japanese_but_json_is_not(locale, tmp_path):
    locale(LANG="ja_JP.UTF-8")
    game = write_game(tmp_path)
    told = run("validate", game, "--paper", "50x50mm")
    assert "エラー" in told.stderr and "--paper a4" in told.stderr and "error" not in told.output
    (found,) = json.loads(run("validate", game, "--paper", "50x50mm", "--json").stdout)["games"][0]["diagnostics"]
    assert found["code"] == "paper" and "--paper a4" in found["hint"] and not has_japanese(str(found))
    assert not re.search("sheet|page|side", run("build", game).stdout)


def test_a_fault_that_many_cards_share_is_told_once_and_errors_come_last(tmp_path):
    cards = "total: 1\ncards:\n" + "".join(f"  - {{id: c{n}, n: {n * 7}}}\n" for n in range(40))
    told = run("build", write_game(tmp_path, cards, WARNS)).stderr
    assert told.count("is odd") == 1 and "c1 (game.yaml:9)" in told and "and 27 more" in told
    assert "templates/front.yaml:2" in told and "game.yaml:8" in told
    assert told.index("warning") < told.index("error")
    assert len(json.loads(run("validate", tmp_path, "--json").stdout)["games"][0]["diagnostics"]) == 41


def test_a_few_unlike_faults_are_each_told(tmp_path):
    told = run("build", write_game(tmp_path, "cards: [{id: a, n: 1}, {id: b, n: 3}]\n", WARNS)).stderr
    assert "1 is odd" in told and "3 is odd" in told


@pytest.mark.parametrize("job", ["build", "validate", "export --to press", "class --students 2"])
def test_strict_makes_a_warning_fail_and_writes_nothing(tmp_path, job):
    rule = "rules: [{id: r, players: 2, uses: [{cards: [a], each: 1}]}]\n"
    game = write_game(tmp_path / "odd", "cards: [{id: a, n: 1, count: 2}]\n" + rule, WARNS)
    result = run(*job.split(), game, "--strict")
    assert result.exit_code == 1 and "1 is odd" in result.stderr and "--strict" in result.stderr
    assert not Path("output").exists()
    assert run(*job.split(), game).exit_code == 0
    assert run(*job.split(), write_game(tmp_path / "clean", CARDS + rule), "--strict").exit_code == 0


@pytest.mark.parametrize("job", ["build", "validate", "export --to press", "class --students 2"])
def test_every_job_finds_a_misnamed_theme_picture_and_a_fault_in_a_document(tmp_path, job):
    dot = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
    rest = CARDS + "rules: [{id: r, players: 2, uses: [{cards: [a], each: 1}]}]\ndocuments: [{id: b, source: b.md}]\n"
    front = "elements: [{type: image, box: [9, 9, 30, 30], src: art/dot.svg}]\n"
    game = write_game(tmp_path, rest, front, files={"art/dot.svg": dot, "themes/x/art/dott.svg": dot, "b.md": "Go."})
    assert "dott.svg" in run(*job.split(), game, "--theme", "x").stderr
    (game / "b.md").write_text("{{ nothing }}")
    result = run(*job.split(), game)
    assert "b.md:1" in result.stderr and result.exit_code == 1


@pytest.mark.parametrize(
    ("line", "lines"),
    [
        ("playtest tontu --games 3 --rule rookie --players 3", ["rookie, 3 players: 0 of 3", "3 players: 2 of 3"]),
        ("build . --ink mono", ["Working…", "Drawing cards: 1 of 2", "Checking one ink: 1 of 2"]),
    ],
)
def test_a_slow_job_shows_progress_however_few_its_steps(tmp_path, monkeypatch, line, lines):
    words = [write_game(tmp_path) if word == "." else word for word in line.split()]
    monkeypatch.setattr(faults, "_PATIENCE", 999)
    assert not run(*words).stderr
    monkeypatch.setattr(faults, "_PATIENCE", -1)
    told = run(*words).stderr
    assert [part for part in lines if part not in told] == []


def test_time_spent_waiting_for_a_save_makes_no_job_slow(monkeypatch, capsys):
    with faults.plain_faults():
        for now in 100, 200:
            monkeypatch.setattr(faults, "time", SimpleNamespace(monotonic=lambda now=now: now))
            faults.print_result(api.build(api.project(write_game(Path("game"))), None))
    assert not capsys.readouterr().err
