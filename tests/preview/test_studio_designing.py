"""Starting a game, laying it out, its table and its settings, through the page's requests."""

import io

import openpyxl
import pytest
from kit import texts
from PIL import Image
from preview_kit import DOT
from test_studio_edits import ART, Desk, contents, element, game, png, put, refusal, set_field, set_key

from cardgen import api
from cardgen.editor.studio import Studio
from cardgen.runtime import assets
from cardgen.template.grammar import grammar

FRONT = "templates/front.yaml"
CARDS = "- id: a\n  name: Ant\n  cost: 1\n  note: Small\n\n- id: b\n  name: Bee\n  cost: 3\n"


def started(files=None, **asked):
    desk = Desk.__new__(Desk)
    desk.studio = Studio({})
    assert desk.studio.answer("new", {"name": "game"} | asked, files).answer["edited"] == "game"
    return desk


def printed(desk, **options):
    built = api.build(desk.studio.games["game"], None, **options)
    return " ".join(word for file in built.files for word in " ".join(texts(file.data)).split())


def body(desk, name):
    return desk.text(name).partition(".json\n")[2]


@pytest.mark.parametrize("look", ["trading", "full-art", "text"])
@pytest.mark.parametrize(("size", "language"), [("poker", "en"), ("mini", "ja"), ("business", "en")])
def test_a_look_prints_without_a_warning_and_can_be_dragged(look, size, language):
    desk = started(look=look, size=size, language=language)
    loaded = api.load(desk.studio.games["game"])
    assert (loaded.title, loaded.languages, loaded.rules, loaded.documents) == ("game", (language,), (), ())
    assert api.build(desk.studio.games["game"], None).warnings == ()
    layers = desk.ask("inspect")["layers"][1:]
    assert all(
        layer["free"][:2] == [True, True] for layer in layers if layer["type"] != "outline" and not layer["stacked"]
    )


@pytest.mark.parametrize(("look", "size"), [("trading", "mini"), ("full-art", "tarot"), ("text", "bridge")])
def test_a_layout_is_fitted_to_a_new_size(look, size):
    desk = started(look=look)
    deck = desk.ask("settings")["decks"][0]
    desk.ask("fit-layout", **set_key(desk, deck["node"], "card_size", size, "poker", table="deck")["resized"])
    assert api.build(desk.studio.games["game"], None).warnings == ()
    width, height = api.load(desk.studio.games["game"]).card_size
    boxes = [layer["box"] for layer in desk.ask("inspect")["layers"] if layer["box"]]
    assert width - 4 < max(box[0] + box[2] for box in boxes) <= width
    assert height - 8 < max(box[1] + box[3] for box in boxes) <= height


def test_a_new_card_takes_no_words_from_another_and_notes_stay_off():
    desk = started({"a.csv": b"name,cost,rules,designer notes\nAnt,1,Carries ten times its own weight.,Too strong?\n"})
    desk.ask("add-card")
    assert desk.text("a.csv").endswith("\nNew card,,,Too strong?\n")
    assert "strong" not in printed(desk)


def test_a_spreadsheet_that_can_be_read_two_ways_is_asked_about():
    book = openpyxl.Workbook()
    for sheet, word in (book.active, "Ant"), (book.create_sheet("More"), "Bee"):
        sheet.append(["name", "cost"])
        sheet.append([word, 1])
    book.save(out := io.BytesIO())
    russian = "name,cost\nЛесной кот,1\nСтарый пёс,2\n".encode("cp1251")
    for files, key, choice, word in [
        ({"a.xlsx": out.getvalue()}, "sheet", "More", "Bee"),
        ({"a.csv": russian}, "encoding", "cp1251", "кот"),
    ]:
        question = Studio({}).answer("new", {"name": "game"}, files).answer["question"]
        assert (question["name"], choice in dict(question["choices"])) == (key, True)
        assert word in printed(started(files, **{key: choice})).split()


def test_the_example_is_the_game_that_the_command_starts(tmp_path):
    assert contents(started()) == {file.name: file.path.read_bytes() for file in api.new(tmp_path / "game").files}


def test_a_spreadsheet_gives_a_first_layout():
    book = openpyxl.Workbook()
    rows = [
        ["Card Name", "Qty", "Attack Power", "Image", "Rules"],
        ["Ant", 2, 1, "ant.png", "Carries ten times its weight."],
    ]
    for row in [*rows, ["Bee", 1, None, None, "Stings once, for 2 [[heart]]."]]:
        book.active.append(row)
    book.save(out := io.BytesIO())
    desk = started({"bugs.xlsx": out.getvalue(), "ant.png": png("red")})
    words = printed(desk)
    assert [words.count(each) for each in ("Ant", "Carries", "attack power", "Bee")] == [2, 2, 2, 1]
    set_field(desk, "bee", "card name", "Wasp")
    assert "Wasp" in printed(desk)
    assert "What?" in printed(started({"quiz.csv": b"front,back\nWhat?,That\nWho?,Them\n"}))


def test_a_heading_with_quotes_in_it_is_laid_out():
    table = 'name,Owner\'s gift,"Size ("")",a\\b,designer_notes\nAnt,Crumb,12,Slash,Weak?\n'
    words = printed(started({"a.csv": table.encode()})).split()
    assert [word in words for word in ("Crumb", "12", "Slash", "Weak?")] == [True, True, True, False]


def test_a_rule_is_added_where_no_card_has_a_copy(tmp_path):
    desk = Desk(game(tmp_path, cards="- {id: a, name: Ant, count: 0}\n"))
    desk.ask("add-rule")
    assert "cards: [a]" in desk.text("game.yaml")


def test_every_key_of_every_type_has_a_control_and_what_can_be_added_draws():
    desk = started(look="blank")
    declared = desk.ask("declarations")
    for name, keys in grammar().elements.items():
        assert {"type", *(control["name"] for control in declared["types"][name]["keys"])} == keys.keys()
    for addition in declared["additions"]:
        (key,) = desk.ask("add-element", kind=addition["kind"])["elements"]
        assert key == desk.ask("inspect")["layers"][1]["key"]
        put(desk, DOT.encode())
        assert desk.proof()["found"]["errors"] == 0, addition
        desk.ask("remove-elements", elements=[key])
        assert body(desk, FRONT) == "elements: []\n"


@pytest.mark.parametrize(
    ("key", "part", "typed", "line"),
    [
        ("size", "", "１２", "size: 12"),
        ("step", "1", "4", "step: [0, 4]"),
        ("features", "", "lnum, -liga", "features: [lnum, -liga]"),
        ("let", "", "a: 1, b: two", "let: {a: 1, b: two}"),
        ("clip", "", "{type: outline, inset: 3}", "clip: {type: outline, inset: 3}"),
        ("color", "", "{{ theme.ink }}", 'color: "{{ theme.ink }}"'),
        ("text", "", "[[coin]] or {T}", 'text: "[[coin]] or {T}"'),
    ],
)
def test_a_key_is_typed_as_its_declaration_says(key, part, typed, line):
    desk = started(look="blank")
    (node,) = desk.ask("add-element", kind="words")["elements"]
    assert set_key(desk, node, key, typed, part=part, prefer="mine")["edited"]
    assert f"\n    {line}\n" in desk.text(FRONT)


def test_elements_keep_their_comments_and_their_keys_as_they_are_arranged(tmp_path):
    desk = Desk(game(tmp_path))
    name, picture, group, line = (element(desk, position) for position in range(4))
    desk.ask("reorder-element", elements=[name], by=1)
    (both,) = desk.ask("group-elements", elements=[name, group])["elements"]
    desk.ask("shift", moves={both: [2, 3, 0, 0]})
    assert desk.text(FRONT).endswith(
        """    src: "art/{{ card.id }}"
  - type: group
    at: [2, 3]
    elements:
      # The name.
      - {type: text, box: [5, 5, 50, 30], text: "{{ card.name }}", size: 9}
      - type: group
        elements: [{type: line, points: [[5, 80], [30, 80]]}]
"""
    )
    assert [element(desk, position) for position in range(5)] == [picture, both, name, group, line]
    assert desk.ask("ungroup-element", elements=[both])["elements"] == [name, group]
    desk.ask("reorder-element", elements=[name], by=-1)
    assert desk.text(FRONT) == ART.replace("[5, 5,", "[7, 8,").replace("group\n", "group\n    at: [2, 3]\n")
    (copy,) = desk.ask("copy-elements", elements=[name])["elements"]
    desk.ask("remove-elements", elements=[name])
    assert element(desk, 0) == copy
    assert desk.text(FRONT).startswith("elements:\n  - {type: text, box: [9, 10,")


@pytest.mark.parametrize(
    ("field", "test", "value", "shown"),
    [
        ("note", "filled", "", "Ant"),
        ("note", "empty", "", "Bee"),
        ("note", "is", "Small", "Ant"),
        ("name", "not", "Ant", "Bee"),
        ("name", "not", "It's", "Ant Bee"),
        ("cost", "is", "3", "Bee"),
        ("cost", "more", "2", "Bee"),
        ("power", "less", "2", "Ant"),
        ("tags", "is", "wings", "Bee"),
        ("tags", "empty", "", "Ant"),
    ],
)
def test_show_only_when(tmp_path, field, test, value, shown):
    desk = Desk(game(tmp_path, cards=CARDS + "  tags: [wings]\n  power: 4\n"))
    desk.ask("show-when", node=element(desk, 0), field=field, test=test, text=value)
    assert " ".join(word for word in printed(desk).split() if word in ("Ant", "Bee")) == shown
    assert desk.ask("inspect")["layers"][1]["when"] == {"field": field, "test": test, "value": value}


def test_a_condition_that_was_changed_elsewhere_is_not_overwritten(tmp_path):
    desk = Desk(game(tmp_path, cards=CARDS))
    asked = {"node": element(desk, 0), "field": "cost", "test": "more"}
    was = desk.ask("show-when", **asked, text="1")["was"]
    desk.edit(FRONT, "card.cost > 1", "card.name != 'Ant'")
    before = contents(desk)
    assert desk.ask("show-when", **asked, text="2", was=was)["refused"]["both"] == [
        "card.cost > 2",
        "card.name != 'Ant'",
    ]
    assert contents(desk) == before
    desk.ask("show-when", **asked, text="2", was=was, prefer="mine")
    assert "if: card.cost > 2" in desk.text(FRONT)


@pytest.mark.parametrize(("cells", "icons"), [(("1", "3"), ["star"] * 3), (("", "coin gem"), ["coin", "gem"])])
def test_a_row_of_icons_repeats_by_a_number_or_by_names(tmp_path, cells, icons):
    desk = Desk(game(tmp_path, "cards.csv", "id,name,Mana Cost\na,Ant,{}\nb,Bee,{}\n".format(*cells)))
    desk.ask("add-element", kind="icons")
    desk.ask("bind", elements=[element(desk, -1)], key="repeat", field="mana cost")
    face = desk.ask("inspect", card="b")
    assert [handle["src"] for handle in face["handles"] if "icons/" in handle["src"]] == [f"icons/{n}" for n in icons]
    assert face["layers"][-1]["bound"] == {"repeat": "mana cost"}
    assert desk.proof()["found"]["errors"] == 0


def test_a_picture_that_is_bound_to_a_new_field_is_on_the_cards_that_get_one(tmp_path):
    desk = Desk(game(tmp_path, cards=CARDS))
    (picture,) = desk.ask("add-element", kind="picture")["elements"]
    desk.ask("bind", elements=[picture], key="src", field="Seal", new=True)
    put(desk, png("red"), card="b", field="seal")
    assert desk.text("cards.yaml") == CARDS + "  seal: art/b-2.png\n"
    assert [len([h for h in desk.ask("inspect", card=card)["handles"] if h["src"]]) for card in "ab"] == [1, 2]


def test_an_emptied_field_is_taken_out_unless_a_template_needs_it(tmp_path):
    desk = Desk(game(tmp_path, cards=CARDS))
    set_field(desk, "a", "cost", "")
    set_field(desk, "a", "name", "")
    assert desk.text("cards.yaml") == CARDS.replace("Ant\n  cost: 1", '""')
    assert {"field": "cost", "part": "", "text": "", "kind": "text"} in desk.ask("inspect", card="a")["fields"]


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("cards.yaml", CARDS, '- id: a\n  title: Ant\n  note: Small\n  size: ""\n\n- id: b\n  title: Bee\n'),
        ("cards.csv", "id,Name,cost\na,Ant,1\nb,Bee\n", "id,title,size\na,Ant\nb,Bee\n"),
    ],
)
def test_fields_are_added_renamed_and_removed(tmp_path, name, before, after):
    desk = Desk(game(tmp_path, name, before))
    desk.edit(FRONT, "size: 9", 'size: 9, if: "cards[\'a\'].name != \'\'", let: {c: "{{ card }}", n: "{{ c.name }}"}')
    assert "already" in refusal(desk.ask("rename-field", card="a", field="name", name="Cost"))
    assert desk.ask("rename-field", card="a", field="name", name="Title")["named"]["count"] == 0
    assert '"{{ card.title }}", size: 9, if: "cards[\'a\'].title' in desk.text(FRONT)
    desk.ask("rename-field", card="a", field="cost")
    desk.ask("add-field", card="a", name="size")
    assert desk.text(name) == after


def test_a_rename_follows_a_card_under_any_name_and_nothing_else(tmp_path):
    rest = "values: {shop: &s {cost: 7}, shops: [*s, *s, *s, *s]}\ndocuments: [{id: guide, source: guide.md}]\n"
    desk = Desk(game(tmp_path, cards=CARDS, rest=rest))
    names = """let: {c: "{{ card }}", s: "{{ values.shop }}"}, text: "{{ c.cost }} {{ s.cost }} {{ c['cost'] }}\""""
    desk.edit(FRONT, 'text: "{{ card.name }}"', names)
    guide = "{% for one in cards.values() %}{{ 6/one.cost + [values.shop][0].cost }} {{ values.shops[one.cost].cost }} {% endfor %}See shop.cost.\n"
    desk.save("guide.md", guide)
    before = printed(desk)
    desk.ask("rename-field", card="a", field="cost", name="price")
    assert "{{ c.price }} {{ s.cost }} {{ c.price }}" in desk.text(FRONT)
    assert desk.text("guide.md") == guide.replace("one.cost", "one.price")
    assert printed(desk) == before


@pytest.mark.parametrize(
    "jinja", ["card.get('cost', 0)", "card['co' ~ 'st']", "cards.values() | sum(attribute='cost')"]
)
def test_a_rename_that_cannot_be_followed_is_refused(tmp_path, jinja):
    desk = Desk(game(tmp_path, cards=CARDS))
    desk.edit(FRONT, "card.name", jinja)
    before = contents(desk)
    assert "cannot follow" in refusal(desk.ask("rename-field", card="a", field="cost", name="price"))
    assert contents(desk) == before


def test_a_field_that_is_emptied_and_retyped_comes_back_in_its_place(tmp_path):
    cards = "- word: ant\n  cost: 1\n  name: A\n- word: bee\n  cost: 3\n  name: B\n"
    desk = Desk(game(tmp_path, cards=cards))
    for field, text in ("word", "ant"), ("cost", "1"):
        card = set_field(desk, "a", field, "")["card"]
        assert desk.text("cards.yaml").count(field) == 1
        set_field(desk, card, field, text)
        assert desk.text("cards.yaml") == cards


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "cards.yaml",
            CARDS,
            CARDS.replace("Bee\n  cost: 3", "Wasp\n  cost: 4") + '\n- id: big-moth\n  name: "Big\\nmoth"\n  cost: 5\n',
        ),
        ("cards.csv", "name,cost\nAnt,1\nb,3\n", 'name,cost\nAnt,1\nWasp,4\n"Big\nmoth",5\n'),
    ],
)
def test_a_pasted_block_fills_cells_and_adds_cards(tmp_path, name, before, after):
    desk = Desk(game(tmp_path, name, before))
    desk.edit(FRONT, "art/{{ card.id }}", "art/a")
    assert "more were pasted" in refusal(desk.ask("paste-cells", card="b", field="cost", text="1\t2\t3\t4\t5"))
    desk.ask("paste-cells", card="b", field="name", text='Wasp\t4\r\n"Big\nmoth"\t5\r\n')
    assert desk.text(name) == after
    desk.ask("undo")
    desk.ask("paste-cells", card="b", field="count", text='Cost\tName\n4\tWasp\n5\t"Big\nmoth"\n')
    assert [
        [slot["text"] for slot in row["fields"] if slot["field"] in ("name", "cost")]
        for row in desk.ask("card-table")["rows"]
    ] == [
        ["Ant", "1"],
        ["Wasp", "4"],
        ["Big\nmoth", "5"],
    ]


def test_a_renamed_card_takes_its_art_and_what_names_it_along(tmp_path):
    rules = "rules: [{id: r, players: 2, uses: [{cards: [a, b], each: 1}]}]\nreferences: [{field: eats}]\n"
    desk = Desk(game(tmp_path, cards=CARDS + "  eats: [a]\n  says: See [[card:a]]\n", rest=rules))
    desk.edit(FRONT, "size: 9", "size: 9, if: \"card.id in ['a']\"")
    desk.save("art/c.svg", DOT.replace("00ff00", "ff0000"))
    assert set_field(desk, "a", "id", "c")["named"]["first"] == [f"{FRONT}:3"]
    assert "cards: [c, b]" in desk.text("game.yaml")
    assert desk.text("cards.yaml").endswith("  eats: [c]\n  says: See [[card:c]]\n")
    assert (desk.text("art/c.svg"), "art/a.svg" in contents(desk)) == (DOT, False)
    assert desk.ask("earlier-art", card="c", src="art/c")["thumbnail"] is None
    assert [place.partition(":")[0] for place in desk.ask("remove-card", card="c")["named"]["first"]] == [
        "game.yaml",
        "cards.yaml",
    ]


@pytest.mark.parametrize(
    ("cards", "pasted"),
    [
        ("id\tname\na\tAnt\nb\tBee\n", "id\tname\nb\tBee\na\tAnt\n"),
        ("id\tname\na\tAnt\nb\tBee\n", "id\tname\nc\tCub\na\tAnt\nb\tBee\n"),
        ("name\tcost\nA\t1\nB\t2\n", "name\tcost\nB\t2\nA\t1\n"),
    ],
)
def test_rows_pasted_back_in_another_order_keep_their_art_and_their_rules(tmp_path, cards, pasted):
    rules = "rules: [{id: r, players: 2, uses: [{cards: [a], each: 1}, {cards: [b], each: 1}]}]\n"
    desk = Desk(game(tmp_path, "cards.tsv", cards, rules))
    desk.save("art/b.svg", DOT.replace("00ff00", "ff0000"))
    before = contents(desk)
    desk.ask("paste-cells", card="a", field="count", text=pasted)
    assert contents(desk) == before | {"cards.tsv": pasted.encode()}


def test_a_deck_whose_cards_have_no_copies_can_still_be_edited():
    desk = started(look="blank")
    for count in "0", "2":
        set_field(desk, "card-1", "count", count)
    assert desk.proof()["copies"] == 2


def test_a_new_card_never_gets_a_removed_ones_art(tmp_path):
    desk = Desk(game(tmp_path, cards=CARDS))
    put(desk, png("red"), card="b")
    desk.ask("remove-card", card="b")
    set_field(desk, desk.ask("add-card", card="a")["card"], "id", "b")
    assert not [name for name in contents(desk) if name.startswith("art/b")]
    put(desk, png("blue"), card="b")
    assert desk.ask("earlier-art", card="b", src="art/b")["thumbnail"] is None
    assert png("red") in contents(desk).values()


def test_a_card_whose_id_comes_from_its_name_keeps_its_art(tmp_path):
    desk = Desk(game(tmp_path, "cards.csv", "name\nA\nMoth\n"))
    set_field(desk, "a", "name", "Ant")
    assert desk.text("cards.csv") == "name,id\nAnt,a\nMoth,moth\n"


def test_settings_decks_rules_fonts_and_themes():
    desk = started(look="blank")
    (words,) = desk.ask("add-element", kind="words")["elements"]
    desk.ask("bind", elements=[words], key="text", field="name")

    def change(record, field, text, **more):
        return set_key(desk, record["node"], field, text, table=record["table"], prefer="mine", **more)

    settings = desk.ask("settings")
    assert "refused" in change(settings["decks"][0], "card_size", "enormous")
    change(settings["decks"][0], "card_size", "tarot")
    change(settings["game"], "languages", "en, ja")
    change(settings["game"], "title", "むし", part="ja")
    desk.ask("set-field", card="card-1", field="name", part="ja", text="あり")
    for what in "back", "rule", "rulebook":
        desk.ask(f"add-{what}")
    desk.ask("add-deck", name="Coins", size="30mm")
    font = next(assets.FONTS.glob("Fira*.?tf")).read_bytes()
    for data, works in (b"no font", False), (font, True):
        asked = {"game": "game", "name": "My Type.ttf"}
        assert ("edited" in desk.studio.answer("add-font", asked, {"My Type.ttf": data}).answer) == works
    change(desk.ask("settings")["themes"][0], "ink", "#112233")
    desk.ask("add-theme", name="Night")
    change(desk.ask("settings")["themes"][1], "ink", "#ffffff")
    use = desk.ask("settings")["rules"][0]["uses"][0]
    change(use, "deck", "coins")
    change(use, "at_least", "1")
    assert (
        body(desk, "game.yaml")
        == """format: 2
id: game
title: {en: game, ja: むし}
languages: [en, ja]
decks:
  - id: cards
    card_size: tarot
    front: front
    back: back
    cards: cards.yaml
  - id: coins
    card_size: 30mm
    front: coins
    cards: coins.yaml
rules:
  - id: basic
    players: 2-4
    uses:
      - deck: coins
        at_least: 1
documents:
  - id: rulebook
    source: rulebook.md
fonts:
  my-type: fonts/my-type.ttf
themes:
  default:
    ink: "#112233"
  night:
    ink: "#ffffff"
"""
    )
    assert {"あり", "むし"} <= set(printed(desk, edition=api.Edition(lang="ja")).split())
    desk.ask("remove-setting", node=desk.ask("settings")["rules"][0]["node"])
    assert "rules" not in desk.text("game.yaml")


def test_a_face_is_drawn_again_when_a_value_that_it_read_changes(tmp_path):
    desk = Desk(game(tmp_path, cards=CARDS, rest="values: {prize: Gold, other: x}\n"))
    desk.edit(FRONT, "{{ card.name }}", "{{ card.name }} {{ values.prize }}")
    before = desk.fronts()
    desk.edit("game.yaml", "other: x", "other: y")
    assert desk.fronts() == before
    desk.edit("game.yaml", "Gold", "Silver")
    assert not set(desk.fronts().values()) & set(before.values())


def test_files_are_matched_to_pictures_by_name(tmp_path):
    desk = Desk(game(tmp_path, cards=CARDS))
    pictures = {"art/a": ["a"], "art/b": ["b"], "art/lantern": [], "icons/sun": [], "art/sun": []}
    files = ["d/a.tif", "d/The Bee final.png", "d/Lantren.png", "d/icons/sun.svg", "x/b.png", "y/b.png", "d/notes.png"]
    assert list(desk.ask("match-art", files=files, pictures=pictures)["matches"].values()) == [
        {"picture": "art/a"},
        *({"near": [name]} for name in ("art/b", "art/lantern")),
        {"picture": "icons/sun"},
        *({"near": names} for names in (["art/b"], ["art/b"], [])),
    ]


def test_the_cards_are_compared_with_a_version(tmp_path):
    api.version(folder := game(tmp_path, cards=CARDS), "1.0", folder)
    desk = Desk(folder)
    assert desk.ask("art")["versions"] == ["1.0"]
    assert desk.ask("compare", version="1.0") == {"pairs": [], "total": 0}
    put(desk, png("red"), card="b")
    (pair,) = desk.ask("compare", version="1.0")["pairs"]
    assert (pair["cards"], pair["side"]) == (["b"], "front")
    then, now = (desk.reply("picture", thumbnail=face["front"], pixels=200).file for face in pair["faces"])
    colours = [
        {colour for _, colour in Image.open(io.BytesIO(data)).convert("RGB").getcolors(9999)} for data in (then, now)
    ]
    assert [((0, 255, 0) in each, (255, 0, 0) in each) for each in colours] == [(True, False), (False, True)]
    assert "2.0" in refusal(desk.ask("compare", version="2.0"))


def test_framing_is_written_once_for_a_picture_and_goes_with_it(tmp_path):
    desk = Desk(game(tmp_path, cards=CARDS))
    plain, before = desk.text("game.yaml"), desk.fronts()
    desk.ask("frame-picture", src="art/a", across=30, down=50, zoom=1.5)
    assert desk.text("game.yaml") == plain + "art:\n  art/a: {focus: [30%, 50%], zoom: 1.5}\n"
    assert [name for name, front in desk.fronts().items() if front != before[name]] == ["a"]
    desk.ask("frame-picture", src="art/a", across=50, down=50, zoom=2, trim=True)
    set_field(desk, "a", "id", "ant")
    assert desk.text("game.yaml") == plain + "art:\n  art/ant: {zoom: 2, trim: true}\n"
    desk.ask("copy-card", card="ant")
    assert desk.text("game.yaml").endswith("trim: true}\n  art/ant-2: {zoom: 2, trim: true}\n")
    desk.ask("remove-card", card="ant-2")
    put(desk, png("red"), card="ant")
    assert desk.text("game.yaml") == plain
