"""An edited copy of a bundled game prints no false word: its papers follow the change, or the build stops."""

import re
import shutil

import pytest
from kit import pictures, texts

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


def only_rulebooks(folder):
    """The other papers take as long again to set."""
    for file in folder.rglob("*.md"):
        if not file.name.startswith(("rulebook", "rookie", "master")):
            file.write_text("Left out.\n", "utf-8")
    return folder


def read(folder):
    return {pdf.stem: " ".join(" ".join(texts(pdf)).split()) for pdf in folder.glob("*.pdf")}


def named(diagnostics):
    return {key for found in diagnostics for key in re.findall(r"`examples\.(\w+)` in values.yaml", found.message)}


def built(tmp_path, game, *edits):
    """The examples that are warned of, and each PDF's words."""
    only = ["direction" if game == "tontu" else "n1:1"]
    result = api.build(edited(tmp_path, game, *edits), tmp_path / "out", edition=ENGLISH, only=only)
    return named(result.warnings), read(result.folder)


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
    found = api.validate(only_rulebooks(edited(tmp_path, game, edit)), edition=ENGLISH).diagnostics
    assert named(found) == keys
    # Tonttu leaves such an example out. The arithmetic game's text is written round its examples.
    assert any(one.severity == "error" for one in found) == (game == "negaimashite")


def test_a_false_contest_is_left_out(tmp_path):
    words = built(tmp_path, "tontu", recipe(TRAIN, "cloth, string"))[1]
    assert "Red bids" not in words["rulebook-master"] and "Red pays" in words["rulebook-rookie"]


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
    assert "your 13 numbers" in words["rulebook"] and "26 number cards" in words["rulebook"]
    assert re.findall(r"You need (\d+) cards", words["rulebook"]) == ["42", "26", "38", "72"]


def test_a_caddies_hand_and_the_halves_follow_an_odd_count(tmp_path):
    edits = ("cards.yaml", "plus, count: 4", "plus, count: 5"), ("game.yaml", "total: 40", "total: 41")
    book = built(tmp_path, "negaimashite", *edits)[1]["rulebook"]
    assert re.findall(r"You need (\d+) cards", book) == ["40", "24", "37", "70"]
    assert "5 of +, 4 of − and 2 of ×" in book


def with_the_manuals_rule(tmp_path):
    """Adds each block of the manual's "Adding a rule" to the file that the line before it names."""
    folder = edited(tmp_path, "negaimashite", ("game.yaml", "total: 40", "total: 42"))
    manual = (GAMES.parent / "docs/games.md").read_text("utf-8").partition("## Adding a rule")[2]
    blocks = re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", manual, re.S)
    assert len(blocks) == 4
    for name, text in blocks:
        with (folder / name).open("a", encoding="utf-8") as file:
            file.write("\n" + text)
    return folder


def test_a_rule_is_added_as_the_manual_says(tmp_path):
    folder = with_the_manuals_rule(tmp_path)
    assert not api.validate(folder).diagnostics
    result = api.build(folder, tmp_path / "out", edition=ENGLISH, strict=True)
    words = read(result.folder)
    for part in "5 ways to play", "2–6 players 10–30", "Closest to ten 2–6 players, 1 pack", "26 number cards":
        assert part in words["rulebook"]
    assert re.findall(r"You need (\d+) cards", words["rulebook"]) == ["40", "24", "36", "68", "28"]
    assert "About 1 in 23 deals" in words["rulebook"] and "0.5" in words["cards"]
    assert api.playtest(folder, games=2)["left_out"] == ["rule 'closest' has no simulator"]

    result = api.class_set(folder, tmp_path / "out", students=6, rule="closest", rule_cards=True, edition=ENGLISH)
    assert result.figures["cards_per_pack"] == 28 and "You need 28 cards" in read(result.folder)["handouts"]
    assert not result.warnings and "lesson" not in read(result.folder)


def test_long_numbers_have_a_rod_for_each_digit(tmp_path):
    edition = api.Edition(ink="mono")
    result = api.build(
        only_rulebooks(with_the_manuals_rule(tmp_path)), tmp_path / "out", edition=edition, only=["n10", "half"]
    )
    (page,) = pictures(result.folder / "cards.pdf", 254, [0])

    def rod(card, place):
        """A bead that counts is solid, and against the beam."""
        x = 10.5 + 63 * card + 7.2 + 0.95 * (4.2 + 8.4 * place)
        beads = [(5, 5.7), *((1, 7.1 + 4 * bead) for bead in range(1, 5))]
        spots = [(worth, (round(10 * x), round(10 * (16.5 + 80.9 + 0.95 * (y - 29.4))))) for worth, y in beads]
        return sum(worth for worth, spot in spots if page.getpixel(spot) == (0, 0, 0))

    assert [[rod(card, 0), rod(card, 1)] for card in (0, 1)] == [[1, 0], [0, 5]]


def test_a_rule_is_added_to_tontu(tmp_path):
    folder = edited(tmp_path, "tontu")
    text = (folder / "documents/rookie.en.md").read_text("utf-8")
    (folder / "documents/party.md").write_text(text.replace("rules.rookie", "rules.party"), "utf-8")
    rule = "- {id: party, name: Party, players: 5-8, handouts: [party], uses: [{tag: present, at_least: players * 3}]}"
    document = "  - {id: party, source: {ja: documents/party.md, en: documents/party.md}}"
    for name, line in ("rules.yaml", rule), ("game.yaml", document):
        with (folder / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{line}\n")
    result = api.build(folder, tmp_path / "out", edition=ENGLISH, only=["direction"], strict=True)
    book = read(result.folder)["party"]
    assert all(part in book for part in ("5–8 players", "Count out 3 for each", "Request pile 15 18 21 24"))
    assert "4 players" not in book


def test_tontus_papers_follow_its_players_presents_and_destinations(tmp_path):
    edits = [
        ("rules.yaml", "players: 3-6", "players: 3-5"),
        ("rules.yaml", "players * 5", "players * 4"),
        ("cards.yaml", "destination: harbour", "destination: town"),
        ("cards.yaml", "chocolate, count: 4", "chocolate, count: 0"),
        ("game.yaml", "total: 121", "total: 117"),
    ]
    words = built(tmp_path, "tontu", *edits)[1]
    for book in words["rulebook-rookie"], words["rulebook-master"]:
        for part in "3–5 players", "×74", "Count out 4 for each", "Request pile 12 16 20 Req", "all 2 destinations":
            assert part in book
    assert "7 kinds of material" in words["rulebook-master"] and "All 2 places" in words["score-slips"]
    assert not any(re.search("chocolate|harbour", text, re.I) for name, text in words.items() if name != "cards")


@pytest.mark.parametrize(
    ("game", "edit", "says"),
    [
        ("negaimashite", ("rules.yaml", "players: 4", "players: 4-6"), "is written for 4 players"),
        ("negaimashite", ("rules.yaml", "[n1, n9], each: players * 2", "[n1], each: players * 2"), "needs 24 number"),
        ("negaimashite", ("cards.yaml", "value: 0,", "value: 10,"), "for the numbers 0 to 9"),
        ("negaimashite", ("cards.yaml", "value: 0,", "value: -1,"), "no card can show -1"),
        ("tontu", ("rules.yaml", "players: 3-6", "players: 2-6"), "fewer than 3 players"),
        ("tontu", ("rules.yaml", "players * 5}", "players + 20}"), "the same number of presents"),
    ],
)
def test_a_change_that_the_text_cannot_follow_stops_the_build(tmp_path, game, edit, says):
    with pytest.raises(api.CardgenError, match=says):
        api.build(only_rulebooks(edited(tmp_path, game, edit)), None)
