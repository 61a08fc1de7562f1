"""What the studio shows of a game as it is saved, and that it never misleads."""

import gc
import io
import random
import shutil

import pytest
import yaml
from kit import GAME
from PIL import Image
from preview_kit import CARDS, DOT, FRONT, REST, Desk, demo

from cardgen import api
from cardgen.editor import drawn_edition, reading
from cardgen.editor.studio import Studio
from cardgen.hosts.server import snapshot
from cardgen.load.game import read_game
from cardgen.model.frame import Frame
from cardgen.runtime import assets

ART = FRONT.replace("if: card.id == 'a', ", "").replace("art/dot.svg", '"art/{{ card.art }}.svg"')
TRANSLATED = CARDS.replace("Alpha", "{ja: たす, en: Alpha}").replace("Beta", "{ja: ブリキ, en: Beta}")
BOTH = REST.replace("documents: [{id: guide, source: guide.md}]", "languages: [ja, en]")


@pytest.fixture
def desk(tmp_path):
    return Desk(demo(tmp_path))


@pytest.fixture
def drawn(monkeypatch):
    """The id of each card whose front is drawn."""
    names, draw = [], drawn_edition.checked_face

    def counting(materials, card, side, known):
        if side == "front":
            names.append(card.id)
        return draw(materials, card, side, known)

    monkeypatch.setattr(drawn_edition, "checked_face", counting)
    return names


def marked(proof):
    return [name for fault in proof["faults"] for name in fault["cards"]]


def test_a_picture_has_its_bleed_and_a_bounded_size(desk):
    name = desk.fronts()["a"]
    for asked, size in (940, (690, 940)), (10**8, (1762, 2400)):
        assert Image.open(io.BytesIO(desk.reply("picture", thumbnail=name, pixels=asked).file)).size == size
    assert desk.reply("picture", thumbnail="unknown", pixels=400).file is None


def test_an_unchanged_card_keeps_its_picture_with_the_games_own_font(tmp_path):
    front = FRONT.replace("type: text,", "type: text, font: own,")
    folder = demo(tmp_path, rest=REST + "fonts: {own: own.ttf}\n", front=front)
    shutil.copy(assets.FONTS / "MPLUSRounded1c-ExtraBold.ttf", folder / "own.ttf")
    desk = Desk(folder)
    before = desk.fronts()
    desk.edit("cards.yaml", "Beta", "Gamma")
    after = desk.fronts()
    assert after["a"] == before["a"]
    assert after["b"] != before["b"]


@pytest.mark.parametrize(
    ("name", "old", "new", "again"),
    [
        ("cards.yaml", "Beta", "Gamma", ["b"]),
        ("cards.yaml", "- {id: a", "# A note.\n- {id: a", []),
        ("cards.yaml", "count: 2", "count: 3", []),
        ("art/dot.svg", "#00ff00", "#000000", ["a"]),
        ("guide.md", "Take turns", "Share", []),
        ("templates/front.yaml", "[5, 5,", "[6, 5,", ["a", "b"]),
        ("game.yaml", "poker", "tarot", ["a", "b"]),
    ],
)
def test_only_what_read_a_change_is_drawn_again(desk, drawn, name, old, new, again):
    desk.proof()
    drawn.clear()
    desk.edit(name, old, new)
    assert desk.proof()["faults"] == []
    assert drawn == again


def test_a_game_is_not_read_again_for_a_picture_or_a_template(desk, monkeypatch):
    before = desk.fronts()
    monkeypatch.setattr(reading, "read_game", None)
    desk.edit("art/dot.svg", "#00ff00", "#000000")
    desk.edit("templates/front.yaml", "[5, 5,", "[6, 5,")
    assert desk.fronts()["b"] != before["b"]


def test_a_game_that_is_read_again_is_as_a_fresh_reading_gives(desk):
    desk.save("cards.csv", "name,colour,count\nAlpha,white,2\nBeta,white,x\nGamma,white,1\n")
    desk.save("game.yaml", GAME + "cards: cards.csv\n")
    desk.studio.read("game")
    for name, old, new in [
        ("cards.csv", "Gamma", "Delta"),
        ("cards.csv", "Beta", "Alpha"),
        ("cards.csv", "name,colour", "colour,name"),
        ("cards.csv", "count\n", "count\nNew,white,1\n"),
        ("game.yaml", "front: front", "front: back"),
        ("game.yaml", "format: 1", "format: 2"),
    ]:
        desk.edit(name, old, new)
        game, fresh = desk.studio.read("game").saved, api.load(desk.studio.games["game"], partial=True)
        assert (repr(game.cards), game.diagnostics) == (repr(fresh.cards), fresh.diagnostics)


LONG_LIST = "# Ours.\n" + "".join(
    f"- id: c{n}\n  colour: white\n  name: |\n    Card {n}\n\n"
    if n % 2
    else f"- {{id: c{n}, colour: white, name: Card {n}}}\n"
    for n in range(450)
)


@pytest.mark.parametrize(
    "changes",
    [
        [("Card 201", "Other")],
        [("- {id: c200,", "- {id: new}\n- {id: c200,")],
        [("Card 300}", "Card 300")],
        [("Card 300}", "Card 300, name: Twice}")],
        [("Card 199\n", "Card 199\n...\n")],
        [("Card 199\n", "Card 199\n---\n")],
        [("name: Card 2}", "name: &two Card 2}"), ("name: Card 400}", "name: *two}")],
        [("name: Card 2}", 'name: "Card\u20282"}')],
        [("name: |\n    Card 199", 'name: "Card 199'), ("Card 200}", 'Card 200}"')],
        [("# Ours.\n", "cards:\n")],
    ],
)
def test_a_long_list_that_is_read_in_stretches_is_as_a_fresh_reading_gives(desk, changes):
    def outcome(read):
        try:
            game = read()
        except api.CardgenError as error:
            return error.diagnostics
        return repr(game.cards), [(card.place, card.places) for card in game.cards], game.diagnostics

    desk.save("cards.yaml", LONG_LIST)
    desk.studio.read("game")
    for old, new in changes:
        desk.edit("cards.yaml", old, new)
    assert outcome(desk.studio.read("game").sound) == outcome(lambda: read_game(desk.studio.games["game"]))


def test_an_edit_in_a_long_list_parses_little_of_it(desk, monkeypatch):
    desk.save("cards.yaml", LONG_LIST)
    desk.ask("inspect")
    parsed, parse = [], yaml.parse
    monkeypatch.setattr(yaml, "parse", lambda text, loader: parsed.append(text) or parse(text, loader))
    desk.ask("set-field", card="c411", field="name", was="Card 411", text="Other")
    assert desk.ask("inspect", card="c411")["card"]["name"].strip() == "Other"
    assert desk.text("cards.yaml") == LONG_LIST.replace("Card 411", "Other")
    assert [text for text in parsed if "c411" in text]
    assert not [text for text in parsed if "c399" in text]


def test_a_large_picture_is_followed_without_being_read_for_every_save(tmp_path, drawn):
    padding = f"<!-- {'x' * 300_000} -->"
    (picture := demo(tmp_path) / "art/dot.svg").write_text(DOT + padding)
    desk = Desk(tmp_path / "demo")
    before = desk.fronts()
    drawn.clear()
    desk.studio.open("game", snapshot(tmp_path / "demo"))
    assert (desk.fronts(), drawn) == (before, [])
    picture.write_text(DOT.replace("#00ff00", "black") + padding)
    desk.studio.open("game", snapshot(tmp_path / "demo"))
    assert desk.fronts()["a"] != before["a"]


def test_the_cards_in_sight_are_drawn_first(tmp_path, drawn):
    desk = Desk(demo(tmp_path, CARDS + "".join(f"- {{id: c{n}, name: C, colour: white}}\n" for n in range(200))))
    answer = desk.ask("cards", page=1, sight=["c150", "c151"])
    assert drawn == ["c150", "c151"]
    assert [card["id"] for card in answer["cards"] if card["front"]] == drawn
    assert (answer["kinds"], answer["before"], answer["after"], answer["pending"]["total"]) == (202, "c117", None, 202)
    desk.edit("templates/front.yaml", "[5, 5,", "[6, 5,")
    drawn.clear()
    assert desk.ask("cards", page=1, sight=["c151", "c150"])["urgent"]
    assert not desk.ask("cards", page=1, sight=["c151", "c150"], work=True)["urgent"]
    assert drawn == ["c151", "c150"]


def test_kept_faces_are_those_that_a_fresh_start_draws(tmp_path):
    front = FRONT + (
        '  - {type: text, box: [5, 36, 50, 20], text: "{{ values.word }} {{ game.total }} {{ tagged.warm | length }}'
        " {{ card.extra | default('none') }} {{ cards.b.name }} {{ rules.trio.packs }}\", color: '{{ theme.ink }}'}\n"
        "  - {type: card, if: card.id == 'a', id: b, box: [30, 60, 15, 20]}\n"
    )
    rest = REST + "values: {word: one}\nthemes: {day: {ink: white}}\n"
    desk = Desk(demo(tmp_path, rest=rest, front=front))
    toggles = [
        ("cards.yaml", "Beta", "Gamma"),
        ("cards.yaml", "count: 2", "count: 4"),
        ("cards.yaml", "{id: b, name", "{id: b, extra: 7, name"),
        ("cards.yaml", '"#0000ff"}', '"#0000ff", tags: [warm]}'),
        ("cards.yaml", '"#ff0000"', '"#880000"'),
        ("game.yaml", "word: one", "word: two"),
        ("game.yaml", "ink: white", "ink: yellow"),
        ("game.yaml", "3-4, uses", "3-4, packs: 2, uses"),
        ("art/dot.svg", "#00ff00", "#00ffff"),
    ]
    chance = random.Random(1)
    for _ in range(30):
        name, one, other = chance.choice(toggles)
        desk.edit(name, *((other, one) if other in desk.text(name) else (one, other)))
        if chance.random() < 0.2:
            desk.save("themes/day/art/dot.svg", chance.choice([None, DOT.replace("#00ff00", "#123456")]))
        fresh = Studio(desk.studio.games)
        fresh.thumbnails = desk.studio.thumbnails
        expected = fresh.answer("cards", {"game": "game"}).answer
        assert expected["found"]["errors"] == 0
        assert desk.fronts() == {card["id"]: card["front"] for card in expected["cards"]}


@pytest.mark.parametrize(
    ("name", "text", "beside"),
    [
        ("templates/front.yaml", FRONT[:60], ["a", "b"]),
        ("templates/front.yaml", FRONT.replace("type: text", "type: txet"), ["a", "b"]),
        ("art/dot.svg", DOT[:80], ["a"]),
        ("cards.yaml", CARDS.replace("count: 2", "count: two"), ["a"]),
        ("cards.yaml", "# A note.\n\n" + CARDS.replace("count: 2", "count: two"), ["a"]),
        ("cards.yaml", CARDS[:90], ["b"]),
        ("game.yaml", "", []),
    ],
)
def test_a_broken_file_leaves_every_picture(desk, name, text, beside):
    before, whole = desk.fronts(), desk.text(name)
    desk.save(name, text)
    fault = desk.proof()["faults"][0]
    assert (fault["severity"], list(fault["cards"])) == ("error", beside)
    assert fault["line"]
    assert fault["hint"]
    assert desk.fronts() == before
    assert desk.ask("files")["files"][0]["stale"]
    for request in "estimate", "download":
        assert desk.ask(request, students=4)["refused"]["faults"][0]["severity"] == "error"
    desk.save(name, whole)
    assert desk.proof()["faults"] == []


def test_a_pack_with_no_copies_is_not_a_crash(desk):
    desk.save("game.yaml", GAME + "cards: [{id: a, count: 0}]\n")
    assert desk.ask("files")["files"] == []
    assert desk.ask("estimate", job="packs", copies=1)["refused"]["faults"][0]["code"] == "no-cards"


def test_a_game_that_never_loaded_is_still_shown(desk):
    desk.save("game.yaml", "id: [")
    assert desk.ask("games")["games"][0]["title"] == desk.ask("shelf")["games"][0]["title"] == "game"
    proof = desk.proof(needs=True)
    assert (proof["faults"][0]["file"], proof["stale"]) == ("game.yaml", True)


def test_a_broken_document_keeps_its_pages(desk):
    before = desk.ask("files")["files"]
    desk.save("guide.md", "# Guide\n\n{{ nothing }}\n")
    assert desk.ask("files")["files"] == [before[0], before[1] | {"stale": True}]
    for faults in desk.proof()["faults"], desk.ask("estimate", students=4)["refused"]["faults"]:
        assert [(fault["file"], fault["line"]) for fault in faults] == [("guide.md", 3)]


def test_a_long_run_holds_no_old_drawings(desk, monkeypatch):
    # What the checks remember has a limit of its own.
    monkeypatch.setattr("cardgen.check.scene._MARKS_KEPT", 0)

    def frames_after(saves):
        for number in saves:
            desk.save("cards.yaml", CARDS.replace("Beta", f"Beta {number}").replace("id: b", f"id: b{number}"))
            desk.proof(grade=number % 7 + 1)
            desk.ask("files", grade=number % 7 + 1)
            desk.ask("estimate", students=4)
        gc.collect()
        return sum(type(thing) is Frame for thing in gc.get_objects())

    assert frames_after(range(14)) >= frames_after(range(14, 28))


def test_text_that_is_too_long_gives_the_cards_line_and_the_templates(desk):
    desk.edit("cards.yaml", "Beta", "long words " * 200)
    (fault,) = desk.proof()["faults"]
    assert (fault["file"], fault["line"], fault["field"]) == ("templates/front.yaml", 3, "name")
    assert {name: (place["file"], place["line"]) for name, place in fault["cards"].items()} == {"b": ("cards.yaml", 2)}


def test_a_warning_of_many_cards_is_told_once_and_after_the_errors(desk):
    more = "".join(f"- {{id: c{n}, name: C{n}, colour: white}}\n" for n in range(9))
    desk.save("cards.yaml", CARDS + more + "- {id: d, colour: white}\n")
    desk.edit("templates/front.yaml", "[5, 5,", "[0.5, 5,")
    error, warning = desk.proof()["faults"]
    assert (list(error["cards"]), warning["code"], warning["marked"]) == (["d"], "safe-zone", 11)
    assert warning["cards"]["c8"]["line"] == 11


def test_a_misspelt_field_is_pointed_toward_the_right_one(desk):
    desk.edit("cards.yaml", "name: Beta", "nmae: Beta")
    fault = desk.proof()["faults"][0]
    assert list(fault["cards"]) == ["b"]
    assert "'name'" in fault["hint"]
    assert "did you mean 'nmae'" not in fault["hint"]


def test_a_missing_brace_marks_its_own_card():
    desk = Desk(assets.GAMES / "tontu")
    desk.ask("cards")
    desk.edit("cards.yaml", "en: Tin}}", "en: Tin}")
    assert marked(desk.ask("cards")) == ["tin"]


def test_a_card_with_no_art_follows_its_edits(tmp_path):
    desk = Desk(demo(tmp_path, CARDS.replace("name:", "art: dot, name:"), front=ART))
    desk.proof()
    desk.save("cards.yaml", desk.text("cards.yaml") + "- {id: c, art: new, name: Gamma, colour: white}\n")
    first = desk.cards()["c"]
    desk.edit("cards.yaml", "Gamma", "Delta")
    second = desk.cards()["c"]
    assert (second["stale"], second["front"] == first["front"]) == (False, False)
    assert list(desk.cards(find="art/new.svg")) == ["c"]
    assert [fault["code"] for fault in desk.proof()["faults"]] == ["missing-picture"]


def test_a_fault_of_the_first_language_shows_in_another(tmp_path):
    desk = Desk(demo(tmp_path, TRANSLATED, BOTH))
    desk.edit("cards.yaml", "ブリキ", "ブリキ" * 500)
    (built,) = api.validate(desk.studio.games["game"]).diagnostics
    (fault,) = desk.proof(lang="en")["faults"]
    assert (fault["code"], fault["line"], fault["language"], list(fault["cards"])) == (
        built.code,
        built.line,
        "ja",
        ["b"],
    )
    (own,) = desk.proof(lang="ja", language="ja")["faults"]
    assert own["language"] == ""
    assert own["message"] != fault["message"]


@pytest.mark.parametrize("broken", [CARDS[:90], CARDS.replace("count: 2", "count: two")])
def test_card_counts_keep_the_last_good_table(desk, broken):
    (before,) = desk.proof(needs=True)["needs"]
    desk.save("cards.yaml", broken)
    proof = desk.proof(needs=True)
    assert [(need["needed"], need["held"]) for need in proof["needs"]] == [(before["needed"], 2)]
    assert proof["stale"]


@pytest.mark.parametrize("slip", ["totl: 3\n", "values: [\n", "total: many\n"])
def test_a_card_renamed_while_game_yaml_has_an_error_is_one_card(desk, slip):
    desk.proof()
    desk.save("game.yaml", desk.text("game.yaml") + slip)
    desk.proof()
    desk.edit("cards.yaml", "id: b", "id: c")
    proof = desk.proof()
    assert ([card["id"] for card in proof["cards"]], proof["copies"], proof["found"]["errors"]) == (["a", "c"], 3, 1)


@pytest.mark.parametrize(
    "slip", [("Beta, colour", "Beta, color"), ('"#0000ff"}', '"#0000ff"'), ("id: b", "id: b, count: x")]
)
def test_the_rest_still_updates_while_one_card_has_a_fault(desk, slip):
    before, (_, guide) = desk.fronts(), desk.ask("files")["files"]
    desk.edit("cards.yaml", *slip)
    assert "b" in marked(desk.proof())
    mono = desk.fronts(ink="mono")
    assert list(mono) == ["a", "b"]
    assert mono["a"] not in (None, before["a"])
    desk.edit("guide.md", "Take turns", "Share")
    _, edited = desk.ask("files")["files"]
    assert (edited["stale"], edited["pages"] == guide["pages"]) == (False, False)


def test_a_card_with_a_slip_in_its_count_keeps_its_picture_and_says_so(tmp_path):
    desk = Desk(demo(tmp_path, front=FRONT.replace("card.name", "card.count")))
    before = desk.cards()["a"]
    desk.edit("cards.yaml", "count: 2", "count: two")
    assert desk.cards()["a"] == before | {"stale": True}
    desk.edit("cards.yaml", "count: two", "count: 2")
    assert desk.cards()["a"] == before


@pytest.mark.parametrize(("art", "meant"), [("yot", True), ("DOT", True), ("toy", False)])
def test_missing_art_is_pointed_only_toward_a_like_name(tmp_path, art, meant):
    desk = Desk(demo(tmp_path, front=FRONT.replace("dot.svg", f"{art}.png")))
    (fault,) = desk.proof()["faults"]
    assert ("art/dot.svg" in fault["hint"]) == meant


def test_a_card_is_found_by_its_printed_words_and_not_by_its_markup(desk):
    desk.save(
        "game.yaml", desk.text("game.yaml").replace("format: 1", "format: 2") + "styles: {danger: {bold: true}}\n"
    )
    desk.edit("templates/front.yaml", "type: text,", "type: text, markup: true,")
    desk.edit("cards.yaml", "Alpha", "{en: <danger>Al</danger>pha, ja: <danger>た</danger>す}")
    assert [list(desk.cards(find=sought)) for sought in ("alpha", "たす", "danger", "<")] == [["a"], ["a"], [], []]


def test_a_misspelt_key_marks_the_cards_that_use_its_template(desk):
    desk.save("templates/own.yaml", FRONT)
    desk.edit("cards.yaml", "id: b", "id: b, front: own")
    desk.proof()
    desk.edit("templates/own.yaml", "type: text, box", "type: text, algin: left, box")
    assert marked(desk.proof()) == ["b"]
    assert list(desk.cards(faulty=True)) == ["b"]


@pytest.mark.parametrize("lang", ["ja", "en"])
def test_a_card_is_found_by_what_it_shows(lang):
    desk = Desk(assets.GAMES / "negaimashite")
    desk.ask("cards", lang=lang, sight=["plus", "times", "n7", "n8"])
    for sought, name in ("たす", "plus"), ("タス", "plus"), ("７", "n7"), ("×", "times"), ("SEVEN", "n7"):
        found = [card["id"] for card in desk.ask("cards", lang=lang, find=sought)["cards"]]
        assert found == [name]


def test_every_deck_shows_in_its_own_size_and_shape(desk):
    decks = """format: 2\nid: demo\ntitle: Demo\nfront: dot\ndecks:
  - {id: crew, card_size: tarot, cards: [{id: a}]}
  - {id: coins, card_size: 25x25mm, shape: circle, cards: [{id: b, count: 9}]}
  - {id: sea, card_size: 420x420mm, shape: board}
"""
    desk.save("game.yaml", decks)
    desk.save("templates/dot.yaml", "elements: [{type: text, box: [7, 9, 11, 7], text: x}]")
    proof = desk.proof()
    assert [(card["deck"]["id"], "cut" in card["deck"]) for card in proof["cards"]] == [
        ("crew", False),
        ("coins", True),
        ("sea", False),
    ]
    for card in proof["cards"]:
        width, height = Image.open(io.BytesIO(desk.reply("picture", thumbnail=card["front"], pixels=200).file)).size
        assert width / height == pytest.approx((card["deck"]["size"][0] + 6) / (card["deck"]["size"][1] + 6), abs=0.01)
    assert desk.proof(deck="coins")["copies"] == 9
    assert [file["name"] for file in desk.ask("files")["files"]] == ["crew", "coins", "sea"]


def test_a_box_shows_its_panels_and_its_sheet_and_keeps_them_through_a_fault(desk):
    decks = "decks: [{id: crew, cards: cards.yaml}, {id: tuck, shape: box, front: lid}]\n"
    desk.save("game.yaml", GAME.replace("format: 1", "format: 2") + decks)
    desk.save("templates/lid.yaml", "background: gold")
    assert desk.ask("cards", deck="tuck")["cards"] == []
    panels = desk.proof()["panels"]
    assert [panel["name"] for panel in panels] == ["Front", "Back", "Side", "Top", "Bottom"]
    image = Image.open(io.BytesIO(desk.reply("picture", thumbnail=panels[0]["front"], pixels=100).file))
    assert image.getpixel((30, 50)) == (255, 215, 0)
    assert (desk.proof(deck="tuck")["cards"], desk.proof(deck="crew")["panels"]) == ([], [])
    assert [file["name"] for file in desk.ask("files")["files"]] == ["crew", "tuck"]
    assert "tuck.pdf" in [file["name"] for file in desk.ask("estimate", job="packs", copies=1)["files"]]
    desk.save("templates/lid.yaml", "background: glod")
    proof = desk.proof()
    assert proof["panels"] == [panel | {"stale": True} for panel in panels]
    assert [fault["file"] for fault in proof["faults"]] == ["templates/lid.yaml"]
