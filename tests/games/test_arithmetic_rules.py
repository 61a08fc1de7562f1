"""Rules 2 to 4, from stacked piles. Cards come off the end of a pile, so `pile` reverses the order of drawing."""

from collections import Counter
from random import Random

import pytest

from cardgen.games.negaimashite.pack import players_cards, read_pack
from cardgen.games.negaimashite.rules import Hole, Team, play_circle, play_course, play_hole, play_twenty_one
from cardgen.games.playtest import plan
from cardgen.games.puzzles import unsolvable_share
from cardgen.games.simulation import mean, share
from cardgen.load.game import load_game


def pile(*cards):
    return list(reversed(cards))


def test_twenty_one_is_won_on_a_draw():
    assert play_twenty_one(pile(9, 9, 1, 0, 0, 0, 2), Random(1)) == 0


def test_twenty_one_is_won_with_a_gift_even_from_the_last_card():
    assert play_twenty_one(pile(1, 1, 1, 9, 9, 2, 1), Random(1)) == 1


def test_twenty_one_is_drawn_when_the_pile_is_empty():
    assert play_twenty_one([1] * 24, Random(1)) is None


def test_the_receiver_discards_and_then_draws():
    # The second player is given a 0, lets it go, and draws the 3 that 6 + 6 + 6 needs.
    assert play_twenty_one(pile(0, 0, 0, 6, 6, 6, 0, 3), Random(1)) == 1


@pytest.mark.parametrize(
    ("first", "second", "draws", "operators", "expected"),
    [
        (7, 3, 2, "+", ("won", 2)),  # after the last operator
        (3, 7, 2, "-", ("stuck", 1)),
        (3, 3, 2, "-", ("ran out", 2)),  # 0 is no multiple of 10
        (3, 0, 2, "/", ("stuck", 1)),
        (7, 3, 1, "+", ("ran out", 1)),
    ],
)
def test_magic_circle_endings(first, second, draws, operators, expected):
    numbers = pile(*[first] * 3, *[second] * 3, *[first, second, first][:draws])
    assert play_circle(numbers, pile(*operators)) == expected


def test_magic_circle_settles_left_to_right_and_drops_remainders():
    assert play_circle(pile(2, 2, 2, 3, 3, 3, 2, 3, 2), pile("+", "*")) == ("won", 3)  # (2 + 3) × 2
    assert play_circle(pile(7, 7, 7, 2, 2, 2, 7, 2, 7), pile("/", "+")) == ("won", 3)  # 7 ÷ 2 + 7


@pytest.mark.parametrize(
    ("length", "strokes", "holed", "score", "capped"),
    [
        (41, 3, True, -1, False),
        (20, 7, True, 3, True),
        (20, 6, True, 3, False),
        (21, 4, True, 0, False),
        (50, 4, True, 0, False),
        (51, 4, True, -1, False),
        (51, 2, False, 3, True),
    ],
)
def test_golf_scores(length, strokes, holed, score, capped):
    team = Team(Hole(length, 0), 0, [], [], strokes, holed=holed)
    assert (team.score, team.capped) == (score, capped)


def test_an_ob_costs_a_stroke_and_an_operator_and_draws_one_more_card():
    team, numbers = Team(Hole(1, 3), 3, [5, 6, 7], ["+", "-"]), pile(8, 2, 4)
    team.stroke(numbers)
    assert (team.total, team.strokes, team.operators, team.numbers, numbers) == (3, 1, ["+"], [5, 6, 7, 2], [4])


def test_a_hole_takes_at_least_one_stroke():
    assert [team.strokes for team in play_hole(Hole(5, 5), [0] * 20, "+", honour=0)] == [1, 1]


def test_a_hole_ends_with_the_operators_or_the_pile():
    teams = play_hole(Hole(99, 0), [1] * 40, "++", honour=0)
    assert [(team.strokes, team.score) for team in teams] == [(2, 3), (2, 3)]
    teams = play_hole(Hole(99, 0), [1] * 7, "++", honour=1)
    assert [(team.strokes, team.score) for team in teams] == [(0, 3), (1, 3)]


def test_golf_plays_with_the_cards_of_two_packs():
    game = load_game("negaimashite")
    pack = read_pack(game, game.rule("golf"))
    assert len(pack.numbers) == 48
    for seed in range(100):
        for teams in play_course(pack, Random(seed)):
            for team in teams:
                assert len(team.operators) + team.strokes == 10
                assert Counter(team.operators) <= Counter("++++----**")
                assert len(team.numbers) == 3 + team.out_of_bounds
                assert team.total >= 0
                assert team.holed == (team.total == team.hole.length)


def test_simulated_deals_agree_with_the_exact_share():
    game = load_game("negaimashite")
    low, high = plan(game)[0][0].play(4000, seed=1).figures[0].interval
    assert low < unsolvable_share(players_cards(game), False) < high


def test_intervals():
    assert share("", "", [True] * 5 + [False] * 5).interval == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert share("", "", [False] * 100).interval == pytest.approx((0, 0.0370), abs=1e-4)
    assert mean("", "", [1, 3]).interval == pytest.approx((0.04, 3.96))
    assert mean("", "", [1]).interval is None
