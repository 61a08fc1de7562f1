"""Format 2, and the interface that came with it, keep working. Add to these tests; do not change them."""

import inspect
import json
import shutil
from pathlib import Path

import click
import pytest
from kit import pictures, run, texts, write_files

from cardgen import api
from cardgen.cli import main

SAVED = Path(__file__).with_name("format-2")
FONTS = Path(__file__).parents[2] / "fonts"
KIT = "kit card_size swap header sheet"
# What may be given by position, and after the star what is given by name.
FUNCTIONS = {
    "project": "source *",
    "load": f"game * partial {KIT}",
    "describe": "game *",
    "validate": f"game * edition printer strict {KIT}",
    "build": f"game out * edition printer copies save_paper only changed since label strict {KIT}",
    "export": "game to out * edition dpi bleed corners base_url only strict",
    "class_set": "game out * students names rule group_size rule_cards subset boxes duplicator scale save_paper only edition printer strict",
    "worksheet": "game out * difficulty operations sheets seed edition printer strict",
    "calibrate": "out * printer lang",
    "new": f"out * source lang cards {KIT}",
    "version": "game name out *",
    "upgrade": "game out *",
    "schemas": "out *",
    "solve": "digits answer * check game",
    "playtest": "game * games seed rule players",
    "read_printer": "file *",
    "save_printer": "settings out *",
    "watch": "games * ignore",
    "progress": "tell *",
    "Edition": "* lang theme ink grade draft",
    "Printer": "* paper margin sides back_offset gaps split",
}
KIT_FLAGS = "--kit --card-size --swap --header --no-header --sheet"
FLAGS = {
    "build": f"{KIT_FLAGS} --strict --since --label",
    "validate": f"{KIT_FLAGS} --strict",
    "new": f"{KIT_FLAGS} --cards",
    "class": "--names --subset --duplicator --scale --strict",
    "export": "--only --strict",
    "worksheet": "--margin --printer --strict",
    "calibrate": "--margin --printer",
    "preview": "--printer",
}


@pytest.fixture
def game():
    shutil.copytree(SAVED, "game")
    Path("game/fonts").mkdir()
    for style in "Regular", "Bold", "Italic", "BoldItalic":
        shutil.copyfile(FONTS / f"FiraSans-{style}.ttf", f"game/fonts/{style}.ttf")
    return Path("game")


def done(*arguments):
    result = run(*arguments)
    assert result.exit_code == 0, result.output
    return result


def words(pdf, page=0):
    return " ".join(texts(pdf)[page].split())


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in Path(folder).rglob("*")}


def test_a_format_2_game_opens_whole(game):
    assert "warning" not in done("build", game).stderr
    pages = {path.stem: len(texts(path)) for path in Path("output/kept").glob("*.pdf")}
    assert pages == {"crew": 2, "verses": 2, "coins": 2, "tiles": 2, "sea": 6, "box": 1, "book": 1}
    crew = words("output/kept/crew.pdf")
    assert [crew.count(name) for name in ("Cook", "Look-out", "Parrot", "Crew v1.0", "Guests v1.0")] == [2, 1, 1, 3, 1]
    assert "Armour 2 (Stop 2 hits.) Stir H" in crew and "Swift (Acts first.) See far." in crew and "• Burn" in crew
    assert (0xB0, 0x3A, 0x2E) in {
        colour for _, colour in pictures("output/kept/crew.pdf", 150, [0])[0].getcolors(10**6)
    }
    assert words("output/kept/verses.pdf").count("ふ") == 2
    assert all(f"{metal} {worth}" in words("output/kept/coins.pdf", 1) for metal in ("gold", "tin") for worth in "123")
    assert "Box of 4" in words("output/kept/box.pdf")
    assert words("output/kept/book.pdf").count("Setting out") == 2
    ids = [card.id for card in api.load(game).cards]
    assert ids == [
        "cook",
        "look-out",
        "parrot",
        "海-うみ-に12のふね",
        "gold-1",
        "gold-2",
        "gold-3",
        "tin-1",
        "tin-2",
        "tin-3",
        "reef",
        "sea",
    ]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_keep_their_arguments(name):
    by_position, by_name = (part.split() for part in FUNCTIONS[name].split("*"))
    signature = inspect.signature(getattr(api, name))
    bound = signature.bind(*by_position, **{word: word for word in by_name})
    assert name in api.__all__ and all(word == value for word, value in bound.arguments.items())


def test_results_keep_their_attributes(game):
    project = api.project(game).with_files({"notes.txt": b"x"})
    loaded, check = api.load(project), api.validate(project)
    result = api.build(project, None, only=["coins"])
    with pytest.raises(api.WrongCall) as raised:
        api.build(project, None, copies=0)
    kept = [
        (loaded, api.Game, "id folder project card_size cards rules"),
        (loaded.project, api.Project, "with_files"),
        (check, api.Validation, "ok diagnostics needs notes"),
        (check.needs[0], api.Need, "rule cards needed held ok"),
        (result, api.Result, "folder files notes warnings figures"),
        (result.files[0], api.OutputFile, "name path data pages how"),
        (raised.value, api.CardgenError, "diagnostics"),
        (raised.value.diagnostics[0], api.Diagnostic, "severity code file line card message hint worded"),
    ]
    for value, kind, attributes in kept:
        assert isinstance(value, kind) and [name for name in attributes.split() if not hasattr(value, name)] == []
    assert "gold 1" in words(result.files[0].data) and not Path("output").exists()


@pytest.mark.parametrize("command", FLAGS)
def test_flags_stay(command):
    options = main.get_command(click.Context(main), command).params
    assert set(FLAGS[command].split()) <= {name for option in options for name in option.opts + option.secondary_opts}


def test_json_keeps_its_keys(game):
    (listed,) = json.loads(done("list", game, "--json").stdout)
    assert listed["versions"] == [] and {"id", "shape", "size", "cards"} <= set(listed["decks"][0])
    assert json.loads(done("validate", game, "--json").stdout)["games"][0]["notes"]
    plan = json.loads(done("class", game, "--students", 5, "--duplicator", "--json").stdout)
    assert (plan["masters"], plan["copies"], plan["packs"]) == (14, 2, 2)
    assert {"total_sheets", "cuts", "scale", "paper", "sides", "rules", "files", "choices", "folder", "notes"} <= set(
        plan
    )
    assert {"name", "kind", "rule", "pages", "sheets", "sides", "copies", "last_copies"} <= set(plan["files"][0])
    assert {"crew.pdf", "coins.pdf", "handouts.pdf", "plan.pdf"} <= names_in("output/kept/class")


def test_exports_keep_their_names(game):
    done("export", game, "--to", "png", "--dpi", 72)
    done("export", game, "--to", "press")
    names = "crew/fronts/cook.png crew/backs/plain-back.png crew/manifest.csv crew/manifest.json coins/fronts/gold-1.png box/box.png"
    assert set(names.split()) <= names_in("output/kept/png")
    assert {"crew/cards.pdf", "coins/cards.pdf", "coins/die-line.pdf", "box/box.pdf"} <= names_in("output/kept/press")


def test_a_version_is_a_zip_that_a_reprint_compares_with(game):
    done("version", game, "1.0")
    assert (game / "versions/1.0.zip").is_file()
    write_files(game, {"verses.csv": "verse,枚数\n山のふね,2\n"})
    done("build", game, "--since", "1.0", "--label", "proof")
    changes = words("output/kept.proof/changes.pdf")
    assert changes.count("山") == 2 and "Cook" not in changes


def test_a_format_1_game_upgrades_to_the_same_words():
    shutil.copytree(SAVED.with_name("format-1"), "old")
    done("build", "old", "--lang", "ja,en", "--out", "before")
    done("upgrade", "old")
    assert "format: 2" in Path("old/game.yaml").read_text("utf-8")
    done("build", "old", "--lang", "ja,en")
    for name in "saved.ja/cards.pdf", "saved.en/book.pdf":
        assert texts(Path("output", name)) == texts(Path("before", name))


@pytest.mark.parametrize("kit", ["flash", "picture", "kanji", "karuta", "names"])
def test_a_table_prints_with_each_kit_and_becomes_a_game(kit):
    write_files(".", {"words.csv": "やま\nかわ\n"})
    done("build", "words.csv", "--kit", kit)
    assert "や" in words("output/words/cards.pdf")
    done("new", "mine", "--kit", kit, "--cards", "words.csv")
    assert api.validate("mine").ok
