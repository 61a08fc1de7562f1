import re

import jsonschema
import pytest
import yaml
from loading import game, project, said, workbook

from cardgen.load import files, keys, kinds
from cardgen.load.game import read_game
from cardgen.runtime.diagnostics import Fault

VOYAGE = """decks:
  - {id: crew, card_size: tarot, front: crew, back: back, cards: {file: game.xlsx, sheet: Crew}}
  - {id: coins, card_size: 25x25mm, shape: circle, front: coin, total: 9, cards: coins.csv}
  - {id: sea, card_size: 420x420mm, shape: board, front: sea, cards: [{id: sea}]}
  - {id: box, shape: box}
rules:
  - {id: all, players: 2, uses: [{deck: coins, at_least: 4}]}
"""
FILES = {
    "game.xlsx": workbook(Notes=[["x"]], Crew=[["Name", "Qty"], ["Cook", 2], ["Sea", 1], ["Gold", 1]]),
    "coins.csv": "name,copies\nGold,4\nSilver,5\n",
}
ONE = "{id: a, cards: [{id: x}]}"


def test_each_deck_has_its_own_size_shape_templates_and_cards():
    voyage = game(VOYAGE, FILES, size="")
    assert [(deck.id, deck.shape, deck.size, deck.total) for deck in voyage.decks] == [
        ("crew", "card", (70, 120), None),
        ("coins", "circle", (25, 25), 9),
        ("sea", "board", (420, 420), None),
        ("box", "box", (70, 120), None),
    ]
    assert [(card.id, card.count, voyage.deck_of(card).id, card.front.name) for card in voyage.cards] == [
        ("cook", 2, "crew", "crew"),
        ("crew-sea", 1, "crew", "crew"),
        ("crew-gold", 1, "crew", "crew"),
        ("coins-gold", 4, "coins", "coin"),
        ("silver", 5, "coins", "coin"),
        ("sea", 1, "sea", "sea"),
    ]
    assert voyage.card_size == (70, 120)
    assert (voyage.deck("box").holds, voyage.deck("box").front) == (("crew",), None)
    assert voyage.rules[0].uses[0].cards == ("coins-gold", "silver")


def test_a_game_with_no_decks_has_one_called_cards():
    [deck] = game("total: 1\ncards: [{id: a}]", format=1).decks
    assert (deck.id, deck.shape, deck.size, deck.total) == ("cards", "card", (63, 88), 1)


def test_decks_take_what_they_lack_from_the_top_and_a_board_needs_no_list():
    loaded = game(f"decks: [{ONE}, {{id: map, shape: board, card_size: 18x12in}}]")
    assert [deck.size for deck in loaded.decks] == [(63, 88), (457.2, 304.8)]
    assert [(card.id, card.front.name) for card in loaded.cards] == [("x", "plain-front"), ("map", "plain-front")]


def test_ids_typed_in_two_decks_are_told_apart_and_print_as_typed():
    cards = game("decks: [{id: a, cards: [{id: 1}]}, {id: b, cards: [{id: 1}, {id: a-1}]}]").cards
    assert [(card.id, card.fields["id"]) for card in cards] == [("a-1-2", "1"), ("b-1", "1"), ("a-1", "a-1")]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"cards: [{{id: a}}]\ndecks: [{ONE}]", ":6: .*cannot also have `cards`"),
        ("decks: []", ":6: .*no deck of cards"),
        ("decks: crew", ":6: .*a list of decks"),
        ("decks: [crew]", ":6: .*expected a deck"),
        ("decks: [{id: a}]", "a deck needs `cards`"),
        ("decks: [{id: box, shape: box}]", "no deck of cards"),
        ("shape: box\ncards: [{id: a}]", ":6: .*no deck of cards"),
        (f"decks:\n- {ONE}\n- {ONE.replace('id: a', 'id: A-backs')}", ":8: .*already called A-backs.pdf"),
        (f"decks: [{ONE}]\ndocuments: [{{id: a, source: a.md}}]", ":7: .*already called a.pdf"),
        (f"decks:\n- {ONE}\n- {{id: b, shape: box, holds: [c]}}", ":8: .*no deck 'c'"),
        (f"decks:\n- {ONE}\n- {{id: b, shape: box, cards: []}}", ":8: .*`cards` means nothing"),
        ("decks: [{id: a, shape: hex, cards: [{id: x}]}]", "(?s)shape: .*did you mean 'hexagon'"),
        ("decks: [{id: a, cards: gone.csv}]", ":6: .*no file 'gone.csv'"),
        ("decks:\n" + "".join(f"- {{id: d{n}, shape: board}}\n" for n in range(101)), "limit of 100 decks"),
        (f"decks: [{ONE}]\nrules: [{{id: r, players: 2, uses: [{{deck: b, each: 1}}]}}]", ":7: .*no deck 'b'"),
        ("cards: {generate: {a: 1..400, b: 1..400}}", "limit of 100,000 cards"),
        ("cards: {generate: {a: 1..999999999}}", "limit of 100,000 cards"),
        ("cards: {generate: {a: []}}", "nothing to generate"),
        ("cards: {generate: {suit: [{colour: red}]}}", "does not say what `suit` is"),
    ],
    ids=lambda text: text[:30],
)
def test_faults(body, expected):
    assert re.search(expected, said(body)[0])


def test_suits_by_ranks():
    body = """cards:
  - count: 2
    tags: [plain]
    generate:
      suit: [{suit: Sun, colour: gold, tags: [day]}, {suit: ♠, colour: black}]
      rank: [A, 2..3]
  - {name: Joker}
"""
    cards = game(body).cards
    assert [card.id for card in cards] == ["sun-a", "sun-2", "sun-3", "♠-a", "♠-2", "♠-3", "joker"]
    assert (cards[1].count, cards[1].tags, cards[4].tags) == (2, ("plain", "day"), ("plain",))
    assert (cards[1].fields["rank"] + 1, cards[1].fields["colour"], cards[1].places["rank"].line) == (3, "gold", 11)


def test_generate_is_only_a_field_in_format_1():
    [card] = game("cards: [{id: a, generate: {mana: 1-3}}]", format=1).cards
    assert card.fields["generate"] == {"mana": "1-3"}


@pytest.mark.parametrize("name", ["aux", "CON", "com1", "nul.v2", "LPT9"])
def test_names_that_windows_keeps(name):
    body = f"cards: [{{id: con}}]\ndocuments: [{{id: {name}, source: a.md}}]"
    [refused], [warned] = said(body), said(body, format=1)
    assert refused.startswith("game.yaml:7: error: Windows") and warned.startswith("game.yaml:7: warning: Windows")
    assert said(body.replace(name, f"x{name}")) == []


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("2.5x3.5in", (63.5, 88.9)),
        ('2.5" × 3.5"', (63.5, 88.9)),
        ("180x252pt", (63.5, 88.9)),
        ("7cm x 120mm", (70, 120)),
        ("1in", (25.4, 25.4)),
    ],
)
def test_sizes_in_other_units(text, size):
    assert kinds.CARD_SIZE.read(text) == size


def test_lengths_and_type_sizes_in_other_units():
    assert kinds.BOX.read(["0.125in", "-72pt", "1cm", 5]) == (3.175, -25.4, 10, 5)
    assert [kinds.TYPE_SIZE.read(size) for size in (9, "9pt", "0.5in")] == [9, 9, 36]
    for wrong in "3px", "in", "-1in":
        with pytest.raises(Fault):
            kinds.LENGTH.read(wrong)


def test_the_schema_covers_decks_tables_and_generated_cards():
    checker = jsonschema.Draft7Validator(keys.game_schema())

    def is_valid(body):
        return checker.is_valid(yaml.safe_load(project(body).read("game.yaml")))

    assert is_valid(VOYAGE) and is_valid("cards: {generate: {rank: 1..3}}")
    assert is_valid("cards: {file: a.xlsx, sheets: [A, B], columns: {name: Title}}")
    assert not is_valid(VOYAGE.replace("circle", "round")) and not is_valid(VOYAGE.replace("sheet:", "shet:"))
    assert not is_valid("") and not is_valid(VOYAGE + "cards: a.csv")


@pytest.mark.parametrize("last", ["- {id: z}", "- {id: z, name: *first}", "- {id: z, id: y}", "- {id: z, name: a #b"])
def test_a_game_that_is_read_again_parses_only_what_changed_and_is_the_same(last):
    def read(last):
        cards = "# Cards\n- id: a\n  name: &first A\n- {id: b, name: *first}\n"
        cards += "".join(f"- id: c{number}\n  name: C\n" for number in range(50)) + last + "\n" + "}" * ("#" in last)
        loaded = read_game(project("cards: c.yaml", {"c.yaml": cards}))
        return loaded.cards, loaded.diagnostics

    with files.reusing({}) as first:
        read("- {id: y}")
    with files.reusing(first) as second:
        again = read(last)
    assert again == read(last)
    assert sum(second[key][0] is first[key][0] for key in second if key in first) == len(first) - 1 == 3
