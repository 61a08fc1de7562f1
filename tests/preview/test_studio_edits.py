"""Edits through the studio's requests, in memory and on a disk."""

import io
import json
import os
import random
from pathlib import Path

import openpyxl
import pytest
from kit import GAME, write_files, write_game
from PIL import Image
from preview_kit import DOT, Desk, demo

from cardgen import api
from cardgen.editor.history import History, Step
from cardgen.hosts.server.app import ENVELOPE, SECRET, create_app
from cardgen.hosts.server.host import ServerHost
from cardgen.runtime import assets

ART = """elements:
  # The name.
  - {type: text, box: [5, 5, 50, 30], text: "{{ card.name }}", size: 9}
  - type: image
    box: [0.5in, "{{ 40 + 5 }}", 20, 20]
    src: "art/{{ card.id }}"
  - type: group
    elements: [{type: line, points: [[5, 80], [30, 80]]}]
"""
LISTED = """# Ours.
- &a
  id: a   # first
  count: 2
  name: {ja: 'りんご', en: "Apple"}
  note: |
    one
    two

- {<<: *a, id: b, tags: [x, y]}
- id: c
  name: ぶどうのカード
"""
TABLE = 'id,name,枚数\na,"りんご,\nあか",2\nb,みかんのカード,\nc,ぶどう,1\n'
WORDS = [
    "",
    "x",
    " a ",
    "a, b",
    "#1",
    "a: b",
    "'",
    '"',
    "\\",
    "{{",
    "1\n2",
    "りんご",
    "no",
    "007",
    "- x",
    "*a",
    "|",
    "[",
    "\t",
]


def game(folder, name="cards.yaml", cards=LISTED, rest=""):
    files = {name: cards} | {f"art/{card}.svg": DOT for card in "abc"}
    return write_game(folder / "demo", f"cards: {name}\n{rest}", ART, files=files, head=GAME.replace("1", "2"))


def png(colour):
    Image.new("RGB", (300, 300), colour).save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def contents(desk):
    project = desk.studio.games["game"]
    return {name: project.read(name) for name in project.walk()}


def set_field(desk, card, field, text, part=""):
    (was,) = [s["text"] for s in desk.ask("inspect", card=card)["fields"] if (s["field"], s["part"]) == (field, part)]
    return desk.ask("set-field", card=card, field=field, part=part, text=text, was=was)


def element(desk, position):
    found = [each for each in desk.ask("inspect")["elements"].values() if each["route"]][position]
    return {key: found[key] for key in ("file", "route", "mark")}


def put(desk, data, **arguments):
    return desk.studio.answer("put-picture", {"game": "game", "name": "new"} | arguments, {"picture": data}).answer


def refusal(answer):
    return " ".join(
        [*(fault["message"] for fault in answer["refused"]["faults"]), *answer["refused"]["fields"].values()]
    )


def random_edit(desk, dice):
    card = dice.choice(desk.studio.read("game").game.cards).id
    kind = dice.choice(["field"] * 4 + ["add-card", "copy-card", "remove-card", "shift", "key", "picture", "restore"])
    if kind == "field":
        slot = dice.choice(desk.ask("inspect", card=card)["fields"])
        text = str(dice.randint(1, 9)) if slot["field"] == "count" else dice.choice(WORDS) + dice.choice(WORDS)
        answer = set_field(desk, card, slot["field"], text, slot["part"])
        if "edited" in answer and slot["field"] == "name":
            assert slot | {"text": text} in desk.ask("inspect", card=answer["card"])["fields"]
    elif kind == "shift":
        desk.ask("shift", **element(desk, -1), by=[dice.randint(-9, 9) / 2, 0.5, 0, 0])
    elif kind == "key":
        desk.ask("set-key", **element(desk, -1), field="stroke", text=dice.choice(["", "red", "#123456"]))
    elif kind == "picture":
        put(desk, DOT.replace("00ff00", f"{dice.randrange(1 << 24):06x}").encode(), card=card)
    elif kind == "restore":
        desk.ask("restore-picture", card=card, src=desk.ask("inspect", card=card)["art"] or "none")
    else:
        desk.ask(kind, card=card)


@pytest.mark.parametrize("name", ["cards.yaml", "cards.csv"])
@pytest.mark.parametrize(
    ("codec", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp932", "\r\n"), ("utf-16", "\n")]
)
def test_any_edits_undone_give_the_same_bytes(tmp_path, name, codec, line_end):
    dice = random.Random(f"{name} {codec}")
    cards = (LISTED if name.endswith("yaml") else TABLE).replace("\n", line_end).encode(codec)
    desk = Desk(game(tmp_path, name, cards))
    states = [contents(desk)]
    for _ in range(16):
        random_edit(desk, dice)
        if contents(desk) != states[-1]:
            states.append(contents(desk))
            assert states[-1][name].decode(codec).replace(line_end, "").count("\n") == 0
    assert len(states) > 8
    for way, expected in ("undo", states[-2::-1]), ("redo", states[1:]):
        for state in expected:
            desk.ask(way)
            assert contents(desk) == state
        assert desk.ask(way) == {}


def test_the_history_keeps_its_last_500_steps():
    history = History()
    for number in range(502):
        history.add(Step(str(number), {}, {}))
    assert [step.words for step in history.done] == [str(number) for number in range(2, 502)]


def test_an_inherited_field_becomes_the_cards_own_and_a_shared_one_says_so(tmp_path):
    desk = Desk(game(tmp_path))
    assert set_field(desk, "a", "note", "three")["others"] == {"count": 1, "first": ["b"]}
    assert set_field(desk, "b", "name", "Pear", "en")["others"]["count"] == 0
    expected = LISTED.replace("    one\n    two", "    three").replace("y]}", "y], name: {ja: りんご, en: Pear}}")
    assert desk.text("cards.yaml") == expected


def test_a_total_follows_a_count_and_a_wrong_count_is_refused(tmp_path):
    desk = Desk(game(tmp_path, rest="total: 5 # all\n"))
    set_field(desk, "c", "count", "３")
    assert desk.text("cards.yaml") == LISTED + "  count: 3\n"
    assert "total: 7 # all" in desk.text("game.yaml")
    before = contents(desk)
    assert "many" in refusal(set_field(desk, "c", "count", "many"))
    assert "duplicate" in refusal(set_field(desk, "c", "id", "a"))
    assert contents(desk) == before


def test_a_table_with_no_ids_or_counts(tmp_path):
    desk = Desk(game(tmp_path, "cards.tsv", "Name\tCost\nAnt\t1\nBee\t2\n"))
    assert set_field(desk, "ant", "name", "Moth")["card"] == "moth"
    set_field(desk, "bee", "count", "4")
    assert desk.ask("add-card", card="bee")["card"] in desk.cards()
    assert desk.text("cards.tsv").startswith("Name\tCost\tcount\nMoth\t1\nBee\t2\t4\n")
    assert [card["count"] for card in desk.cards().values()] == [1, 4, 1]


def test_a_header_below_a_title_with_a_column_for_each_language(tmp_path):
    table = "Insects,by us,2026\n\nid,name.ja,name.en\n\na,あり,\n"
    folder = game(tmp_path, "cards.csv", table)
    desk = Desk(folder)
    desk.edit("game.yaml", "cards.csv", "{file: cards.csv, header_row: 3}")
    set_field(desk, "a", "name", "Ant", "en")
    set_field(desk, "a", "count", "2")
    assert desk.text("cards.csv") == table.replace("name.en", "name.en,count").replace("あり,", "あり,Ant,2")


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.xlsm"])
def test_a_workbook_is_shown_and_not_rewritten(tmp_path, name):
    book = openpyxl.Workbook()
    for row in ["id", "name"], ["a", "Ant"]:
        book.active.append(row)
    book.save(out := io.BytesIO())
    desk = Desk(game(tmp_path, name, out.getvalue()))
    assert "a workbook is not rewritten" in desk.ask("inspect")["locked"][0]["message"]
    assert "a workbook is not rewritten" in refusal(set_field(desk, "a", "name", "Bee"))
    assert "edited" in put(desk, png("red"), card="a")


def test_a_board_with_no_cards_is_not_copied_as_a_card(tmp_path):
    desk = Desk(game(tmp_path))
    desk.edit("game.yaml", "cards: cards.yaml", "decks: [{id: sea, shape: board, card_size: 200x200mm}]")
    assert "a whole deck" in refusal(desk.ask("copy-card", card="sea"))


def test_moving_keeps_what_is_computed(tmp_path):
    desk = Desk(game(tmp_path))
    assert "worked out" in refusal(desk.ask("shift", **element(desk, 1), by=[0, 1, 0, 0]))
    desk.ask("shift", **element(desk, 1), by=[1, 0, 0, 2.5])
    desk.ask("shift", **element(desk, 2), by=[0, -2, 0, 0])
    desk.ask("shift", **element(desk, 3), by=[1, 0, 0, 0])
    expected = ART.replace('0.5in, "{{ 40 + 5 }}", 20, 20', '13.7, "{{ 40 + 5 }}", 20, 22.5')
    assert desk.text("templates/front.yaml") == expected.replace("[5, 80], [30", "[6, 80], [31") + "    at: [0, -2]\n"
    assert "size" in refusal(desk.ask("set-key", **element(desk, 0), field="size", text="big"))


def test_a_pivot_moves_with_its_element(tmp_path):
    desk = Desk(game(tmp_path))
    desk.edit("templates/front.yaml", "size: 9", "rotate: 30, pivot: [10, 20]")
    desk.ask("shift", **element(desk, 0), by=[1, 2, 0, 0])
    assert '[6, 7, 50, 30], text: "{{ card.name }}", rotate: 30, pivot: [11, 22]' in desk.text("templates/front.yaml")


def test_a_picture_goes_into_the_theme_on_show_and_can_be_brought_back(tmp_path):
    desk = Desk(game(tmp_path, rest="themes: {day: {}, night: {}}\n"))
    before, red = contents(desk), png("red")
    assert desk.ask("earlier-art", card="a", src="art/a")["plate"] is None
    assert "refused" in put(desk, red[:60], card="a")
    assert "refused" in put(desk, b"words", card="a")
    put(desk, red, card="a", theme="night")
    assert contents(desk) == before | {"themes/night/art/a.png": red}
    put(desk, red, card="a")
    assert "art/a.svg" not in contents(desk)
    again = Desk(write_files(tmp_path / "again", contents(desk)))
    assert again.ask("earlier-art", card="a", src="art/a")["plate"]
    for theme in "day", "night":
        again.ask("restore-picture", card="a", src="art/a", theme=theme)
    assert {name: data for name, data in contents(again).items() if not name.startswith(".replaced/")} == before


def test_a_picture_that_a_field_shares_with_another_card_is_left_to_that_card(tmp_path):
    cards = "- {id: a, name: A, art: art/a.svg}\n- {id: b, name: B, art: art/a.svg}\n"
    desk = Desk(game(tmp_path, cards=cards))
    desk.edit("templates/front.yaml", "art/{{ card.id }}", "{{ card.art }}")
    before, red = contents(desk), png("red")
    put(desk, red, card="b")
    listed = cards.replace("B, art: art/a.svg", "B, art: art/a-2.png").encode()
    assert contents(desk) == before | {"cards.yaml": listed, "art/a-2.png": red}


def test_a_copy_takes_its_art_along(tmp_path):
    desk = Desk(game(tmp_path))
    assert desk.ask("copy-card", card="c")["card"] == "c-2"
    assert desk.text("art/c-2.svg") == DOT


@pytest.mark.parametrize("kit", ["", "flash", "picture", "kanji", "karuta", "names"])
def test_a_new_game_can_be_edited_at_once(tmp_path, kit):
    desk = Desk(demo(tmp_path))
    key = desk.studio.answer("new", {"name": "../My game", "kit": kit}).answer["edited"]
    assert key == "My-game"
    cards = len(api.load(desk.studio.games[key]).cards)
    assert desk.ask("inspect", game=key)["handles"]
    desk.ask("copy-card", game=key, card=desk.ask("inspect", game=key)["card"]["id"])
    assert len(api.load(desk.studio.games[key]).cards) == cards + 1


class Served:
    """The server's routes, with no socket and no watcher."""

    def __init__(self, folder):
        self.key = folder.name
        self.client = create_app(ServerHost([folder], api.Printer(), "color", "right")).test_client()

    def post(self, name, /, secret="right", **arguments):
        body = json.dumps({"job": "a", "arguments": {"game": self.key} | arguments, "files": []})
        return self.client.post(f"/api/{name}", data=body, content_type=ENVELOPE, headers={SECRET: secret})

    def ask(self, name, /, **arguments):
        return json.loads(self.post(name, **arguments).data.partition(b"\n")[0])["answer"]


RENAME = {"card": "c", "field": "name", "was": "ぶどうのカード", "text": "もも"}


def on_disk(folder):
    paths = [path for path in folder.rglob("*") if ".cardgen" not in path.parts]
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in paths}


def test_a_new_game_is_undone_and_redone_unless_it_has_a_file_from_elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    served = Served(demo(tmp_path))
    before = on_disk(tmp_path)
    served.key = served.ask("new", name="mine")["edited"]
    started = on_disk(tmp_path)
    served.ask("remove-card", card="cake")
    edited = on_disk(tmp_path)
    assert [served.ask("undo")["gone"] for _ in range(2)] == [False, True]
    assert on_disk(tmp_path) == before
    assert [game["key"] for game in served.ask("games")["games"]] == ["demo"]
    for expected in started, edited:
        assert served.ask("redo")["edited"] == "mine"
        assert on_disk(tmp_path) == expected

    (tmp_path / "mine/notes.txt").write_text("ours")
    served.ask("undo")
    assert "notes.txt" in refusal(served.ask("undo"))
    assert on_disk(tmp_path) == started | {Path("mine/notes.txt"): b"ours"}


def test_only_a_page_with_the_secret_edits(tmp_path):
    served, before = Served(game(tmp_path)), on_disk(tmp_path)
    for name in "set-field", "source", "new", "undo":
        for secret in "", "wrong":
            assert served.post(name, secret, **RENAME).status_code == 403
    assert served.post("cards", "").status_code == 200
    assert on_disk(tmp_path) == before
    assert served.ask("copy-card", card="c")["edited"]
    assert on_disk(tmp_path) != before
    served.ask("undo")
    assert on_disk(tmp_path) == before


def test_a_save_that_the_server_has_not_yet_seen_is_not_overwritten(tmp_path):
    folder = game(tmp_path, rest="total: 5\n")
    served = Served(folder)
    write_files(folder, {"game.yaml": (folder / "game.yaml").read_text() + "# theirs\n"})
    before = on_disk(folder)
    assert "changed elsewhere" in refusal(served.ask("copy-card", card="c"))
    assert on_disk(folder) == before


def test_a_save_that_the_page_has_not_yet_seen_is_not_overwritten(tmp_path):
    desk = Desk(game(tmp_path))
    seen = element(desk, 0)
    set_field(desk, "c", "count", "2")
    desk.edit("templates/front.yaml", "size: 9", "size: 8")
    desk.edit("cards.yaml", "ぶどうのカード", "なし")
    before = contents(desk)
    assert "changed elsewhere" in refusal(desk.ask("shift", **seen, by=[1, 0, 0, 0]))
    assert "changed elsewhere" in refusal(desk.ask("save-source", **seen, text=""))
    assert "changed elsewhere" in refusal(desk.ask("set-field", **RENAME))
    assert "saved elsewhere" in refusal(desk.ask("undo"))
    assert contents(desk) == before


def test_a_write_that_fails_half_way_changes_nothing(tmp_path, monkeypatch):
    served, before = Served(game(tmp_path, rest="total: 5\n")), on_disk(tmp_path)
    replace = Path.replace

    def failing(path, target):
        if target.name == "game.yaml":
            raise OSError(28, "No space left on device")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", failing)
    assert "No space left" in refusal(served.ask("copy-card", card="c"))
    assert on_disk(tmp_path) == before


@pytest.mark.skipif(os.name == "nt", reason="a link needs a privilege")
@pytest.mark.parametrize("link", ["cards.yaml", "art", ".cardgen"])
def test_no_link_leads_a_write_out_of_the_game(tmp_path, link):
    folder = game(tmp_path)
    served = Served(folder)
    (folder / ".cardgen").mkdir()
    (folder / link).rename(tmp_path / "elsewhere")
    (folder / link).symlink_to(tmp_path / "elsewhere")
    before = on_disk(tmp_path)
    assert "outside" in refusal(served.ask("copy-card", card="c"))
    assert "outside" in refusal(served.ask("save-source", file="../other.yaml", text=""))
    assert on_disk(tmp_path) == before


def test_a_bundled_game_is_edited_in_a_copy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tontu-copy").mkdir()
    original = (assets.GAMES / "tontu/cards.yaml").read_bytes()
    served = Served(assets.GAMES / "tontu")
    assert (
        served.ask("set-field", card="tin", field="name", part="en", was="Tin", text="Zinc")["edited"] == "tontu-copy-2"
    )
    assert (assets.GAMES / "tontu/cards.yaml").read_bytes() == original
    assert (tmp_path / "tontu-copy-2/cards.yaml").read_bytes() == original.replace(b"en: Tin}", b"en: Zinc}")
