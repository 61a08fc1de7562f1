from functools import cache

import pytest

from cardgen.games.negaimashite.pack import players_cards
from cardgen.games.negaimashite.referee import judge
from cardgen.games.negaimashite.solver import hands
from cardgen.games.puzzles import DIFFICULTIES, pick_puzzles
from cardgen.load.game import load_game
from cardgen.runtime.diagnostics import Fault

game = cache(load_game)


def pick(source="negaimashite", **asked):
    usual = {"difficulty": "easy", "operations": "+-", "sheets": 3, "per_sheet": 8, "seed": 1}
    return pick_puzzles(game(source), **usual | asked)


@pytest.mark.parametrize(("difficulty", "operations"), [("easy", "+-"), ("normal", "+, −, ×"), ("hard", "+-*/")])
def test_every_puzzle_can_be_dealt_and_solved_with_the_operations_allowed(difficulty, operations):
    own = players_cards(game("negaimashite"))
    sheets = pick(difficulty=difficulty, operations=operations, sheets=10)
    puzzles = [puzzle for sheet in sheets for puzzle in sheet]
    assert [len(sheet) for sheet in sheets] == [8] * 10
    assert len({(puzzle.digits, puzzle.answer) for puzzle in puzzles}) == 80
    assert {puzzle.digits for puzzle in puzzles} <= set(hands(own))
    assert [judge(own, *puzzle) for puzzle in puzzles] == [None] * 80
    signs = {sign for puzzle in puzzles for sign in puzzle.printed} - set("0123456789()")
    assert signs == set("+−×÷"[: 2 + DIFFICULTIES.index(difficulty)])


def test_easy_puzzles_only_add_and_subtract_single_cards_and_hard_ones_need_more():
    def plain(puzzle):
        return len(puzzle.solution) == 7 and set(puzzle.solution[1::2]) <= set("+-")

    assert all(map(plain, pick(difficulty="easy", per_sheet=50)[0]))
    assert not any(map(plain, pick(difficulty="hard", per_sheet=50)[0]))


def test_the_seed_decides_the_sheets():
    assert pick(seed=4) == pick(seed=4) != pick(seed=5)


def test_sheets_still_differ_once_the_puzzles_have_to_repeat():
    sheets = pick(sheets=200, per_sheet=12)
    assert len(set(map(frozenset, sheets))) == 200
    assert {len(set(sheet)) for sheet in sheets} == {12}


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"difficulty": "eazy"}, "difficulty"),
        ({"operations": "+^"}, "operations"),
        ({"operations": ""}, "operations"),
        ({"sheets": 0}, "puzzles"),
        ({"sheets": 10**6}, "limit"),
        ({"operations": "*"}, "too-few-puzzles"),
        ({"per_sheet": 5000}, "too-few-puzzles"),
        ({"source": "tontu"}, "no-solver"),
    ],
)
def test_an_impossible_request_is_refused(asked, code):
    with pytest.raises(Fault) as raised:
        pick(**asked)
    assert [(found.code, bool(found.hint)) for found in raised.value.diagnostics] == [(code, True)]
