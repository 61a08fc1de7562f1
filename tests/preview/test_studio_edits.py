"""Edits through the studio's requests, in memory and on a disk."""

import io
import json
import os
import random
import re
from pathlib import Path

import openpyxl
import pytest
from kit import GAME, write_files, write_game
from PIL import Image
from preview_kit import DOT, demo
from preview_kit import Desk as AnyDesk

from cardgen import api
from cardgen.editor.workspace import History, Step
from cardgen.hosts.server import ENVELOPE, SECRET, ServerHost, create_app
from cardgen.runtime import assets
from cardgen.splices.elements import additions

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
# Values, lines and entries are changed, added and removed. `@` tells each from the rest.
ELSEWHERE = {
    "cards.yaml": [
        ("Apple", "Apple @"),
        ("# first", "# first @"),
        ("    one\n", "    one\n    @\n"),
        ("    two\n", ""),
        ("[x, y]", "[x, t@, y]"),
        ("ぶどうの", "@ぶどうの"),
        ("- id: c\n", "- id: c\n  f@: 1\n"),
        ("y]}\n- id: c\n", "y]}\n- {id: n@, name: New}\n- id: c\n"),
        ("# Ours.\n", "- id: n@\n  name: New\n\n# Ours.\n"),
    ],
    "cards.csv": [
        ("あか", "あか@"),
        ("みかんの", "@の"),
        ("ぶどう", "ぶどう@"),
        ("カード,\nc,", "カード,\nn@,New\nc,"),
    ],
    "game.yaml": [("\ncards:", "\n# @\ncards:"), ("format: 2\n", "format: 2  # @\n")],
    "templates/front.yaml": [
        ("  # The name.\n", ""),
        ("size: 9", "size: 9.@"),
        ("40 + 5", "40.@ + 5"),
        ("[30, 80]", "[30.@, 80]"),
        ("\n  - type: image\n    box", "\n  - type: image\n    opacity: 0.@\n    box"),
        ("9}\n  - type: image\n", "9}\n  - {type: rect, box: [1, 1, 2, 2.@]}\n  - type: image\n"),
    ],
}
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


class Desk(AnyDesk):
    def ask(self, request, /, **arguments):
        """Some requests take a `name` of their own."""
        return json.loads(json.dumps(self.studio.answer(request, {"game": "game"} | arguments).answer))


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


def element(desk, position, **asked):
    """By its place among those of the template, at any depth."""
    return desk.ask("inspect", **asked)["layers"][1:][position]["key"]


def shift(desk, position, by):
    return desk.ask("shift", moves={element(desk, position): by})


def set_key(desk, node, field, text, was="", **more):
    return desk.ask("set-key", node=node, field=field, text=text, was=was, **more)


def put(desk, data, **arguments):
    return desk.studio.answer("put-picture", {"game": "game", "name": "new"} | arguments, {"picture": data}).answer


def refusal(answer):
    return " ".join(
        [*(fault["message"] for fault in answer["refused"]["faults"]), *answer["refused"]["fields"].values()]
    )


def random_edit(desk, dice):
    card = dice.choice(desk.studio.read("game").game.cards).id
    face, word = desk.ask("inspect", card=card), dice.choice(WORDS) + dice.choice(WORDS)
    slot = dice.choice([slot for slot in face["fields"] if slot["field"] != "front"])
    layer = dice.choice(face["layers"])
    field, chosen = dice.choice([*face["choices"]["fields"], "new"]), [layer["key"], dice.choice(face["layers"])["key"]]
    text = str(dice.randint(1, 9)) if slot["field"] == "count" else word
    requests = [
        *[("set-field", slot | {"was": slot["text"], "text": text})] * 5,
        *[(name, {}) for name in ("add-card", "copy-card", "remove-card", "own-template")],
        *[(name, {"elements": chosen}) for name in ("remove-elements", "copy-elements", "group-elements")],
        ("add-element", {"kind": dice.choice(list(additions())), "into": chosen[0]}),
        ("ungroup-element", {"elements": chosen}),
        ("reorder-element", {"elements": chosen, "by": dice.choice([-2, -1, 1])}),
        ("bind", {"elements": chosen, "key": "repeat", "field": field}),
        ("show-when", {"node": layer["key"], "field": field, "test": "is", "text": word, "prefer": "mine"}),
        ("shift", {"moves": {layer["key"]: [dice.randint(-9, 9) / 2, 0.5, 0, 0]}}),
        ("set-key", {"node": layer["key"], "field": "name", "text": word, "prefer": "mine"}),
        ("paste-cells", {"field": "count", "text": "2\tx\n3\ty, z\n1\t#w\n"}),
        ("add-field", {"name": f"f{dice.randrange(99)}"}),
        ("rename-field", {"field": field, **dice.choice([{}, {"name": f"g{dice.randrange(99)}"}])}),
        (dice.choice(["add-deck", "add-rule", "add-rulebook", "add-theme"]), {"name": "more", "size": "mini"}),
        ("restore-picture", {"src": face["art"] or "none"}),
        ("picture", {}),
    ]
    name, arguments = dice.choice(requests)
    if name == "picture":
        put(desk, DOT.replace("00ff00", f"{dice.randrange(1 << 24):06x}").encode(), card=card)
    elif "edited" in (answer := desk.ask(name, card=card, **arguments)) and name == "set-field" and text.strip():
        fields = desk.ask("inspect", card=answer["card"])["fields"]
        assert slot["field"] != "name" or text in [each["text"] for each in fields]


@pytest.mark.parametrize("name", ["cards.yaml", "cards.csv"])
@pytest.mark.parametrize(
    ("codec", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp932", "\r\n"), ("utf-16", "\n")]
)
def test_any_edits_undone_give_the_same_bytes(tmp_path, name, codec, line_end):
    dice = random.Random(f"{name} {codec}")
    cards = (LISTED if name.endswith("yaml") else TABLE).replace("\n", line_end).encode(codec)
    desk = Desk(game(tmp_path, name, cards))
    states = [contents(desk)]
    for _ in range(30):
        random_edit(desk, dice)
        if contents(desk) != states[-1]:
            states.append(contents(desk))
            assert states[-1][name].decode(codec).replace(line_end, "").count("\n") == 0
    assert len(states) > 12
    for way, expected in ("undo", states[-2::-1]), ("redo", states[1:]):
        for state in expected:
            desk.ask(way)
            assert contents(desk) == state
        assert desk.ask(way) == {}


def saved_elsewhere(desk, dice, expected, mark):
    """One of a person's edits, made both to the game and to what undoing should leave."""
    now = contents(desk)
    possible = [
        (name, old.encode(), new.replace("@", mark).encode())
        for name, edits in ELSEWHERE.items()
        for old, new in edits
        if all(files.get(name, b"").count(old.encode()) == 1 for files in (now, expected))
    ]
    name, old, new = dice.choice(possible)
    desk.save(name, now[name].replace(old, new))
    expected[name] = expected[name].replace(old, new)


@pytest.mark.parametrize(("name", "cards"), [("cards.yaml", LISTED), ("cards.csv", TABLE)], ids=["list", "table"])
@pytest.mark.parametrize("seed", range(3))
def test_any_edits_undone_leave_only_what_was_saved_elsewhere_between_them(tmp_path, name, cards, seed):
    """Or else the two meet: then nothing changes until one is chosen, and choosing theirs keeps all of theirs."""
    dice, folder, exact = random.Random(seed), game(tmp_path, name, cards), 0
    for _ in range(10):
        desk = Desk(folder)
        expected = contents(desk)
        for number in range(4):
            random_edit(desk, dice)
            saved_elsewhere(desk, dice, expected, f"{number}0707")
        # As on the site, where a reload starts the engine again.
        history = desk.studio.histories["game"] = History.of(desk.studio.histories.get("game", History()).files())
        last, steps, has_met = contents(desk), len(history.done), False
        for _ in range(steps):
            before = contents(desk)
            if "refused" in (answer := desk.ask("undo")):
                assert len(set(answer["refused"]["both"])) == 2
                assert contents(desk) == before
                has_met = desk.ask("undo", prefer="theirs")["edited"]
        marks = [set(re.findall(rb"\d0707", b"".join(files.values()))) for files in (last, contents(desk))]
        assert marks[0] <= marks[1]
        assert has_met or contents(desk) == expected
        exact += not has_met
        for _ in range(steps):
            assert "edited" in desk.ask("redo")
        assert contents(desk) == last
    assert exact >= 5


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


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[{id: a, name: A}, {id: b, name: B}]\n", "[{id: a, name: Ant, x: 1}, {id: b, name: Bee}]\n"),
        (
            "- id: a\n  name: A  # ours\n- id: b\n  name: B",
            "- id: a\n  name: Ant  # ours\n  x: 1\n- id: b\n  name: Bee",
        ),
        (
            "-\n  id: &n a\n  name: A\n- {id: b, name: *n}\n",
            "-\n  id: &n a\n  name: Ant\n  x: 1\n- {id: b, name: Bee}\n",
        ),
    ],
)
def test_a_card_is_changed_where_it_stands_however_its_list_is_typed(tmp_path, before, after):
    desk = Desk(game(tmp_path, cards=before))
    desk.ask("paste-cells", card="a", field="name", text="Ant\nBee\n")
    desk.ask("set-field", card="a", field="x", text="1")
    assert desk.text("cards.yaml") == after


def test_a_total_follows_a_count_and_a_wrong_count_is_refused(tmp_path):
    desk = Desk(game(tmp_path, rest="total: 5 # all\n"))
    set_field(desk, "c", "count", "３")
    assert desk.text("cards.yaml") == LISTED.replace("id: c\n", "id: c\n  count: 3\n")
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


def test_a_table_keeps_the_encoding_that_its_game_states(tmp_path):
    desk = Desk(game(tmp_path, "cards.csv", "id,name\na,Кот\n".encode("cp1251")))
    desk.edit("game.yaml", "cards.csv", "{file: cards.csv, encoding: cp1251}")
    set_field(desk, "a", "name", "Пёс")
    assert contents(desk)["cards.csv"] == "id,name\na,Пёс\n".encode("cp1251")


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
    assert "worked out" in refusal(shift(desk, 1, [0, 1, 0, 0]))
    shift(desk, 1, [1, 0, 0, 2.5])
    shift(desk, 2, [0, -2, 0, 0])
    shift(desk, 3, [1, 0, 0, 0])
    expected = ART.replace('0.5in, "{{ 40 + 5 }}", 20, 20', '13.7, "{{ 40 + 5 }}", 20, 22.5')
    expected = expected.replace("[5, 80], [30", "[6, 80], [31").replace("group\n", "group\n    at: [0, -2]\n")
    assert desk.text("templates/front.yaml") == expected
    assert "big" in refusal(set_key(desk, element(desk, 0), "size", "big", "9"))


@pytest.mark.parametrize("by", [[0, 0, -50, 0], [0, 0, 0, -30], [0, 0, -51, 0]])
def test_no_element_is_resized_to_nothing(tmp_path, by):
    desk = Desk(game(tmp_path))
    assert "nothing would be left" in refusal(shift(desk, 0, by))
    assert desk.text("templates/front.yaml") == ART


def test_a_pivot_moves_with_its_element(tmp_path):
    desk = Desk(game(tmp_path))
    desk.edit("templates/front.yaml", "size: 9", "rotate: 30, pivot: [10, 20]")
    shift(desk, 0, [1, 2, 0, 0])
    assert '[6, 7, 50, 30], text: "{{ card.name }}", rotate: 30, pivot: [11, 22]' in desk.text("templates/front.yaml")


def test_a_picture_goes_into_the_theme_on_show_and_can_be_brought_back(tmp_path):
    desk = Desk(game(tmp_path, rest="themes: {day: {}, night: {}}\n"))
    before, red = contents(desk), png("red")
    assert desk.ask("earlier-art", card="a", src="art/a")["thumbnail"] is None
    assert "refused" in put(desk, red[:60], card="a")
    assert "refused" in put(desk, b"words", card="a")
    put(desk, red, card="a", theme="night")
    assert contents(desk) == before | {"themes/night/art/a.png": red}
    put(desk, red, card="a")
    assert "art/a.svg" not in contents(desk)
    again = Desk(write_files(tmp_path / "again", contents(desk)))
    assert again.ask("earlier-art", card="a", src="art/a")["thumbnail"]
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


@pytest.mark.parametrize("look", ["", "blank"])
def test_a_new_game_can_be_edited_at_once(tmp_path, look):
    desk = Desk(demo(tmp_path))
    key = desk.studio.answer("new", {"name": "../My game", "look": look}).answer["edited"]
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


def test_a_save_that_the_server_has_not_yet_seen_is_kept_with_the_edit(tmp_path):
    folder = game(tmp_path, rest="total: 5\n")
    served = Served(folder)
    write_files(folder, {"game.yaml": (folder / "game.yaml").read_text() + "# theirs\n"})
    before = on_disk(folder)
    assert served.ask("copy-card", card="c")["edited"]
    assert (folder / "game.yaml").read_bytes() == before[Path("game.yaml")].replace(b"total: 5", b"total: 6")
    assert (folder / "cards.yaml").read_text("utf-8") == LISTED + "\n- id: c-2\n  name: ぶどうのカード\n"


def test_an_edit_follows_its_card_and_its_element_through_a_save_elsewhere(tmp_path):
    desk = Desk(game(tmp_path))
    name, picture = element(desk, 0), element(desk, 1)
    desk.edit("templates/front.yaml", "elements:\n  #", "elements:\n  - {type: rect, box: [1, 1, 2, 2]}\n  #")
    desk.edit("templates/front.yaml", "size: 9", "size: 8")
    desk.edit("cards.yaml", "id: c", "id: grape")
    desk.ask("shift", moves={name: [1, 0, 0, 0]})
    assert '[6, 5, 50, 30], text: "{{ card.name }}", size: 8' in desk.text("templates/front.yaml")
    assert desk.ask("set-field", card="c", field="tags", was="", text="red, sweet")["card"] == "grape"
    assert desk.text("cards.yaml").endswith("- id: grape\n  tags: [red, sweet]\n  name: ぶどうのカード\n")

    desk.save("templates/front.yaml", ART[: ART.index("  - type: image")])
    desk.save("cards.yaml", LISTED[: LISTED.index("- id: c")] + "- {id: d, name: Other}\n")
    before = contents(desk)
    assert "no longer there" in refusal(desk.ask("shift", moves={picture: [1, 0, 0, 0]}))
    assert "no longer there" in refusal(desk.ask("set-field", **RENAME))
    assert contents(desk) == before


def test_typing_finds_its_element_after_a_restart_only_in_the_same_text(tmp_path):
    folder = game(tmp_path)
    layer = Desk(folder).ask("inspect")["layers"][2]
    same, changed = Desk(folder), Desk(folder)
    set_key(same, layer["key"], "name", "Art", mark=layer["mark"])
    assert same.text("templates/front.yaml") == ART.replace("image\n", "image\n    name: Art\n")
    changed.edit("templates/front.yaml", "  # The name.", "  - {type: rect, box: [1, 1, 2, 2]}")
    assert "no longer there" in refusal(set_key(changed, layer["key"], "name", "Art", mark=layer["mark"]))


def test_a_place_that_was_changed_elsewhere_too_shows_both(tmp_path):
    desk = Desk(game(tmp_path))
    desk.edit("cards.yaml", "ぶどうのカード", "なし")
    assert desk.ask("set-field", **RENAME)["refused"]["both"] == ["もも", "なし"]
    mine = {"file": "cards.yaml", "was": LISTED, "text": LISTED.replace("Ours", "Mine")}
    assert desk.ask("save-source", **mine)["text"] == mine["text"].replace("ぶどうのカード", "なし")
    desk.ask("set-field", **RENAME, prefer="mine")
    desk.edit("cards.yaml", "もも", "かき")
    assert desk.ask("undo")["refused"]["both"] == ["  name: なし\n", "  name: かき\n"]
    desk.ask("undo", prefer="mine")
    assert "なし" in desk.text("cards.yaml")
    desk.ask("redo")
    assert "かき" in desk.text("cards.yaml")


def test_a_removed_card_comes_back_after_a_save_elsewhere(tmp_path):
    desk = Desk(game(tmp_path))
    desk.ask("remove-card", card="b")
    assert "no longer there" in refusal(desk.ask("remove-card", card="b"))
    desk.save("cards.yaml", desk.text("cards.yaml").replace("ぶどうのカード", "なし").replace("\n", "\r\n"))
    desk.ask("undo")
    assert desk.text("cards.yaml") == LISTED.replace("ぶどうのカード", "なし").replace("\n", "\r\n")
    assert desk.text("art/b.svg") == DOT


def test_a_name_that_passes_through_anothers_changes_no_other_card(tmp_path):
    desk = Desk(game(tmp_path, "cards.csv", "name,note\napple,x\ncat,y\n"))
    card, was = "apple", "apple"
    for end in range(1, 8):
        answer = desk.ask("set-field", card=card, field="name", was=was, text="catfish"[:end], run="one")
        card, was = answer["card"], answer["was"]
        assert answer["others"]["count"] == answer["named"]["count"] == 0
    assert desk.text("cards.csv") == "name,note\ncatfish,x\ncat,y\n"
    assert desk.ask("undo")["card"] == "apple"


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
