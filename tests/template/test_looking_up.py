"""A template looks a card's key up in one of the game's further tables."""

import pytest
from small_games import TEXT, found, game, words

from cardgen import api

SKILLS = "Name,Rule Text,Next\nLong Reach,Hit afar.,Dig\nDig,Go under.,Fly\n3,Third.,Dig\n"
EACH = f'{TEXT}, repeat: "card.skills | names", step: [0, 9], text: "{{{{ tables.skills[item].rule_text }}}}"'


def with_skills(element, cards):
    return game([element], cards, more="tables: {skills: {file: skills.csv, key: name}}", **{"skills.csv": SKILLS})


def errors(loaded):
    return [one for one in api.validate(loaded).diagnostics if one.severity == "error"]


def test_a_row_is_found_by_its_key_however_that_is_typed():
    loaded = with_skills(EACH, 'id,skills\na,"Long Reach, Dig"\nb,Long Reach\nc,３\n')
    assert words(loaded) == [["Hit afar.", "Go under."], ["Hit afar."], ["Third."]]
    one = f"{TEXT}, text: \"{{{{ tables.skills[card.skill]['Rule Text'] }}}} {{{{ tables.skills | length }}}}\""
    assert words(with_skills(one, "id,skill\na,Dig \nb,3\n")) == [["Go under. 3"], ["Third. 3"]]


def test_a_missing_key_is_an_error_at_the_cards_cell():
    cards = 'id,notes,skills\na,A long note of Long Raech,Dig\nb,,"Dig, Long Raech"\n'
    (fault,) = errors(with_skills(EACH, cards))
    assert (fault.file, fault.line, fault.place.column, fault.card) == ("cards.csv", 3, "C", "b")
    assert (fault.message, fault.hint) == ("the table 'skills' has no row 'Long Raech'", "did you mean 'Long Reach'?")


def test_a_key_from_another_row_is_an_error_at_that_rows_cell():
    element = f'{TEXT}, text: "{{{{ tables.skills[tables.skills[card.skill].next].rule_text }}}}"'
    (fault,) = errors(with_skills(element, "id,skill\na,Long Reach\nb,Dig\n"))
    assert (fault.file, fault.line, fault.place.column) == ("skills.csv", 3, "C")


def test_an_empty_cell_is_told_apart():
    (fault,) = errors(with_skills(f'{TEXT}, text: "{{{{ tables.skills[card.skill].name }}}}"', "id,skill\na,\nb,Dig\n"))
    assert (fault.card, fault.card_place.column, "empty" in fault.message) == ("a", "B", True)


@pytest.mark.parametrize(("field", "codes"), [("rule_txt", ["unused-field"]), ("colour", [])])
def test_a_default_does_not_hide_a_slip_for_a_column(field, codes):
    element = f"{TEXT}, text: \"{{{{ tables.skills[card.skill].{field} | default('-') }}}}\""
    assert [code for code, _, _ in found(with_skills(element, "id,skill\na,Dig\n"))] == codes
