import json

import pytest
from kit import FRONT, GAME, run, texts, write_game


def faults(game):
    return json.loads(run("validate", game, "--json").stdout)["games"][0]["diagnostics"]


@pytest.mark.parametrize("typed", ["0", "FALSE", "false", "0.0"])
def test_the_plain_front_prints_zero_and_false(tmp_path, typed):
    head = GAME.replace("front: front", "front: plain-front")
    game = write_game(tmp_path, "cards: c.csv\n", files={"c.csv": f"id,name,text\na,{typed},{typed}\n"}, head=head)
    assert run("build", game, "--out", game / "out").exit_code == 0
    assert texts(game / "out/demo/cards.pdf")[0].split()[:2] == [typed, typed]


@pytest.mark.parametrize(
    ("right", "slip", "others"),
    [("name", "nmae", 1), ("name", "nmae", 0), ("name", "Name", 1), ("flavour", "flavuor", 1), ("なまえ", "なまへ", 2)],
)
def test_a_slip_in_a_card_is_laid_to_its_line(tmp_path, right, slip, others):
    cards = f"cards:\n  - id: a\n    count: 1\n    {slip}: A\n"
    cards += "".join(f"  - {{id: b{n}, {right}: B}}\n" for n in range(others))
    [found] = faults(write_game(tmp_path, cards, FRONT.replace("card.name", f"card.{right}")))
    assert found["hint"] == f"rename the card's '{slip}' to '{right}', in game.yaml:9"
    assert (found["card"], found["field"], found["card_place"]["line"]) == ("a", slip, 9)


def test_a_slip_in_a_header_is_laid_to_the_header(tmp_path):
    found = faults(write_game(tmp_path, "cards: c.csv\n", files={"c.csv": "id,nmae\na,A\nb,B\n"}))
    assert found[0]["hint"] == "rename the column 'nmae' to 'name', in the header of c.csv"


@pytest.mark.parametrize(("right", "slip"), [("name", "nmae"), ("flavour", "flavuor"), ("name", "names")])
def test_a_slip_in_a_template_is_not_laid_to_the_card(tmp_path, right, slip):
    game = write_game(tmp_path, f"cards: [{{id: a, {right}: A}}]\n", FRONT.replace("card.name", f"card.{slip}"))
    assert [found["hint"] for found in faults(game)] == [f"did you mean '{right}'?"]


def test_a_field_of_its_own_is_not_taken_for_a_slip(tmp_path):
    cards = "cards: [{id: a, name: A, names: B}, {id: b, names: C}]\n"
    [found] = faults(write_game(tmp_path, cards))
    assert found["card"] == "b" and "rename" not in found["hint"]


def test_a_stray_comment_in_a_document_stops_at_its_line(tmp_path):
    files = {"r.md": "# R\n\nDraw {#} cards.\n\nThen pass.\n\nDiscard {#} cards.\n"}
    game = write_game(tmp_path, "cards: [{id: a, name: A}]\ndocuments: [{id: r, source: r.md}]\n", files=files)
    assert [(one["severity"], one["code"], one["line"]) for one in faults(game)] == [("error", "swallowed", 3)]
