"""The print form and the exports, as the studio answers them."""

import re
from pathlib import Path

import pytest
from kit import GAME, run, texts
from preview_kit import Desk, demo, unzipped

from cardgen.editor.page_request import Cancelled
from cardgen.runtime import assets


@pytest.fixture
def desk(tmp_path):
    return Desk(demo(tmp_path))


@pytest.mark.parametrize(
    ("entries", "wrong"),
    [
        *[({"students": typed}, {"students": "1 to 2,000"}) for typed in ("", "0", "-3", "2.5", "1e3", "2001", "²x")],
        ({"students": "1"}, {"students": "2 pupils would work"}),
        ({"students": "4", "group_size": "9"}, {"group_size": "groups of 9"}),
        ({"students": "x", "right": "nan", "down": "16"}, {"students": "whole", "right": "-15", "down": "-15"}),
        ({"students": "4", "right": "12"}, {"right": "off the paper"}),
        ({"students": "4", "rule": "gone", "paper": "a0"}, {"rule": "no longer", "paper": "no longer"}),
        ({"students": "4", "scale": "10"}, {"scale": "50 to 100"}),
        ({"students": "4", "margin": "99", "paper": "b5"}, {"margin": "99 mm"}),
        ({"names": "x" * 200}, {"names": "each line"}),
        ({"job": "packs", "copies": "0"}, {"copies": "1 or more"}),
    ],
)
def test_a_wrong_entry_is_laid_to_its_field(desk, entries, wrong):
    fields = desk.ask("estimate", **entries)["refused"]["fields"]
    assert desk.ask("download", **entries)["refused"]["fields"] == fields
    assert fields.keys() == wrong.keys()
    assert all(words in fields[control] for control, words in wrong.items()), fields


def test_paper_that_is_too_small_names_those_that_fit(tmp_path):
    desk = Desk(demo(tmp_path, head=GAME.replace("poker", "230x300mm")))
    assert desk.ask("estimate", students=4, paper="a4")["refused"]["fields"]["paper"].endswith("fits on B4, A3.")
    figures = {figure["id"]: figure["amount"] for figure in desk.ask("estimate", students=4, paper="b4")["figures"]}
    assert figures["card-sheets"] == 3


def test_a_warning_names_the_forms_controls_in_the_pages_language(desk):
    (english,) = desk.ask("estimate", students=4, right="ー８")["faults"]
    assert "“Leave gaps between the cards”" in english["hint"]
    warned = desk.reply("download", students=4, right=8, language="ja")
    for text in warned.answer["faults"][0]["hint"], unzipped(warned.file)["warnings.txt"].decode():
        assert "「カードの間をあける」" in text
        assert "--" not in text
    assert desk.ask("estimate", students=4)["faults"] == desk.proof()["faults"] == []


def test_the_form_offers_each_option_with_the_jobs_own_range(desk):
    forms = desk.ask("forms", language="ja")["jobs"]
    scale = next(option for option in forms["class"] if option["name"] == "scale")
    assert (scale["least"], scale["default"], scale["label"]) == (50, 100, "カードの大きさ")
    assert "changed" not in [option["name"] for option in forms["packs"]]


def test_the_form_tells_the_runs_that_the_plan_tells(desk):
    entries = {"students": 36, "duplicator": "on", "save_paper": "on"}
    found = desk.ask("estimate", **entries)
    how = next(file["how"] for file in found["files"] if file["name"] == "cards.pdf")
    assert how.startswith("masters: run") and f"cards.pdf: {how}" in desk.reply("download", **entries).answer["steps"]


@pytest.mark.parametrize(
    ("entries", "words", "folder", "steps"),
    [
        ({"students": 9, "rule": "trio"}, ["class", "--students", 9, "--rule", "trio"], "demo/class", "plan.pdf"),
        (
            {"students": 9, "duplicator": "on", "scale": 80},
            ["class", "--students", 9, "--duplicator", "--scale", 80],
            "demo/class",
            "plan.pdf",
        ),
        (
            {"job": "packs", "copies": 3, "save_paper": "on"},
            ["build", "--copies", 3, "--save-paper"],
            "demo",
            "how-to-print.pdf",
        ),
    ],
)
def test_the_download_is_what_the_command_line_writes_with_its_steps(desk, tmp_path, entries, words, folder, steps):
    options = ["--paper", "b5", "--ink", "mono", "--sides", "short-edge", "--back-offset", "1,-0.5"]
    assert run(*words, tmp_path / "demo", *options, "--out", tmp_path / "out").exit_code == 0
    entries = entries | {"paper": "b5", "ink": "mono", "sides": "short-edge", "right": "1", "down": "-0,5"}
    files = unzipped(desk.reply("download", **entries).file)
    written = {path.name: path.read_bytes() for path in (tmp_path / "out" / folder).glob("*.pdf")}
    files.pop("warnings.txt", None)
    assert files == {steps: files[steps]} | written
    assert "short edge" in " ".join(" ".join(texts(files[steps])).split())
    listed = desk.ask("estimate", **entries)["files"]
    assert [file["name"] for file in listed] == list(files)
    assert all(file["pages"] in (0, len(texts(files[file["name"]]))) for file in listed)


@pytest.mark.parametrize("job", ["packs", "class"])
def test_a_game_with_an_error_is_not_downloaded(desk, job):
    desk.edit("cards.yaml", "Beta", "long words " * 200)
    reply = desk.reply("download", job=job, students=4)
    assert (reply.answer["refused"]["faults"][0]["code"], reply.file) == ("overflow", None)


def test_feeding_by_hand_splits_the_file_and_tells_the_order_of_the_stack(desk):
    found = desk.ask("estimate", job="packs", copies=1, sides="hand")
    assert {"cards-fronts.pdf", "cards-backs.pdf"} <= {file["name"] for file in found["files"]}
    assert any("stack" in step for step in found["steps"])


def test_names_make_the_groups(desk):
    entries = {"names": "氏名\nあおい\n<b>はると</b>\n\nゆい\nそうた\nりん\nみなと\n", "students": ""}
    found = desk.ask("estimate", **entries)
    assert found["rules"][0]["members"][0] == ["あおい", "<b>はると</b>", "ゆい"]
    files = unzipped(desk.reply("download", **entries).file)
    assert "みなと" in texts(files["groups.pdf"])[0]
    assert sorted(file["name"] for file in found["files"]) == sorted(files)


def test_each_choice_costs_what_it_says(desk):
    desk.edit("cards.yaml", "count: 2", "count: 9")
    _, *others = desk.ask("estimate", students=30)["costs"]
    assert len(others) > 1
    for other in others:
        chosen = desk.ask("estimate", students=30, **other["change"])["costs"][0]
        assert (chosen["sheets"], chosen["cuts"]) == (other["sheets"], other["cuts"])


def test_the_test_sheet_names_the_forms_fields(desk):
    sheet = "".join("".join(texts(desk.reply("test-sheet", language="ja", right="1").file)).split())
    assert "うらを右へずらす" in sheet
    assert "cardgenprinter" not in sheet


def test_worksheets_come_with_their_steps():
    desk = Desk(assets.GAMES / "negaimashite")
    (game,) = desk.ask("games", language="ja")["games"]
    assert game["worksheets"]
    assert not any(re.search("[a-z]", name) for _, name in game["themes"])
    entries = {"job": "worksheets", "sheets": "２", "seed": 5, "operations": "+-", "difficulty": "easy"}
    found, files = desk.ask("estimate", **entries), unzipped(desk.reply("download", **entries).file)
    assert [file["name"] for file in found["files"]] == list(files)
    assert len(texts(files["puzzles.pdf"])) == 2
    assert desk.reply("picture", thumbnail=found["first"][0]["thumbnail"], pixels=100).file


def test_an_export_is_what_the_command_line_writes(desk, tmp_path):
    assert run("export", tmp_path / "demo", "--to", "png", "--dpi", 40, "--out", tmp_path / "out").exit_code == 0
    files = unzipped(desk.reply("export", to="png", dpi="40", bleed="0", corners="0").file)
    folder = tmp_path / "out/demo/png"
    written = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.png")}
    assert written == {name: data for name, data in files.items() if name.endswith(".png")} != {}
    assert list(desk.ask("export", to="tts", base_url="nowhere")["refused"]["fields"]) == ["base_url"]
    (wrong,) = desk.ask("export", to="png", dpi=40, bleed=3, corners=3)["refused"]["fields"].values()
    assert "“Round corners (mm)”" in wrong


def test_a_cancelled_request_leaves_the_studio_sound(desk):
    told = []

    def cancel(*progress):
        told.append(progress)
        raise Cancelled

    reply = desk.studio.answer("estimate", {"game": "game", "students": 4, "language": "ja"}, progress=cancel)
    assert reply == ({"cancelled": True}, None)
    assert not told[0][0].isascii()
    assert desk.ask("estimate", students=4)["files"]


def test_the_words_are_the_catalogues(desk):
    assert desk.ask("words", language="ja")["words"]["view\x04Print"] == "印刷"
    assert desk.ask("words", language="ja")["words"]["{n} kind"] == "{n}種類"
    assert desk.ask("words", language="fr") == {"words": {}}


@pytest.mark.parametrize("job", ["packs", "class"])
def test_tokens_boards_and_backs_are_called_so_and_have_their_steps(job):
    desk = Desk(Path(__file__).parents[2] / "docs/examples/voyage")
    answer = desk.ask("estimate", job=job, copies="1", students="2", sides="hand")
    words = {file["name"]: file["words"] for file in answer["files"]}
    assert (words["tokens-backs.pdf"], words["chart.pdf"]) == ("tokens (backs)", "chart")
    assert "along their outlines" in " ".join(answer["steps"])
