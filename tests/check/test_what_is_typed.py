"""Fields that nothing reads."""

import pytest
from seeing import found, game

NAME = 'type: text, box: [5, 5, 50, 9], text: "{{ card.name }}"'
POINTS = 'type: text, box: [5, 25, 50, 9], text: "{{ card.points | default(0) }}"'


def cards(*rows):
    return "".join(f"\n  - {{{row}}}" for row in rows)


@pytest.mark.parametrize("slip", ["ponits", "point", "Points ", "poinst"])
def test_a_slip_in_an_optional_field_is_reported_at_the_card(slip):
    project = game([NAME, POINTS], cards("id: a, name: A, points: 3", f"id: b, name: B, '{slip}': 2"))
    assert found(project) == [("unused-field", 8, "b")]


def test_a_column_that_looks_like_a_count_is_reported_once():
    project = game([NAME], "cards.csv", files={"cards.csv": "id,name,Number of copies\na,A,3\nb,B,2\n"})
    assert found(project) == [("unused-field", 2, "")]


def test_a_card_that_prints_none_of_its_fields_is_reported_once():
    project = game(
        [NAME.replace("name", "id")], cards("id: a, word: dog, meaning: inu", "id: b, word: cat, meaning: neko")
    )
    assert found(project) == [("unprinted", 7, "a")]


def test_notes_and_numbered_fields_are_no_slips():
    elements = [NAME, POINTS.replace("points", "cost1")]
    assert found(game(elements, cards("id: a, name: A, notes: check this, cost2: 4, artist: Kim"))) == []


@pytest.mark.parametrize(
    ("name", "stops"),
    [
        *[(name, True) for name in ("CardCount", "deck_count", "DeckCount", "printcount", "count2", "Quant")],
        ("encounter", False),
        ("discount", False),
    ],
)
def test_an_unread_column_of_copies_stops_however_its_name_is_joined(name, stops):
    assert bool(found(game([NAME], cards(f"id: a, name: A, {name}: 3")))) == stops
