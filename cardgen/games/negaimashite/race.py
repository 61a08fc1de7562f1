"""Rule 1, as far as dealing goes: a race between two minds cannot be simulated."""

from collections.abc import Iterable
from random import Random

from cardgen.games.figures import Findings, share
from cardgen.games.negaimashite.pack import ANSWERS, HAND, may_leave, read_pack
from cardgen.games.negaimashite.solver import dead_ends
from cardgen.games.reading import need
from cardgen.model.game import Game, Rule
from cardgen.runtime.messages import msg

ROUNDS = 3


def measure(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    own = read_pack(game, rule).half()
    need(rule, msg("number cards for each player"), len(own.numbers), ROUNDS * HAND)
    impossible = dead_ends(own, may_leave(game, own))
    played = []
    for chance in games:
        piles = [chance.sample(own.numbers, ROUNDS * HAND) for _ in range(2)]
        rounds = []
        for start in range(0, ROUNDS * HAND, HAND):
            answer = chance.choice(ANSWERS)
            rounds.append([answer in impossible.get(tuple(sorted(pile[start : start + HAND])), ()) for pile in piles])
        played.append(rounds)
    # One sample a game: a game's rounds share their piles, so they are not independent.
    return Findings(
        (
            share("no_solution", msg("A deal has no solution"), [rounds[0][0] for rounds in played]),
            share("neither_solvable", msg("Neither player can solve a round"), [all(rounds[0]) for rounds in played]),
            share(
                "games_affected",
                msg("A game has a deal with no solution"),
                [any(map(any, rounds)) for rounds in played],
            ),
        )
    )
