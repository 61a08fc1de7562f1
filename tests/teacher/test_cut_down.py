"""A class set with fewer cards never carries a handout that is false for it."""

import re
from functools import cache
from itertools import combinations, permutations, product

import pytest
from kit import CARDS, texts, write_game

from cardgen import api

ENGLISH = api.Edition(lang="en")
RULES = """rules:
  - {id: small, players: 2, uses: [{cards: [a], each: 2}]}
  - {id: whole, players: 2, uses: [{cards: [a], each: 2}, {cards: [b], each: 1}]}
documents: [{id: book, source: book.md}]
"""


def handed_out(result):
    return {pdf.name: " ".join(" ".join(texts(pdf)).split()) for pdf in result.folder.glob("handouts*.pdf")}


def makes(hand):
    """Every result of any of the cards, with two + and two − and no step below 0, found without the solver."""
    return set().union(*(made_in(order) for size in range(1, 5) for order in permutations(hand, size)))


@cache
def made_in(order):
    results = set()
    for joints in product(["+", "-", ""], repeat=len(order) - 1):
        text = "".join(f"{digit}{joint}" for digit, joint in zip(order, [*joints, ""], strict=True))
        if re.search(r"\d{3}|(?<!\d)0\d", text) or max(text.count("+"), text.count("-")) > 2:
            continue
        terms = [int(term) for term in re.findall(r"-?\d+", text)]
        if all(sum(terms[:end]) >= 0 for end in range(1, len(terms) + 1)):
            results.add(sum(terms))
    return results


def test_plus_and_minus_get_their_own_rules_odds_and_table(tmp_path):
    cut = {"only": ["number", "plus", "minus"]}
    result = api.class_set("negaimashite", tmp_path, students=2, rule="negaimashite", edition=ENGLISH, **cut)
    assert not result.warnings
    rules, _, *table = (" ".join(page.split()) for page in texts(result.folder / "handouts.pdf"))
    assert "You need 32 cards" in rules and "You may leave numbers unused" in rules and "12 − 9 = 3" in rules
    assert "even with some numbers left unused" in table[0] and "all four" not in rules + table[0]
    assert not re.search(r"×(?!\d)|÷|bracket|divi|multipl|40", rules)
    deals = list(combinations([0, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9], 4))
    missing = {hand: set(range(1, 11)) - makes(hand) for hand in set(deals)}
    rows = re.findall(r"(\d \d \d \d) ((?:\d+, ?)*\d+)", " ".join(table))
    printed = {tuple(map(int, hand.split())): set(map(int, answers.split(","))) for hand, answers in rows}
    assert printed == {hand: answers for hand, answers in missing.items() if answers}
    share = sum(len(missing[hand]) for hand in deals) / (10 * len(deals))
    assert any(f"{share:.1%}" in note for note in result.notes)
    assert share < 0.2 and f"About 1 in {round(1 / share)} deals" in rules
    (lesson,) = texts(result.folder / "lesson.pdf")
    assert "Numbers may be left unused" in lesson and not re.search("[×÷]|racket", lesson)


def test_year_2_hands_out_only_the_rules_that_it_can_play(tmp_path):
    result = api.class_set("negaimashite", tmp_path, students=2, subset="year-2", strict=True)
    assert set(handed_out(result)) == {"handouts-negaimashite.pdf", "handouts-twenty-one.pdf"}
    assert "目指せプロゴルファー" in result.notes[0]


@pytest.mark.parametrize(
    ("book", "cut", "says", "cause"),
    [
        ("{{ game.total }} cards, {{ cards.b.count }} of B", {"only": ["a"]}, "2 cards, 0 of B", ""),
        ("{{ game.total }} cards", {"rule_cards": True}, "2 cards", ""),
        ("Rules {{ stop('B is needed') if not cards.b.count }}", {"only": ["a"]}, "", "B is needed"),
        ("Shuffle all 3 cards.", {"only": ["a"]}, "", "it says that there are 3 cards"),
        ("Rules {{ warn('B is gone') if not cards.b.count }}", {"only": ["a"]}, "", "B is gone"),
        ("{{ 6 // cards.b.count }} each", {"only": ["a"]}, "", "does not hold"),
        ("Rules", {"only": ["a:1", "b"]}, "", "do not make up the card list of small"),
        ("Rules", {"only": ["a:5"]}, "", "do not make up the card list of small"),
    ],
)
def test_any_games_handout_follows_the_pack_or_is_left_out(tmp_path, book, cut, says, cause):
    game = write_game(tmp_path, CARDS + RULES, files={"book.md": book})
    result = api.class_set(game, students=2, rule="small", **cut)
    handouts = handed_out(result)
    if says:
        assert handouts["handouts.pdf"].startswith(says) and not result.warnings
    else:
        (warning,) = result.warnings
        assert not handouts and warning.code == "cut-down" and cause in warning.message
        plan = " ".join(texts(result.folder / "plan.pdf")[0].split())
        assert cause in plan and ("Each needs" in plan) != ("card list" in cause)


def test_cutting_a_pack_down_is_no_change_to_the_game(tmp_path):
    game = write_game(tmp_path / "game", CARDS + RULES, files={"book.md": "Rules"})
    api.build(game, tmp_path / "out")
    api.class_set(game, tmp_path / "out", students=2, rule="small", only=["a"])
    assert not list(tmp_path.rglob("OUT-OF-DATE.txt"))
    api.build(game, tmp_path / "out")
    assert not list(tmp_path.rglob("OUT-OF-DATE.txt"))


@pytest.mark.parametrize("cut", [{}, {"only": ["a"]}])
def test_a_draft_marks_its_doubted_cards_in_a_cut_down_pack_too(tmp_path, cut):
    game = write_game(tmp_path, CARDS.replace("Alpha", "'**Alpha**'") + RULES, files={"book.md": "Rules"})
    result = api.class_set(game, students=2, rule="small", edition=api.Edition(draft=True), **cut)
    assert texts(result.folder / "cards.pdf")[0].count("DRAFT") == 2


def test_a_rule_that_lists_no_cards_keeps_the_whole_pack(tmp_path):
    game = write_game(
        tmp_path, CARDS + RULES.replace("{cards: [a], each: 2}, {cards: [b], each: 1}", ""), files={"book.md": "Go"}
    )
    figures = api.class_set(game, None, students=2, rule_cards=True).figures
    assert (figures["cards_per_pack"], len(figures["rules"])) == (3, 2)
