import json
import math
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import BACK, CARDS, characters, pictures, reader, run, texts, words, write_files, write_game
from PIL import ImageOps

from cardgen import api
from cardgen.jobs.classroom.plan import plan_class

RULES = """rules:
  - {id: trio, players: 3-5, uses: [{cards: [a], each: 1}], handouts: [book/trio]}
  - {id: four, players: 4, packs: 2, uses: [{cards: [b], each: 1}]}
documents: [{id: book, source: book.md}]
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
BUNDLED = [api.load(name) for name in ("negaimashite", "tontu")]


@pytest.fixture
def game(tmp_path):
    files = {"book.md": "Intro\n\n{{ section('trio') }}\n\nTrio rules"}
    return write_game(tmp_path, CARDS + RULES, back=BACK, files=files)


def plan(*arguments):
    result = run("class", *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@given(st.integers(2, 200), st.sampled_from([(game, rule) for game in BUNDLED for rule in game.rules]))
def test_the_fewest_groups_of_nearly_equal_size_with_nobody_left_out(students, choice):
    game, rule = choice
    (found,) = plan_class(game, students, rule.id)
    assert sum(found.groups) == students and max(found.groups) - min(found.groups) <= 1
    assert "teacher" not in map(found.how, found.groups) or students == 2
    assert len(found.groups) == (students // 2 if rule.large_players else math.ceil(students / rule.players[-1]))


def test_the_plan_says_what_each_file_holds():
    voyage = Path(__file__).parents[2] / "docs/examples/voyage"
    page = " ".join(" ".join(texts(api.class_set(voyage, Path("out"), students=2).files[0].path)).split())
    for row in "chart.pdf Boards", "tokens.pdf Tokens", "islands.pdf Tiles", "cargo.pdf Cards", " pieces,":
        assert row in page
    shared = plan("tontu", "--students", 3)["files"][-1]
    assert shared["rules"] == ["master-jikkuri", "master-tekipaki"]


def test_golf_for_35_on_b4_in_one_ink():
    figures = plan("negaimashite", "--rule", "golf", "--students", 35, "--paper", "b4", "--ink", "mono")
    assert (figures["groups"], figures["packs"], figures["sheets"]) == ([4] * 8 + [3], 18, 72)
    folder = Path("output/negaimashite/class")
    for file in figures["files"]:
        assert len(reader(folder / file["name"]).pages) == file["pages"]
    (page,) = texts(folder / "plan.pdf")
    assert "18セット" in page and f"全{figures['total_sheets']}枚" in page and "ゴルファーとキャディー" in page
    assert all(path.stat().st_size < 10_000_000 for path in folder.iterdir())


@pytest.mark.parametrize(
    "options",
    [["--lang", "en", "--paper", "b5"], ["--lang", "ja", "--paper", "b5"], ["--lang", "en"], ["--duplicator"]],
)
def test_the_fullest_plan_is_one_page(options):
    plan("negaimashite", "--students", 5, "--split", "--boxes", *options)
    assert len(texts("output/negaimashite/class/plan.pdf")) == 1


def test_an_odd_child_joins_a_three_unless_pairs_are_asked_for():
    assert plan_class(BUNDLED[0], 7, "twenty-one")[0].groups == (3, 2, 2)
    assert plan_class(BUNDLED[0], 7, "twenty-one", 2)[0].groups == (2, 2, 2, 1)


def test_handouts_fill_b4_and_number_their_own_pages_and_the_teacher_has_one_lesson():
    figures = plan("negaimashite", "--rule", "golf", "--students", 8, "--paper", "b4", "--lang", "en")
    folder = Path(figures["folder"])
    pages = texts(folder / "handouts.pdf")
    assert [re.findall(r"\d / \d", page) for page in pages] == [["1 / 2"], ["2 / 2"], [], [], []] * 2
    for page in pictures(folder / "handouts.pdf", 25.4, [0, 1]):
        assert ImageOps.invert(page.crop((0, 0, 257, 340))).getbbox()[3] > 320
    (lesson,) = texts(folder / "lesson.pdf")
    assert "Lesson: Go for pro golf" in lesson and not any("Lesson" in page for page in pages)


def test_a_game_with_no_rules_is_asked_for_its_group_size(tmp_path):
    game = write_game(tmp_path / "plain", CARDS)
    assert "--group-size 4" in run("class", game, "--students", 9).stderr
    assert plan(game, "--students", 9, "--group-size", 4)["groups"] == [3, 3, 3]
    assert "3 groups of 3. Each gets 1 pack." in texts("output/demo/class/plan.pdf")[0]


def test_a_list_goes_through_the_duplicator_with_a_pack_each():
    Path("sums.csv").write_text("question,answer\n" + "".join(f"{n}+{n},{2 * n}\n" for n in range(12)))
    figures = plan("sums.csv", "--students", 7, "--duplicator", "--save-paper")
    (cards,) = figures["files"]
    assert (figures["packs"], cards["copies"], cards["last_copies"]) == (7, 7, 2)
    page = words(Path(figures["folder"]) / "plan.pdf")
    assert "Each pupil gets a pack" in page and "7 of each, but 2 of the last sheet" in page


def test_bingo_sheets_all_differ_so_none_is_a_master():
    Path("words.txt").write_text("\n".join(map(str, range(1, 31))))
    figures = plan("words.txt", "--kit", "bingo", "--students", 7, "--duplicator")
    page = words(Path(figures["folder"]) / "plan.pdf")
    assert figures["packs"] == 1 and "shares one pack" in page and "master" not in page and "number" not in page
    in_fours = plan("words.txt", "--kit", "bingo", "--students", 8, "--group-size", 4)
    assert (in_fours["packs"], in_fours["cards_per_pack"]) == (2, figures["cards_per_pack"] - 3)


def test_golf_may_be_played_in_threes_by_its_ruling():
    assert plan_class(BUNDLED[0], 35, "golf", 3)[0].groups == (3,) * 11 + (2,)


def test_packs_are_collated_and_numbered_on_their_faces_only(game):
    assert plan(game, "--rule", "trio", "--students", 11)["groups"] == [4, 4, 3]
    pdf = "output/demo/class/cards.pdf"
    assert [[found[0] for found in characters(pdf, page) if found[5] == 6] for page in range(6)] == [
        *[["1"] * 3, [], ["2"] * 3, [], ["3"] * 3, []]
    ]
    assert len({back.crop((0, 40, 595, 800)).tobytes() for back in pictures(pdf, pages=[1, 3, 5])}) == 1


def test_each_group_gets_its_rules_own_pages(game):
    plan(game, "--rule", "trio", "--students", 11)
    assert [page.startswith("Trio rules") for page in texts("output/demo/class/handouts.pdf")] == [True] * 3


def test_with_no_rule_there_is_enough_for_every_rule(game):
    figures = plan(game, "--students", 12)
    assert figures["packs"] == 6 and [len(rule["groups"]) for rule in figures["rules"]] == [3, 3]
    assert {file["name"] for file in figures["files"]} == {"cards.pdf", "handouts-trio.pdf", "handouts-four.pdf"}


def test_group_size_rule_cards_and_save_paper(game):
    figures = plan(game, "--rule", "trio", "--students", 14, "--group-size", 3, "--rule-cards", "--save-paper")
    assert (figures["groups"], figures["sheets"]) == ([3, 3, 3, 3, 2], 1)
    fronts = "".join(texts("output/demo/class/cards.pdf"))
    assert (fronts.count("Alpha"), fronts.count("Beta")) == (5, 0)
    assert "the teacher joins" in texts("output/demo/class/plan.pdf")[0]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--students", 0], "1 or more"),
        (["--students", 1, "--rule", "trio"], "hint: 2 pupils would work"),
        (["--students", 5, "--rule", "four"], "4 or 6 pupils would work"),
        (["--students", 9, "--rule", "trio", "--group-size", 6], "3 to 5 players"),
        (["--students", 9, "--rule", "tri"], "did you mean 'trio'"),
        (["--students", 9, "--paper", "70x70mm"], "--paper a4"),
    ],
)
def test_an_impossible_request_is_told_what_would_work(game, options, words):
    result = run("class", game, *options)
    assert result.exit_code in (1, 2) and words in result.stderr
    assert not Path("output").exists()


@pytest.mark.parametrize("command", [["build"], ["class", "--students", 7]])
def test_paper_too_small_for_a_card_is_one_error(game, command):
    result = run(*command, game, "--paper", "60x60mm")
    assert (result.exit_code, result.stderr.count("error:")) == (1, 1)
    assert "mm card does not fit" in result.stderr


def test_a_long_job_reports_its_progress(game):
    heard = []
    with api.progress(lambda *news: heard.append(news)):
        api.build(game, copies=30)
    assert ("Writing pages", 30, 60) in heard


def test_a_misnamed_theme_picture_is_reported(tmp_path):
    files = {"book.md": "{{ section('trio') }}\n\nRules", "themes/default/art/x.svg": "<svg/>"}
    result = run("class", write_game(tmp_path, CARDS + RULES, files=files), "--students", 4)
    assert result.exit_code == 0 and "this picture replaces none" in result.stderr


def test_a_document_that_only_another_rule_hands_out_is_not_set_but_what_it_reads_is_used(tmp_path):
    rest = RULES.replace("book.md}", "book.md}, {id: other, source: other.md}").replace("packs: 2", "handouts: [other]")
    files = {"book.md": "{{ section('trio') }}\n\nRules", "other.md": "{{ nothing }}"}
    game = write_game(tmp_path, CARDS + rest, files=files)
    assert run("class", game, "--students", 4, "--rule", "trio", "--strict").exit_code == 0
    assert "other.md:1" in run("class", game, "--students", 4, "--rule", "four").stderr
    write_files(game, {"other.md": "No picture", "themes/x/art/dot.svg": DOT})
    assert "dot.svg" in run("class", game, "--students", 4, "--rule", "trio", "--theme", "x").stderr
    write_files(game, {"other.md": "![a dot](art/dot.svg)"})
    assert run("class", game, "--students", 4, "--rule", "trio", "--theme", "x", "--strict").exit_code == 0
