"""Drawing a face is a function, and what it draws knows where it was typed."""

import json

from kit import GAME, run, write_game

from cardgen.layout.faces import draw_face
from cardgen.layout.materials import Materials
from cardgen.load.game import read_game
from cardgen.model.edition import Edition
from cardgen.model.project import Memory
from cardgen.runtime.ledger import Read

CARDS = "cards:\n  - id: a\n    name: Alpha\n    rule: Draw one.\n  - {id: b, name: Beta, rule: Pass.}\n"
FRONT = """let: {words: "{{ card.rule }}"}
elements:
  - {type: text, box: [1, 5, 50, 10], text: Same}
  - type: text
    box: [5, 20, 50, 10]
    text: "{{ card.name }}"

  - {type: text, box: [5, 40, 50, 10], text: "{{ words }}"}
"""


def materials():
    files = {"game.yaml": GAME + CARDS, "templates/front.yaml": FRONT}
    return Materials(read_game(Memory({name: text.encode() for name, text in files.items()})), Edition())


def test_a_face_is_the_same_whatever_was_drawn_before_it():
    fresh, used = materials(), materials()
    draw_face(used, used.cards["a"], "front")
    first, later = (draw_face(each, each.cards["b"], "front") for each in (fresh, used))
    assert first == later
    assert [(found.code, found.card) for found in later.diagnostics] == [("safe-zone", "b")]
    assert {Read("file", "templates/front.yaml"), Read("card", "b", "name"), Read("card", "b", "rule")} <= {
        *later.reads
    }
    assert not any(read.name == "a" for read in later.reads)


def test_each_item_knows_its_element_and_its_field():
    each = materials()
    origins = [item.origin for item in draw_face(each, each.cards["a"], "front").frame.items]
    assert [(origin.field, tuple(origin.place.span)) for origin in origins] == [
        ("", (3, 5, 3, 50)),
        ("name", (4, 5, 6, 28)),
        ("rule", (8, 5, 8, 60)),
    ]


def test_json_gives_both_places(tmp_path):
    game = write_game(tmp_path, CARDS.replace("Draw one.", "word " * 200), FRONT.replace("[1,", "[5,"))
    (found,) = json.loads(run("validate", game, "--json").stdout)["games"][0]["diagnostics"]
    assert (found["code"], found["file"], found["line"], found["field"]) == (
        "overflow",
        "templates/front.yaml",
        8,
        "rule",
    )
    assert (found["card_place"]["file"], found["card_place"]["line"]) == ("game.yaml", 9)
    assert found["span"] == {"line": 8, "column": 5, "end_line": 8, "end_column": 60}
