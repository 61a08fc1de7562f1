"""Printing only what has changed: since the last build, and since a version."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from kit import BACK, FRONT, GAME, run, texts, write_files, write_game

from cardgen import api
from cardgen.jobs.changes import PRINTED, Held
from cardgen.jobs.reprints import beyond

CARDS = """cards:
  - {id: a, name: Alpha, count: 3}
  - {id: b, name: Beta}
  - {id: c, name: Gamma, count: 2}
  - {id: d, name: Delta}
"""
STAMPED = FRONT + '  - {type: text, box: [5, 70, 50, 8], text: "v{{ game.version }}"}\n'


def edit(game, old, new, name="game.yaml"):
    text = (game / name).read_text("utf-8")
    assert old in text
    (game / name).write_text(text.replace(old, new), "utf-8")


def printed(name):
    text = "".join(texts(f"output/demo/{name}.pdf"))
    return {word: text.count(word) for word in ("Alpha", "Beta", "Gamma", "Delta", "Bravo", "Echo") if word in text}


def test_since_holds_every_change_however_many_builds_came_between(tmp_path):
    game = write_game(tmp_path, CARDS, back=BACK)
    assert run("version", game, "1.0").exit_code == 0
    edit(game, "Beta", "Bravo")
    run("build", game)
    edit(game, "count: 3", "count: 1")
    edit(game, "Gamma, count: 2", "Gamma, count: 3")
    edit(game, "{id: d, name: Delta}", "{id: e, name: Echo}")
    said = run("build", game, "--since", "1.0").stdout
    assert printed("changes") == {"Bravo": 1, "Gamma": 1, "Echo": 1}
    assert printed("cards") == {"Alpha": 1, "Bravo": 1, "Gamma": 3, "Echo": 1}
    assert [line.strip() for line in said.splitlines() if "Take out" in line] == [
        "Take out 2 × a (Alpha): its count went from 3 to 1.",
        "Take out 1 × b (Beta): it has changed.",
        "Take out 1 × d (Delta): it is no longer in the game.",
    ]


def test_with_no_change_there_is_no_file_and_a_new_id_is_no_change(tmp_path):
    game = write_game(tmp_path, CARDS)
    run("version", game, "one")
    edit(game, "Beta", "Bravo")
    run("build", game, "--since", "one")
    edit(game, "id: b, name: Bravo", "id: renamed, name: Beta")
    said = run("build", game, "--since", "one", "--ink", "mono").stdout
    assert "No card is new or changed" in said and "Take out" not in said
    assert not Path("output/demo/changes.pdf").exists()


def test_a_changed_picture_and_a_changed_document_count(tmp_path):
    dot = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>'
    front = FRONT + "  - {type: image, if: card.id == 'b', box: [20, 55, 20, 20], src: dot.svg}\n"
    game = write_game(
        tmp_path, CARDS + "documents: [{id: book, source: b.md}]\n", front, files={"dot.svg": dot, "b.md": "Go."}
    )
    run("version", game, "1")
    write_files(game, {"dot.svg": dot.replace('r="3"', 'r="2"'), "b.md": "Stop."})
    assert "changed too: book.pdf" in run("build", game, "--since", "1").stdout
    assert printed("changes") == {"Beta": 1}


def test_a_stamp_is_no_change(tmp_path):
    game = write_game(tmp_path, CARDS, STAMPED)
    run("version", game, "1.0")
    run("build", game)
    edit(game, "Beta", "Bravo")
    assert "same stamp" in run("build", game, "--since", "1.0", "--out", "aside").stderr
    run("version", game, "1.10")
    run("build", game, "--changed")
    assert printed("cards") == {"Bravo": 1}
    assert "same stamp" not in run("build", game, "--since", "1.0").stderr
    assert printed("changes") == {"Bravo": 1} and "v1.10" in texts("output/demo/changes.pdf")[0]
    run("build", game / "versions/1.0.zip")
    assert printed("cards")["Beta"] == 1 and "v1.0" in texts("output/demo/cards.pdf")[0]


def test_changed_says_what_it_compared_with_and_tells_of_a_lowered_count(tmp_path):
    game = write_game(tmp_path, CARDS)
    assert "no earlier build" in run("build", game, "--changed").stdout
    edit(game, "count: 3", "count: 2")
    said = run("build", game, "--changed").stdout
    assert f"Compared with the last build into {Path('output/demo')}, made 20" in said
    assert "Take out 1 × a: its count went from 3 to 2." in said


def test_changes_to_decks_with_and_without_backs_still_register(tmp_path):
    decks = """decks:
  - {id: plain, cards: [{id: a, name: Alpha}]}
  - {id: backed, back: other, cards: [{id: b, name: Beta}]}
"""
    game = write_game(tmp_path, decks, head=GAME.replace("format: 1", "format: 2"))
    write_files(game, {"templates/other.yaml": FRONT.replace("{{ card.name }}", "Behind")})
    run("version", game, "1")
    edit(game, "Alpha", "Echo")
    edit(game, "Beta", "Bravo")
    assert "two-sided" in api.build(game, since="1").files[0].how
    pages = texts("output/demo/changes.pdf")
    assert len(pages) == 4 and "Echo" in pages[0] and pages[1] == "" and "Bravo" in pages[2] and "Behind" in pages[3]


def test_a_version_is_never_overwritten_and_holds_no_output(tmp_path):
    game = write_game(tmp_path, CARDS)
    run("build", game, "--out", game / "output")
    assert [run("version", game, name).exit_code for name in ("A", "A", "b")] == [0, 0, 0]
    assert (game / "versions/A.zip").read_bytes() == (game / "versions/b.zip").read_bytes()
    assert api.project(game / "versions/b.zip").walk() == ["game.yaml", "templates/front.yaml"]
    edit(game, "Beta", "Bravo")
    assert [run("version", game, name).exit_code for name in ("A", "a")] == [1, 1]
    assert "versions: A, b" in run("list", game).stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("build GAME --since 1.1", "did you mean '1.0'"),
        ("build GAME --since ../game", "has no version"),
        ("build GAME --since 1.0 --changed", "one of the two"),
        ("version GAME ../up", "cannot be the name"),
        ("version GAME aux", "Windows keeps the name"),
        ("version tontu 1.0", "copy it first"),
        ("version 1.0", "name a game's folder"),
    ],
)
def test_a_wrong_call(tmp_path, line, words):
    run("version", write_game(tmp_path, CARDS), "1.0")
    result = run(*(tmp_path if word == "GAME" else word for word in line.split()))
    assert result.exit_code == 2 and words in result.stderr


def test_a_game_with_errors_is_not_recorded(tmp_path):
    assert run("version", write_game(tmp_path, "total: 1\n" + CARDS), "1").exit_code == 1
    write_game(tmp_path, CARDS + "documents: [{id: b, source: b.md}]\n", files={"b.md": "{{ nothing }}"})
    assert run("version", tmp_path, "1").exit_code == 1
    assert not (tmp_path / "versions").exists()


BOXES = st.dictionaries(st.sampled_from("abcde"), st.builds(Held, st.sampled_from("xyz"), st.integers(1, 4)))


@given(BOXES, BOXES)
def test_following_the_changes_turns_the_old_box_into_the_new_with_no_waste(old, new):
    for look in "xyz":
        had, wanted = (sum(held.count for held in box.values() if held.look == look) for box in (old, new))
        assert sum(n for name, n in beyond(new, old).items() if new[name].look == look) == max(wanted - had, 0)
        assert sum(n for name, n in beyond(old, new).items() if old[name].look == look) == max(had - wanted, 0)


@pytest.mark.parametrize(
    "decided",
    [
        "text: \"{{ 5 if game.version == '10.0' and card.id == 'b' else 3 }}\"",
        "text: Banned, if: \"game.version | float(0) > 2 and card.id == 'b'\"",
        "text: Cost, color: \"{{ 'red' if game.version == '10.0' and card.id == 'b' else 'black' }}\"",
    ],
)
def test_a_card_that_the_version_decides_has_changed_though_a_stamp_has_not(tmp_path, decided):
    front = STAMPED.replace("text:", "align: center, text:") + f"  - {{type: text, box: [5, 50, 50, 8], {decided}}}\n"
    game = write_game(tmp_path, CARDS, front=front)
    run("version", game, "1.0")
    run("build", game)
    run("version", game, "10.0")
    run("build", game, "--changed")
    assert printed("cards") == {"Beta": 1}
    run("build", game, "--since", "1.0")
    assert printed("changes") == {"Beta": 1}
    assert "Take out 1 × b" in (said := run("build", game, "--since", "1.0", "--only", "b").stdout)
    assert said.count("Take out") == 1


def test_a_record_from_another_version_of_cardgen_calls_no_card_changed(tmp_path):
    game = write_game(tmp_path, CARDS, back=BACK)
    run("build", game)
    (manifest,) = Path("output/demo").glob(".*.json")
    record = json.loads(manifest.read_bytes())
    assert (PRINTED, record[PRINTED]["b"]) == ("printed-2", "card:daa2ccc993681d671c1118ff 1"), (
        "other digests need a new key"
    )
    record["printed"] = dict.fromkeys(record.pop(PRINTED), "card:0123 1")
    manifest.write_text(json.dumps(record))
    said = run("build", game, "--changed").stdout
    assert "Another version of cardgen" in said and "Take out" not in said
    assert printed("cards") == {"Alpha": 3, "Beta": 1, "Gamma": 2, "Delta": 1}
