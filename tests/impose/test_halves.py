"""With fronts only, the sheets say which pieces glue together."""

import re

import pytest
from kit import BACK, FRONT, characters, run, texts, write_game

ORDER = FRONT.replace("{{ card.name }}", "to {{ card.place }}")
# Two presents share a name, and two share a destination.
CARDS = """languages: [{language}]
cards:
  - {{id: a, name: drum, place: town, two_sided: true}}
  - {{id: b, name: drum, place: port, two_sided: true}}
  - {{id: c, name: kite, place: town, two_sided: true}}
  - {{id: d, name: wood, place: none}}
"""
HIDING = "rules: [{id: r, players: 2, uses: [{cards: [b], at_least: 1, hidden: true}]}]\n"


def printed(folder, back, more="", language="en"):
    game = write_game(folder, CARDS.format(language=language) + more, back=back)
    result = run("build", game, "--out", folder, "--sides", "fronts")
    assert result.exit_code == 0, result.output
    return folder / "demo/cards.pdf"


def cards_on(pdf):
    """The text in each slot of an A4 sheet of poker cards, from the top down."""
    slots = {}
    for char, left, top, *_ in sorted(characters(pdf), key=lambda found: (found[2] - 16.5) % 88 > 80):
        if 16.5 < top < 280.5:
            slot = int((top - 16.5) // 88) * 3 + int((left - 10.5) // 63)
            slots[slot] = slots.get(slot, "") + char
    return [slots[slot] for slot in sorted(slots)]


def test_a_front_and_its_own_back_share_a_letter(tmp_path):
    pdf = printed(tmp_path, ORDER)
    assert cards_on(pdf) == ["drumA", "totownA", "drumB", "toportB", "kiteA", "totownA", "wood"]
    assert "fronts and backs · glue back to back the pieces with the same letter" in texts(pdf)[0]


def test_a_hidden_back_has_its_letter_in_the_caption_alone(tmp_path):
    pdf = printed(tmp_path, ORDER, HIDING)
    assert cards_on(pdf)[2:4] == ["drumB", "toport"]
    assert "backs with no letter, in order: B" in texts(pdf)[0]


@pytest.mark.parametrize(("language", "words"), [("en", ["fronts", "backs"]), ("ja", ["おもて", "うら"])])
def test_a_sheet_of_backs_is_captioned_as_backs(tmp_path, language, words):
    pages = texts(printed(tmp_path, BACK + ORDER, language=language))
    assert [re.search(r"2 · (\w+) ·", page)[1] for page in pages] == words
