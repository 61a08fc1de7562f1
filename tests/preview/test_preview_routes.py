"""The server's answers, without a browser."""

import gc
import io
import shutil
import zipfile

import pytest
from kit import GAME, run
from PIL import Image
from preview_kit import CARDS, DOT, FRONT, REST, demo, edit

from cardgen.model import assets
from cardgen.model.frame import Frame
from cardgen.model.printer import Printer
from cardgen.model.progress import tracked
from cardgen.preview.app import create_app
from cardgen.preview.studio import Overtaken, Studio


class Preview:
    def __init__(self, folder):
        self.folder, self.studio = folder, Studio([folder], Printer(), "color")
        self.client = create_app(self.studio).test_client()

    def get(self, path, **query):
        return self.client.get(f"/api/0/{path}", query_string=query, buffered=True)

    def save(self, name, text):
        (self.folder / name).write_text(text, "utf-8")
        self.studio.saved(self.folder)

    def fronts(self, **query):
        return {card["id"]: card["front"] for card in self.get("cards", **query).json["cards"]}


@pytest.fixture
def preview(tmp_path):
    return Preview(demo(tmp_path))


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/", {"Host": "127.0.0.1:8470"}, 200),
        ("/", {"Host": "localhost:8470"}, 200),
        ("/", {"Host": "other.test"}, 403),
        ("/api/0/cards", {"Host": "127.0.0.1.other.test"}, 403),
        ("/static/main.js", {"Host": "other.test:8470"}, 403),
        ("/api/0/cards", {"Sec-Fetch-Site": "cross-site"}, 403),
        ("/api/1/cards", {}, 404),
        ("/static/../app.py", {}, 404),
        ("/fonts/game.yaml", {}, 404),
        ("/game.yaml", {}, 404),
        ("/plates/unknown/400.png", {}, 404),
    ],
)
def test_only_its_own_page_and_games_are_served(preview, path, headers, status):
    answer = preview.client.get(path, headers=headers, buffered=True)
    assert answer.status_code == status
    policy = answer.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_picture_has_its_bleed_and_a_bounded_size(preview):
    name = preview.fronts()["a"]
    for asked, size in (940, (690, 940)), (10**9, (1762, 2400)):
        assert Image.open(io.BytesIO(preview.client.get(f"/plates/{name}/{asked}.png").data)).size == size


def test_an_unchanged_card_keeps_its_picture_with_the_games_own_font(tmp_path):
    front = FRONT.replace("type: text,", "type: text, font: own,")
    preview = Preview(demo(tmp_path, rest=REST + "fonts: {own: own.ttf}\n", front=front))
    shutil.copy(assets.FONTS / "MPLUSRounded1c-ExtraBold.ttf", preview.folder / "own.ttf")
    before = preview.fronts()
    preview.save("cards.yaml", CARDS.replace("Beta", "Gamma"))
    after = preview.fronts()
    assert after["a"] == before["a"]
    assert after["b"] != before["b"]


@pytest.mark.parametrize(
    ("name", "text", "beside"),
    [
        ("templates/front.yaml", FRONT[:60], ["a", "b"]),
        ("templates/front.yaml", FRONT.replace("type: text", "type: txet"), ["a", "b"]),
        ("art/dot.svg", DOT[:80], ["a"]),
        ("cards.yaml", CARDS.replace("count: 2", "count: two"), ["a"]),
        ("cards.yaml", CARDS[:90], ["b"]),
        ("game.yaml", "", []),
    ],
)
def test_a_broken_file_leaves_every_picture(preview, name, text, beside):
    before, whole = preview.fronts(), (preview.folder / name).read_text()
    preview.save(name, text)
    fault = preview.get("cards").json["faults"][0]
    assert (fault["severity"], fault["cards"]) == ("error", beside)
    assert fault["line"]
    assert fault["hint"]
    assert preview.fronts() == before
    assert preview.get("files").status_code == 200
    assert list(preview.get("estimate", students=4).json["wrong"]) == ["game"]
    assert list(preview.get("download", students=4).json["wrong"]) == ["game"]
    preview.save(name, whole)
    assert preview.get("files").json["faults"] == []


def test_a_pack_with_no_copies_is_not_a_crash(preview):
    preview.save("game.yaml", GAME + "cards: [{id: a, count: 0}]\n")
    assert preview.get("files").json["files"] == []
    assert list(preview.get("estimate", copies=1).json["wrong"]) == ["game"]


def test_a_game_that_never_loaded_is_still_shown(preview):
    preview.save("game.yaml", "id: [")
    assert preview.client.get("/api/games").json["games"][0]["title"] == "demo"
    assert preview.get("cards").json["faults"][0]["file"] == "game.yaml"


def test_a_broken_document_keeps_its_pages(preview):
    before = preview.get("files").json["files"]
    preview.save("guide.md", "# Guide\n\n{{ nothing }}\n")
    found = preview.get("files").json
    assert found["files"] == [before[0], before[1] | {"stale": True}]
    assert [(fault["file"], fault["line"]) for fault in found["faults"]] == [("guide.md", 3)]
    assert "guide.md:3" in preview.get("estimate", students=4).json["wrong"]["game"]["message"]


def test_a_long_run_holds_no_old_drawings(preview):
    def frames_after(saves):
        for number in saves:
            preview.save("cards.yaml", CARDS.replace("Beta", f"Beta {number}"))
            preview.get("files", grade=number % 7 + 1)
            preview.get("estimate", students=4)
        gc.collect()
        return sum(type(thing) is Frame for thing in gc.get_objects())

    assert frames_after(range(14)) >= frames_after(range(14, 42))


def test_a_save_ends_the_drawing_that_it_overtakes(preview):
    with pytest.raises(Overtaken), preview.studio.working(0):
        for _ in tracked(range(2), "Drawing cards", 2):
            preview.studio.saved(preview.folder)


@pytest.mark.parametrize(
    ("query", "whys"),
    [
        *[({"students": typed}, {"students": "students"}) for typed in ("", "0", "-3", "2.5", "1e3", "2001", "²x")],
        ({"students": "1"}, {"students": "groups"}),
        ({"students": "4", "group_size": "9"}, {"group_size": "group_size"}),
        (
            {"students": "x", "right": "nan", "down": "16"},
            {"students": "students", "right": "offset", "down": "offset"},
        ),
        ({"students": "4", "right": "12"}, {"right": "offPaper"}),
        ({"students": "4", "rule": "gone", "paper": "a0"}, {"rule": "choice", "paper": "choice"}),
        ({"copies": "0"}, {"copies": "copies"}),
    ],
)
@pytest.mark.parametrize("route", ["estimate", "download"])
def test_a_wrong_entry_is_laid_to_its_field(preview, route, query, whys):
    assert {name: wrong["why"] for name, wrong in preview.get(route, **query).json["wrong"].items()} == whys


def test_paper_that_is_too_small_names_those_that_fit(tmp_path):
    preview = Preview(demo(tmp_path, head=GAME.replace("poker", "230x300mm")))
    assert preview.get("estimate", students=4).json["wrong"] == {"paper": {"why": "paper", "papers": ["B4", "A3"]}}
    assert preview.get("estimate", students=4, paper="b4").json["sheets"] == 3


def test_an_orders_warning_comes_with_it_and_with_no_other(preview):
    assert preview.get("estimate", students=4, right="ー８").json["near_edge"]
    assert not preview.get("estimate", students=4).json["near_edge"]
    warned = preview.get("download", students=4, right=8)
    assert warned.headers["Cardgen-Warnings"] == "1"
    with zipfile.ZipFile(io.BytesIO(warned.data)) as zipped:
        assert b"from the paper's edge" in zipped.read("warnings.txt")
    assert preview.get("files").json["faults"] == []


@pytest.mark.parametrize(
    ("query", "words", "folder"),
    [
        ({"students": 9, "rule": "trio"}, ["class", "--students", 9, "--rule", "trio"], "demo/class"),
        ({"copies": 3, "save_paper": "on"}, ["build", "--copies", 3, "--save-paper"], "demo"),
    ],
)
def test_the_download_is_what_the_command_line_writes(preview, tmp_path, query, words, folder):
    edit(preview.folder / "game.yaml", "title: Demo", "title: Démo")
    options = ["--paper", "b5", "--ink", "mono", "--sides", "short-edge", "--back-offset", "1,-0.5"]
    assert run(*words, preview.folder, *options, "--out", tmp_path / "out").exit_code == 0
    data = preview.get("download", **query, paper="b5", ink="mono", sides="short-edge", right="1", down="-0,5").data
    written = {path.name: path.read_bytes() for path in (tmp_path / "out" / folder).glob("*.pdf")}
    with zipfile.ZipFile(io.BytesIO(data)) as zipped:
        assert {name: zipped.read(name) for name in zipped.namelist()} == written
