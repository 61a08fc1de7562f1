import re
from functools import cache
from itertools import chain

import pytest

from cardgen.games.negaimashite.pack import players_cards
from cardgen.games.negaimashite.solver import Solver, hands, judge
from cardgen.games.puzzles import LEVELS, pick_puzzles
from cardgen.load.game import load_game
from cardgen.runtime.diagnostics import Fault

game = cache(load_game)


def pick(source="negaimashite", **asked):
    usual = {"difficulty": "easy", "operations": "+-", "sheets": 3, "seed": 1}
    return pick_puzzles(game(source), **usual | asked)


@pytest.mark.parametrize(("difficulty", "operations"), [("easy", "+-"), ("normal", "+, −、×"), ("hard", "+-*/")])
def test_every_puzzle_can_be_dealt_and_solved_with_the_operations_allowed(difficulty, operations):
    own = players_cards(game("negaimashite"))
    sheets = pick(difficulty=difficulty, operations=operations, sheets=10)
    puzzles = [puzzle for sheet in sheets for puzzle in sheet]
    assert [len(sheet) for sheet in sheets] == [6] * 10
    assert len({(puzzle.digits, puzzle.answer) for puzzle in puzzles}) == 60
    assert {puzzle.digits for puzzle in puzzles} <= set(hands(own))
    assert [judge(own, *puzzle) for puzzle in puzzles] == [None] * 60
    signs = {sign for puzzle in puzzles for sign in puzzle.solution} - set("0123456789()")
    assert signs == set("+-*/"[: 2 + list(LEVELS).index(difficulty)])


def test_easy_puzzles_only_add_and_subtract_single_cards_and_hard_ones_need_more():
    def plain(puzzle):
        return len(puzzle.solution) == 7 and set(puzzle.solution[1::2]) <= set("+-")

    assert all(map(plain, chain(*pick(difficulty="easy", sheets=9))))
    assert not any(map(plain, chain(*pick(difficulty="hard", sheets=9))))


@pytest.mark.parametrize("difficulty", LEVELS)
def test_every_sheet_has_puzzles_that_need_times_and_divide(difficulty):
    own = players_cards(game("negaimashite"))
    plain, undivided = (Solver(own._replace(operators=signs)) for signs in ("++--", "++--*"))
    for sheet in pick(difficulty=difficulty, operations="+-*/", sheets=20):
        assert sum(not plain.solutions(*puzzle[:2]) for puzzle in sheet) == 4
        assert sum(not undivided.solutions(*puzzle[:2]) for puzzle in sheet) == 2
        needing = [puzzle.solution for puzzle in sheet if not plain.solutions(*puzzle[:2])]
        assert not re.search(r"\b[01]\*|\*[01]\b", " ".join(needing))


def test_the_seed_decides_the_sheets():
    assert pick(seed=4) == pick(seed=4) != pick(seed=5)


def test_sheets_still_differ_once_the_puzzles_have_to_repeat():
    sheets = pick(sheets=400)
    assert len(set(map(frozenset, sheets))) == 400
    assert {len(set(sheet)) for sheet in sheets} == {6}


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"operations": "+^"}, "operations"),
        ({"operations": ""}, "operations"),
        ({"operations": "*"}, "too-few-puzzles"),
        ({"sheets": 10**30}, "too-few-puzzles"),
        ({"source": "tontu"}, "no-solver"),
    ],
)
def test_an_impossible_request_is_refused(asked, code):
    with pytest.raises(Fault) as raised:
        pick(**asked)
    assert [(found.code, bool(found.hint)) for found in raised.value.diagnostics] == [(code, True)]
