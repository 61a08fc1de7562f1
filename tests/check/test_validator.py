"""Each check fails when it should, with a file, a line and a hint."""

import io
import json

import pytest
from kit import BACK, CARDS, FRONT, GAME, element, run, write_game
from PIL import Image

from cardgen.runtime.codes import DOUBTS


def png(side):
    Image.new("RGB", (side, side), "teal").save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def rule(*uses, players="2", more=""):
    return (
        CARDS
        + f"rules:\n  - id: duel\n    players: {players}\n{more}    uses:\n"
        + "".join(f"      - {u}\n" for u in uses)
    )


def text(words, keys="box: [5, 5, 50, 40]"):
    return element(f"type: text, text: '{words}', {keys}")


def found(folder, *options):
    result = run("validate", folder, "--json", *options)
    diagnostics = json.loads(result.stdout)["games"][0]["diagnostics"]
    assert result.exit_code == any(one["severity"] == "error" for one in diagnostics)
    return diagnostics


NAMED_BACK = FRONT
RECIPE = "references: [{field: recipe, tag: part}]\ncards:\n  - {id: wood, name: W, tags: [part]}\n  - {id: toy, name: T, recipe: %s}\n"
ERRORS = {
    "total": ({"game": "total: 4\n" + CARDS}, "game.yaml:6", ["4", "3"]),
    "each": ({"game": rule("{cards: [a, b], each: 2}")}, "game.yaml:13", ["'duel'", "'b'", "needs 2", "holds 1"]),
    "most players": (
        {"game": rule("{cards: [a, b], at_least: players}", players="2-4")},
        "game.yaml:13",
        ["4 with 4 players", "holds 3"],
    ),
    "fewest players": (
        {"game": rule("{cards: [a], each: '{{ 5 - players }}'}", players="2-4")},
        "game.yaml:13",
        ["3 with 2 players"],
    ),
    "packs": ({"game": rule("{cards: [a], each: 5}", more="    packs: 2\n")}, "game.yaml:14", ["2 packs hold 4"]),
    "amount": ({"game": rule("{cards: [a], each: player}")}, "game.yaml:13", ["did you mean 'players'"]),
    "backs": (
        {"game": rule("{cards: [a, b], each: 1, hidden: true}"), "back": NAMED_BACK},
        "game.yaml:13",
        ["'duel'", "backs differ"],
    ),
    "shared pile": (
        {"game": rule("{cards: [a], each: 1, hidden: p}", "{cards: [b], each: 1, hidden: p}"), "back": NAMED_BACK},
        "game.yaml:14",
        ["'duel'"],
    ),
    "rule's card": ({"game": rule("{cards: [aa], each: 1}")}, "game.yaml:13", ["did you mean 'a'"]),
    "rule's tag": ({"game": rule("{tag: x, each: 1}")}, "game.yaml:13", ["'x'"]),
    "handout": ({"game": rule("{cards: [a], each: 1}", more="    handouts: [book]\n")}, "game.yaml:12", ["'book'"]),
    "recipe name": ({"game": RECIPE % "[wod]"}, "game.yaml:9", ["did you mean 'wood'"]),
    "recipe tag": ({"game": RECIPE % "[toy]"}, "game.yaml:9", ["'part'"]),
    "recipe cost": ({"game": RECIPE % "[wood, wood]"}, "game.yaml:9", ["needs 2", "holds 1"]),
    "unknown key": ({"game": "totl: 3\n" + CARDS}, "game.yaml:6", ["did you mean 'total'"]),
    "duplicate key": ({"game": "cards:\n  - {id: a, name: x, name: y}\n"}, "game.yaml:7", ["duplicate key 'name'"]),
    "duplicate id": ({"game": CARDS + "  - {id: a, name: x}\n"}, "game.yaml:9", ["line 7"]),
    "count": ({"game": "cards:\n  - {id: a, name: x, count: two}\n"}, "game.yaml:7", ["'two'"]),
    "template": ({"game": "back: frnt\n" + CARDS}, "game.yaml:6", ["did you mean 'front'"]),
    "element key": (
        {"front": element("type: rect, box: [1, 1, 1, 1], fil: red")},
        "templates/front.yaml:2",
        ["'fill'"],
    ),
    "element type": ({"front": element("type: txt")}, "templates/front.yaml:2", ["did you mean 'text'"]),
    "field": ({"front": text("{{ card.nmae }}")}, "templates/front.yaml:2", ["did you mean 'name'"]),
    "picture": (
        {"front": element("type: image, box: [5, 5, 9, 9], src: cat.png"), "files": {"car.png": png(300)}},
        "templates/front.yaml:2",
        ["'car.png'"],
    ),
    "glyph": ({"front": text("ok 🂡")}, "templates/front.yaml:2", ["U+1F0A1"]),
    "font": ({"front": text("x", "box: [5, 5, 9, 9], font: gothik")}, "templates/front.yaml:2", ["'gothic'"]),
    "too long": (
        {"front": text("あ" * 99, "box: [5, 5, 30, 9], min_size: 8")},
        "templates/front.yaml:2",
        ["does not fit at 8 pt"],
    ),
    "too wide": ({"front": text("W" * 30)}, "templates/front.yaml:2", ["wide"]),
    "off the card": ({"front": text("Hello", "box: [58, 5, 30, 9]")}, "templates/front.yaml:2", ["over the cut"]),
    "markup": ({"front": text("**x", "box: [5, 5, 30, 9], markup: true")}, "templates/front.yaml:2", ["not closed"]),
    "repeat": (
        {"front": element("type: rect, box: [5, 5, 9, 9], fill: red, repeat: card.name")},
        "templates/front.yaml:2",
        ["'Alpha'"],
    ),
    "half a condition": (
        {"front": element("type: rect, box: [5, 5, 9, 9], fill: red, if: '{{ card.count }} > 3'")},
        "templates/front.yaml:2",
        ["always be true"],
    ),
    "no as a flag": (
        {
            "game": "cards: [{id: a, rare: no}]\n",
            "front": element("type: rect, box: [5, 5, 9, 9], fill: red, if: card.rare"),
        },
        "templates/front.yaml:2",
        ["write false"],
    ),
    "text times two": (
        {"game": "cards: [{id: a, price: '1,200'}]\n", "front": text("{{ card.price * 2 }}")},
        "templates/front.yaml:2",
        ["'1,200'"],
    ),
    "clashing columns": (
        {"game": "cards: c.csv\n", "files": {"c.csv": "id,name,name.ja\na,b,c\n"}},
        "c.csv:1",
        ["'name.ja'"],
    ),
    "bold first": ({"game": "cards:\n  - id: a\n    name: **Bold** gain\n"}, "game.yaml:8", ["in quotes"]),
    "own picture": (
        {"front": element("type: card, box: [5, 5, 9, 9], id: '{{ card.id }}'")},
        "templates/front.yaml:2",
        ["itself"],
    ),
}
WARNINGS = {
    "safe-zone": {"front": text("Hello", "box: [2, 5, 30, 9]")},
    "low-resolution": {"front": element("type: image, box: [5, 5, 50, 50], src: a.png"), "files": {"a.png": png(390)}},
    "bleed": {
        "front": element("type: image, box: [0, 0, 63, 88], fit: cover, src: a.png"),
        "files": {"a.png": png(800)},
    },
    "unseen": {"front": text("Hello", "box: [5, 5, 30, 9], color: white")},
    "stray": {"front": element("type: rect, box: [100, 5, 9, 9], fill: red")},
    "covered": {
        "front": element(
            "type: group, clip: [5, 5, 9, 9], elements: [{type: text, box: [5, 5, 50, 9], text: Hello there}]"
        )
    },
    "repeat": {"front": element("type: ellipse, box: [5, 5, 4, 4], fill: red, repeat: card.count")},
    "swallowed": {"game": "cards:\n  - id: a\n    name: &more stuff\n"},
    "author": {"front": text('Hello{{ warn("too many") if card.count > 1 }}')},
    "markup-off": {"front": text("手札《てふだ》")},
    "substitute": {"front": text("葛\U000e01ee")},
    "furigana": {
        "head": GAME.replace("Demo", "デモ") + "require_furigana: true\n",
        "front": text("山《やま》と川", "box: [5, 5, 50, 40], markup: true"),
    },
    "untranslated": {"game": "languages: [en, ja]\ncards: [{id: a, name: {en: A}}]\n"},
    "unused-picture": {"files": {"themes/default/art/x.png": png(9)}},
    "unused-field": {"game": "cards: [{id: a, name: A, copies: 2}]\n"},
}


@pytest.mark.parametrize("case", ERRORS)
def test_error(tmp_path, case):
    files, place, words = ERRORS[case]
    game = write_game(tmp_path / "game", **files)
    first = found(game)[0]
    assert (first["severity"], f"{first['file']}:{first['line']}") == ("error", place)
    assert first["hint"] and all(word in f"{first['message']} {first['hint']}" for word in words), first
    result = run("build", game, "--out", tmp_path / "out")
    assert result.exit_code == 1 and f"{place}: error: " in result.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("code", WARNINGS)
def test_advice_prints_and_a_doubt_prints_only_in_a_draft(tmp_path, code):
    game = write_game(tmp_path / "game", **WARNINGS[code])
    stops = code in DOUBTS
    assert {(one["code"], one["severity"]) for one in found(game)} == {(code, "error" if stops else "warning")}
    result = run("build", game, "--out", tmp_path / "out")
    if stops:
        assert result.exit_code == 1 and not (tmp_path / "out").exists()
        result = run("build", game, "--out", tmp_path / "out", "--draft")
    assert result.exit_code == 0 and "warning: " in result.stderr


@pytest.mark.parametrize(
    ("code", "files"),
    [
        (
            "unseen",
            {
                "front": element("type: rect, box: [4, 4, 55, 80], fill: '#222'")
                + "  - {type: text, box: [5, 5, 50, 9], text: Hi, color: '#222'}\n"
            },
        ),
        (
            "repeat",
            {"front": element("type: ellipse, box: [5, 5, 4, 4], fill: red, repeat: card.count * 5, step: [6.2, 0]")},
        ),
        ("bleed", {"front": element("type: polygon, points: [[0, 0], [63, 0], [0, 20]], fill: red")}),
        ("unused-field", {"game": "cards: [{id: a, name: A, coun: 2}]\n"}),
        ("unused-field", {"game": "cards: [{id: a, name: A, bakc: front}]\n"}),
    ],
)
def test_other_forms_of_a_warning(tmp_path, code, files):
    assert {one["code"] for one in found(write_game(tmp_path, **files))} == {code}


@pytest.mark.parametrize(
    "files",
    [
        {"game": rule("{cards: [a], each: 4}", more="    packs: 2\n")},
        {"game": rule("{cards: [a, b], each: 1, hidden: true}"), "back": BACK},
        {
            "game": rule("{cards: [a], each: 1, hidden: true}", "{cards: [b], each: 1, hidden: true}"),
            "back": NAMED_BACK,
        },
        # Drawn differently, but the difference is painted over.
        {
            "game": rule("{cards: [a, b], each: 1, hidden: true}"),
            "back": FRONT + "  - {type: rect, box: [0, 0, 63, 88], fill: navy}\nallow: covered\n",
        },
        {"game": RECIPE % "[wood]"},
        {"front": text("Hello", "box: [3, 3, 57, 82]")},
        {"front": element("type: image, box: [5, 5, 50, 50], src: a.png"), "files": {"a.png": png(394)}},
    ],
)
def test_just_inside_each_check(tmp_path, files):
    assert found(write_game(tmp_path, **files)) == []


def test_all_faults_come_at_once_and_name_their_card(tmp_path):
    front = FRONT + "  - {type: image, box: [5, 5, 9, 9], src: '{{ card.id }}.png'}\n"
    game = write_game(tmp_path, "total: 9\ntitel: x\n" + rule("{cards: [a], each: 3}").replace("Beta", "🂡"), front)
    faults = [(one["code"], one["card"]) for one in found(game)]
    assert sorted(faults) == [
        *[("missing-glyph", "b"), ("missing-picture", "a"), ("missing-picture", "b")],
        *[("shortfall", ""), ("total", ""), ("unknown-key", "")],
    ]
    assert "templates/front.yaml:2: error: card 'b' (game.yaml:10): no font has" in run("build", game).stderr


def test_a_fault_in_a_table_cell_gives_its_row_and_column(tmp_path):
    game = write_game(tmp_path, "cards: c.csv\n", files={"c.csv": "id,name\na,ok\nb,🂡\n"})
    assert "card 'b' (c.csv:3, column B)" in run("validate", game).stderr


def test_a_missing_translation_is_an_error_once_it_would_print(tmp_path):
    game = write_game(tmp_path, **WARNINGS["untranslated"])
    assert ("missing-translation", "error", 7) in [
        (d["code"], d["severity"], d["line"]) for d in found(game, "--lang", "ja")
    ]
    assert found(game, "--lang", "fr")[-1]["severity"] == "error"


def test_the_table_shows_needed_against_held_and_nothing_is_written(tmp_path):
    game = write_game(tmp_path, rule("{cards: [a, b], at_least: players}", players="3-4"))
    before = sorted(tmp_path.rglob("*"))
    lines = [line.split() for line in run("validate", game).stdout.splitlines()]
    assert ["a,", "b", "3", "4", "3", "SHORT"] in lines
    assert sorted(tmp_path.rglob("*")) == before
