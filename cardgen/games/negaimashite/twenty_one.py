"""Rule 2. A player keeps the three cards that the most unseen cards would bring to 21."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from cardgen.games.figures import Findings, mean, share
from cardgen.games.negaimashite.pack import read_pack
from cardgen.games.reading import need
from cardgen.model.game import Game, Rule
from cardgen.runtime.messages import msg

GOAL = 21
# What each outcome adds to the first player's edge, in percentage points.
_EDGE = {0: 100, 1: -100, None: 0}


def play(pile: list[int], chance: Random) -> int | None:
    """The winner (0 starts), or None for a draw. Cards come off the end of `pile`."""
    undiscarded = Counter(pile)
    hands = [[pile.pop() for _ in range(3)] for _ in range(2)]
    player = 0
    while pile:
        hands[player].append(pile.pop())
        if sum(hands[player]) == GOAL:
            return player
        gift = _let_go(hands[player], undiscarded, chance)
        player = 1 - player
        hands[player].append(gift)
        if sum(hands[player]) == GOAL:
            return player
        undiscarded[_let_go(hands[player], undiscarded, chance)] -= 1
    return None


def _let_go(hand: list[int], undiscarded: Counter[int], chance: Random) -> int:
    short = GOAL - sum(hand)

    def promise(card: int) -> tuple[int, float, float]:
        needed = short + card
        # With no card to wait for, move the hand towards needing a middling one.
        return undiscarded[needed] - hand.count(needed), -abs(needed - 4.5), chance.random()

    card = max(hand, key=promise)
    hand.remove(card)
    return card


def measure(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    pack = read_pack(game, rule)
    need(rule, msg("number cards"), len(pack.numbers), 7)
    winners = [play(chance.sample(pack.numbers, len(pack.numbers)), chance) for chance in games]
    edges = [_EDGE[winner] for winner in winners]
    return Findings(
        (
            share("draws", msg("Drawn"), [winner is None for winner in winners]),
            share("first_wins", msg("The first player wins"), [winner == 0 for winner in winners]),
            share("second_wins", msg("The second player wins"), [winner == 1 for winner in winners]),
            mean("first_edge", msg("First player's edge, in percentage points"), edges),
        )
    )
