"""The four rules, played by simple programs. Cards come off the end of a pile."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import Literal, NamedTuple, TypeVar

from cardgen.games.negaimashite.pack import ANSWERS, HAND, Pack, may_leave, read_pack
from cardgen.games.negaimashite.solver import apply, dead_ends
from cardgen.games.simulation import Findings, mean, need, share
from cardgen.model.game import Game, Rule
from cardgen.runtime.messages import msg

_Card = TypeVar("_Card")
_ROUNDS = 3
_GOAL = 21
# What each winner of twenty-one adds to the first player's edge, in percentage points.
_EDGE = {0: 100, 1: -100, None: 0}
_HOLES, _CAP = 3, 3


def _shuffled(cards: Sequence[_Card], chance: Random) -> list[_Card]:
    return chance.sample(cards, len(cards))


def race(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    """Rule 1, as far as dealing goes: a race between two minds cannot be simulated."""
    own = read_pack(game, rule).half()
    need(rule, msg("number cards for each player"), len(own.numbers), _ROUNDS * HAND)
    impossible = dead_ends(own, may_leave(game, own))
    played = []
    for chance in games:
        piles = [chance.sample(own.numbers, _ROUNDS * HAND) for _ in range(2)]
        rounds = []
        for start in range(0, _ROUNDS * HAND, HAND):
            answer = chance.choice(ANSWERS)
            rounds.append([answer in impossible.get(tuple(sorted(pile[start : start + HAND])), ()) for pile in piles])
        played.append(rounds)
    # One sample a game: a game's rounds share their piles, so they are not independent.
    figures = (
        share("no_solution", msg("A deal has no solution"), [rounds[0][0] for rounds in played]),
        share("neither_solvable", msg("Neither player can solve a round"), [all(rounds[0]) for rounds in played]),
        share("games_affected", msg("A game has a deal with no solution"), [any(map(any, one)) for one in played]),
    )
    return Findings(figures)


def twenty_one(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    pack = read_pack(game, rule)
    need(rule, msg("number cards"), len(pack.numbers), 7)
    winners = [play_twenty_one(_shuffled(pack.numbers, chance), chance) for chance in games]
    figures = (
        share("draws", msg("Drawn"), [winner is None for winner in winners]),
        share("first_wins", msg("The first player wins"), [winner == 0 for winner in winners]),
        share("second_wins", msg("The second player wins"), [winner == 1 for winner in winners]),
        mean("first_edge", msg("First player's edge, in percentage points"), [_EDGE[winner] for winner in winners]),
    )
    return Findings(figures)


def play_twenty_one(pile: list[int], chance: Random) -> int | None:
    """The winner (0 starts), or None for a draw."""
    undiscarded = Counter(pile)
    hands = [[pile.pop() for _ in range(3)] for _ in range(2)]
    player = 0
    while pile:
        hands[player].append(pile.pop())
        if sum(hands[player]) == _GOAL:
            return player
        gift = _let_go(hands[player], undiscarded, chance)
        player = 1 - player
        hands[player].append(gift)
        if sum(hands[player]) == _GOAL:
            return player
        undiscarded[_let_go(hands[player], undiscarded, chance)] -= 1
    return None


def _let_go(hand: list[int], undiscarded: Counter[int], chance: Random) -> int:
    """A player keeps the three cards that the most unseen cards would bring to 21."""
    short = _GOAL - sum(hand)

    def promise(card: int) -> tuple[int, float, float]:
        needed = short + card
        # With no card to wait for, move the hand towards needing a middling one.
        return undiscarded[needed] - hand.count(needed), -abs(needed - 4.5), chance.random()

    card = max(hand, key=promise)
    hand.remove(card)
    return card


def magic_circle(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    pack = read_pack(game, rule)
    need(rule, msg("number cards"), len(pack.numbers), 7)
    played = [play_circle(_shuffled(pack.numbers, chance), _shuffled(pack.operators, chance)) for chance in games]
    figures = (
        share("success", msg("Both win"), [ending == "won" for ending, _ in played]),
        share("stuck", msg("Lost: no card can be played"), [ending == "stuck" for ending, _ in played]),
        share("ran_out", msg("Lost: a pile runs out"), [ending == "ran out" for ending, _ in played]),
        mean("numbers_played", msg("Numbers played"), [length for _, length in played]),
    )
    return Findings(figures)


def play_circle(numbers: list[int], operators: list[str]) -> tuple[Literal["won", "stuck", "ran out"], int]:
    """How it ends, and how many numbers were played. A player wins if a card can, or else makes the most."""
    hands = [[numbers.pop() for _ in range(3)] for _ in range(2)]
    turns = list(zip(reversed(numbers), ["+", *reversed(operators)], strict=False))
    result = 0
    for played, (drawn, sign) in enumerate(turns):
        hand = hands[played % 2]
        hand.append(drawn)
        # Here a division drops its remainder.
        values = {card: result // card if sign == "/" and card else apply(result, sign, card) for card in hand}
        results = [(value, card) for card, value in values.items() if value is not None]
        if not results:
            return "stuck", played
        if any(value and value % 10 == 0 for value, _ in results):
            return "won", played + 1
        result, card = max(results)
        hand.remove(card)
    return "ran out", len(turns)


class Hole(NamedTuple):
    length: int
    condition: int

    @property
    def par(self) -> int:
        if self.length <= 20:
            return 3
        return 4 if self.length <= 50 else 5


@dataclass
class Team:
    """On one hole of golf. The caddie never sees the golfer's hand, and the golfer plans one stroke ahead."""

    hole: Hole
    total: int
    numbers: list[int]
    operators: list[str]
    strokes: int = 0
    out_of_bounds: int = 0
    holed: bool = False

    @property
    def capped(self) -> bool:
        return not self.holed or self.strokes - self.hole.par > _CAP

    @property
    def score(self) -> int:
        return _CAP if self.capped else self.strokes - self.hole.par

    def stroke(self, pile: list[int]) -> None:
        sign = self._club(self.total)
        self.operators.remove(sign)
        self.numbers.append(pile.pop())
        self.strokes += 1
        shots = [(value, card) for card in self.numbers if (value := apply(self.total, sign, card)) is not None]
        if shots:
            self.total, card = min(shots, key=self._miss)
            self.holed = self.total == self.hole.length
        else:
            self.out_of_bounds += 1
            if pile:
                self.numbers.append(pile.pop())
            card = max(self.numbers)
        self.numbers.remove(card)

    def _club(self, total: int) -> str:
        """× while far off and doubling would come nearer, else + when short and − when over."""
        gap = self.hole.length - total
        preferred = "+-*" if gap >= 0 else "-+*"
        if gap > 9 and 1 < total < 2 * gap:
            preferred = "*+-"
        return next(sign for sign in preferred if sign in self.operators)

    def _miss(self, shot: tuple[int, int]) -> tuple[int, int]:
        """How near the next stroke could come with the cards left, then how near this one does."""
        total, card = shot
        gap = abs(self.hole.length - total)
        if not gap or not self.operators:
            return -1, gap
        sign, rest = self._club(total), self.numbers.copy()
        rest.remove(card)
        after = (apply(total, sign, other) for other in rest)
        return min((abs(self.hole.length - value) for value in after if value is not None), default=gap), gap


def play_hole(hole: Hole, pile: list[int], clubs: str, honour: int) -> list[Team]:
    teams = [Team(hole, hole.condition, [pile.pop() for _ in range(3)], list(clubs)) for _ in range(2)]
    for team in cycle((teams[honour], teams[1 - honour])):
        if all(each.holed for each in teams) or not pile:
            break
        if not team.holed:
            if not team.operators:
                break
            team.stroke(pile)
    return teams


def play_course(pack: Pack, chance: Random) -> Iterator[list[Team]]:
    """Caddies choose at random which card to show, and which is the tens digit."""
    clubs = pack.half().operators.replace("/", "")
    honour = 0
    for number in range(_HOLES):
        pile = _shuffled(pack.numbers, chance)
        if number == 0:
            while pile[-1] == pile[-2]:
                chance.shuffle(pile)
            shown, kept = (pile.pop(), pile.pop()), (pile.pop(), pile.pop())
            honour = shown.index(max(shown))
            hole = Hole(10 * kept[1 - honour] + kept[honour], min(shown))
        else:
            hole = Hole(pile.pop() + 10 * pile.pop(), pile.pop())
        teams = play_hole(hole, pile, clubs, honour)
        first, second = ((not team.holed, team.strokes if team.holed else 0) for team in teams)
        if first != second:
            honour = int(second < first)
        yield teams


def golf(game: Game, rule: Rule, players: int, games: Iterable[Random]) -> Findings:
    pack = read_pack(game, rule)
    need(rule, msg("number cards"), len(pack.numbers), 11)
    need(rule, msg("different numbers, to settle the honour"), len(set(pack.numbers)), 2)
    # One team's card only: both play the same holes, so their scores are not independent.
    holes = [teams[0] for chance in games for teams in play_course(pack, chance)]
    figures = [mean("score", msg("Strokes over par, on any hole"), [team.score for team in holes])]
    for par in 3, 4, 5:
        if scores := [team.score for team in holes if team.hole.par == par]:
            figures.append(mean(f"score_par_{par}", msg("Strokes over par, on a par {par}", par=par), scores))
    figures += [
        share("capped", msg("The +{cap} cap applies", cap=_CAP), [team.capped for team in holes]),
        share("unfinished", msg("Not holed out"), [not team.holed for team in holes]),
        share("out_of_bounds", msg("A hole has a forced OB"), [team.out_of_bounds > 0 for team in holes]),
    ]
    return Findings(figures)
